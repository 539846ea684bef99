"""`workflows.edit`"""

from pydantic import Field

from capabilities.changes import Change, ChangeSet
from capabilities.contract import Capability, Rehearsal, Risk, Schema, Write, Written
from runs.authoring.destination import BY_ID, DOCUMENT, RUNS_LATER, Workflows, written
from runs.authoring.explaining import explanation_of
from runs.authoring.finding import find_workflow
from runs.authoring.operations import Operation, edited
from runs.workflows.as_yaml import from_yaml, to_yaml
from runs.workflows.faults import refuse
from runs.workflows.saving import checked


class Edit(Schema):
    workflow: str = Field(min_length=1, max_length=200, description="Its name or id.")
    operations: list[Operation] = Field(min_length=1, max_length=100)


def rehearse(ctx: Rehearsal, edit: Edit) -> ChangeSet:
    version = find_workflow(edit.workflow)
    target = f"{BY_ID}{version.workflow_id}"
    before = str(ctx.originals.get((target, DOCUMENT)) or written(version))
    document, faults = checked(edited(from_yaml(before.encode()), edit.operations), ctx.member, version.workflow_id)
    refuse(faults)
    row = Change(target, DOCUMENT, before, to_yaml(document), version.name, flags=[RUNS_LATER])
    return ChangeSet(
        title=f"Edit the workflow “{version.name}”",
        rows=[row] * (row.before != row.after),
        notes=["It is saved as a draft, for you to promote. It would be:", *explanation_of(document)],
    )


EDIT = Capability(
    id="workflows.edit",
    version=1,
    name="Edit a workflow",
    description="Saves a new version of a workflow as its draft, by adding, changing or removing its steps.",
    domain="authoring",
    risk=Risk.EXTERNAL_WRITE,
    input=Edit,
    output=Written,
    call=Write(rehearse, Workflows),
)

"""`workflows.create`: a workflow and its schedule, under one approval."""

from typing import Any, Self

from django.conf import settings
from pydantic import Field, JsonValue, model_validator

from atlas.errors import ConflictError
from atlas.times.zones import TimeZone, zone_of
from atlas.validation import validated
from atlas.workspaces.access import visible_stores
from capabilities.changes import Action, Change, ChangeSet
from capabilities.contract import Capability, Rehearsal, Risk, Schema, Write, Written
from runs.authoring.destination import BY_NAME, DOCUMENT, RUNS_LATER, SCHEDULE, Workflows, timing_row
from runs.authoring.explaining import explanation_of
from runs.schedules import clock, timing, wording
from runs.schedules.models import MAX_CRON
from runs.workflows.as_yaml import to_yaml
from runs.workflows.checking import own_faults
from runs.workflows.document import WorkflowDocument
from runs.workflows.faults import refuse
from runs.workflows.fields import model_of
from runs.workflows.reading import read_document
from runs.workflows.saving import checked
from runs.workflows.versions import latest_versions


class NewWorkflow(Schema):
    name: str = Field(max_length=100)
    description: str = Field(default="", max_length=1000, description="One sentence.")
    inputs: list[dict[str, JsonValue]] = []
    steps: list[dict[str, JsonValue]] = Field(description="As `workflows.guide` describes.")
    cron: str = Field(default="", max_length=MAX_CRON, description="Five fields, if it is to repeat.")
    time_zone: TimeZone | None = None
    input: dict[str, JsonValue] = Field(default={}, description="For scheduled runs: the inputs that have no default.")

    @property
    def document(self) -> dict[str, Any]:
        return self.model_dump(include={"name", "description", "inputs", "steps"})

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        """Found here, a fault goes back to a model before any run of it is shown to the person."""
        document, faults = read_document(self.document)
        refuse([*faults, *own_faults(document)])
        return self


def rehearse(ctx: Rehearsal, new: NewWorkflow) -> ChangeSet:
    document, faults = checked(new.document, ctx.member)
    refuse(faults)
    name, target = document.name, f"{BY_NAME}{document.name}"
    if latest_versions().filter(name__iexact=name).exists():
        raise ConflictError(f"There is already a workflow named “{name}”. Edit that one, or choose another name.")
    rows = [Change(target, DOCUMENT, None, to_yaml(document), name, Action.CREATE, [RUNS_LATER], tie=target)]
    notes = explanation_of(document)
    if new.cron:
        when, said = _schedule(ctx, new, document)
        rows.append(Change(target, SCHEDULE, None, when, name, Action.CREATE, tie=target))
        notes.append(said)
    return ChangeSet(
        title=f"{'Save and schedule' if new.cron else 'Save'} the workflow “{name}”", rows=rows, notes=notes
    )


def _schedule(ctx: Rehearsal, new: NewWorkflow, document: WorkflowDocument) -> tuple[JsonValue, str]:
    zone = new.time_zone or settings.DEFAULT_TIME_ZONE
    timing.first_time(new.cron, zone_of(zone), clock.now())
    if document.inputs:
        validated(model_of(document.inputs), new.input, "The `input` of its scheduled runs")
    if ctx.store is None and len(stores := list(visible_stores(ctx.member).filter(is_sample=False)[:2])) == 1:
        ctx.use_store(stores[0])
    where = f"on {ctx.store.name}" if ctx.store else "with no store chosen"
    return timing_row(new.cron, zone, new.input), f"{wording.rule_of(new.cron)} ({zone}), it runs {where}."


CREATE = Capability(
    id="workflows.create",
    version=1,
    name="Create a workflow",
    description="Saves a new workflow: several steps that Atlas can repeat, on request or on a schedule such as every "
    "Monday. The merchant sees it as a graph.",
    domain="authoring",
    risk=Risk.EXTERNAL_WRITE,
    input=NewWorkflow,
    output=Written,
    call=Write(rehearse, Workflows),
)

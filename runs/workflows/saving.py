"""Checks, saves and archives workflows."""

from typing import Any
from uuid import UUID

import orjson
from django.db import transaction
from django.utils import timezone

from atlas.errors import ConflictError
from atlas.storable import check_storable
from atlas.workspaces.access import require_role
from atlas.workspaces.decisions import record
from atlas.workspaces.models import Member, Role
from runs.releases.models import Release, ReleaseKind, Stage
from runs.workflows.checking import own_faults
from runs.workflows.document import WorkflowDocument
from runs.workflows.faults import WorkflowFault, refuse
from runs.workflows.linking import Links
from runs.workflows.models import Workflow, WorkflowVersion
from runs.workflows.reading import read_document
from runs.workflows.versions import access_workflow, versions_at


def checked(
    given: Any, member: Member, workflow_id: UUID | None = None
) -> tuple[WorkflowDocument, list[WorkflowFault]]:
    """With every reason why it could not be saved, as a new workflow or as the next version of this one."""
    document, faults = read_document(given)
    return document, [*faults, *own_faults(document), *Links(member.workspace_id).faults(document, (workflow_id,))]


def save_workflow(
    given: Any, *, member: Member, workflow_id: UUID | None = None, base: int | None = None
) -> WorkflowVersion:
    """A new workflow, which is in production at once, or the draft of the given one, as edited from `base`."""
    require_role(member, Role.EDITOR, to="save a workflow")
    check_storable(given, "The workflow")
    document, faults = checked(given, member, workflow_id)
    refuse(faults)
    with transaction.atomic():
        workflow = _locked(workflow_id) if workflow_id else Workflow(workspace_id=member.workspace_id)
        if base is not None and base != workflow.latest_version:
            raise ConflictError(
                f"This was edited from version {base}, and the workflow is now at version {workflow.latest_version}. "
                "Load that, and make the change again."
            )
        workflow.latest_version += 1
        workflow.save()
        drafted = {"name": document.name, "draft": workflow.latest_version}
        first = {"id": workflow.id, "workspace_id": member.workspace_id, "kind": ReleaseKind.WORKFLOW, "production": 1}
        Release.objects.update_or_create(workflow=workflow, defaults=drafted, create_defaults=first | drafted)
        return WorkflowVersion.objects.create(
            workspace_id=member.workspace_id,
            workflow=workflow,
            number=workflow.latest_version,
            name=document.name,
            description=document.description,
            document=orjson.dumps(document.as_written()).decode(),
            uses=document.uses,
            calls=document.calls,
            author_id=member.user_id,
        )


@transaction.atomic
def archive_workflow(workflow_id: UUID, *, by: Member) -> None:
    """Its open runs go on, and no new one starts."""
    version = access_workflow(workflow_id)
    require_role(by, Role.EDITOR, to="delete a workflow")
    for stage in Stage:
        if caller := versions_at(stage).filter(calls__contains=[workflow_id]).first():
            raise ConflictError(f"“{caller.name}” runs this workflow. Take it out of that one, and promote that.")
    Workflow.objects.filter(id=workflow_id).update(archived_at=timezone.now())
    record(by, "workflow.deleted", version.name, None)


def _locked(workflow_id: UUID) -> Workflow:
    return Workflow.objects.select_for_update(of=("self",), no_key=True).get(
        id=access_workflow(workflow_id).workflow_id
    )

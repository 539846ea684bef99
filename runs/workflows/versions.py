"""Finds a workflow's versions."""

from functools import lru_cache
from uuid import UUID

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from atlas.errors import NotFoundError
from atlas.workspaces.access import require_role
from atlas.workspaces.models import Member, Role
from runs.releases.models import Stage
from runs.workflows.document import WorkflowDocument
from runs.workflows.models import WorkflowVersion


def latest_versions() -> QuerySet[WorkflowVersion]:
    return _unarchived().filter(number=F("workflow__latest_version"))


def versions_at(stage: Stage) -> QuerySet[WorkflowVersion]:
    number = Coalesce(f"workflow__release__{stage}", "workflow__release__production")
    return _unarchived().filter(number=number)


def _unarchived() -> QuerySet[WorkflowVersion]:
    return WorkflowVersion.objects.filter(workflow__archived_at=None).defer("document")


def access_workflow(workflow_id: UUID) -> WorkflowVersion:
    """Its latest version, which is its draft, and the one that people edit."""
    return starting_version(workflow_id, Stage.DRAFT)


def starting_version(workflow_id: UUID, stage: Stage = Stage.PRODUCTION) -> WorkflowVersion:
    """The version that a run starts with, from whichever door, also as a sub-workflow or when it is upgraded."""
    if (version := versions_at(stage).filter(workflow_id=workflow_id).first()) is None:
        raise NotFoundError(f"There is no workflow {workflow_id} in this workspace.")
    return version


def chosen_version(workflow_id: UUID, stage: Stage, member: Member) -> WorkflowVersion:
    version = starting_version(workflow_id, stage)
    if stage != Stage.PRODUCTION:
        require_role(member, Role.EDITOR, to="run a version that is not in production")
    return version


def numbered_version(workflow_id: UUID | str, number: int | None) -> WorkflowVersion:
    """Also of an archived workflow."""
    versions = WorkflowVersion.objects.filter(workflow_id=workflow_id).defer("document")
    if number is None or (version := versions.filter(number=number).first()) is None:
        raise NotFoundError(f"The workflow {workflow_id} has no version {number}.")
    return version


@lru_cache(maxsize=100)
def document_of(version: WorkflowVersion) -> WorkflowDocument:
    """A version never changes, and models are equal when their keys are."""
    return WorkflowDocument.model_validate_json(version.document)

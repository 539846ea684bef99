"""Workflows. Whatever starts one reads the number in its release."""

from collections.abc import Sequence
from uuid import UUID

from atlas.workspaces.models import Member, Role
from runs.releases.contracts import WorkflowTest
from runs.releases.kinds.kind import Kind
from runs.starting import Origin, start_workflow
from runs.workflows.preparing import runnable_plan
from runs.workflows.versions import access_workflow, document_of, numbered_version


class WorkflowKind(Kind[WorkflowTest]):
    ROLE = Role.EDITOR

    def tests(self, number: int) -> Sequence[WorkflowTest]:
        return document_of(numbered_version(self.release.id, number)).tests

    def start(self, test: WorkflowTest, number: int, origin: Origin) -> UUID:
        return start_workflow(numbered_version(self.release.id, number), test.input, origin)

    def enact(self, number: int, by: Member) -> None:
        access_workflow(self.release.id)
        runnable_plan(numbered_version(self.release.id, number))

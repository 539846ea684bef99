"""Workflows. Whatever starts one reads the number in its release."""

from collections.abc import Iterator, Mapping, Sequence
from uuid import UUID

from pydantic import JsonValue

from atlas.errors import ConflictError
from atlas.workspaces.models import Member, Role
from runs.releases.contracts import WorkflowTest
from runs.releases.kinds.kind import Kind
from runs.releases.lending import check_borrows_no_rights
from runs.releases.models import Stage
from runs.schedules.models import Schedule
from runs.starting import Origin, start_workflow
from runs.workflows.faults import argument_flaws
from runs.workflows.fields import model_of
from runs.workflows.nodes.workflow import WorkflowNode
from runs.workflows.preparing import runnable_plan
from runs.workflows.versions import access_workflow, document_of, numbered_version, versions_at


class WorkflowKind(Kind[WorkflowTest]):
    ROLE = Role.EDITOR

    def tests(self, number: int) -> Sequence[WorkflowTest]:
        return document_of(numbered_version(self.release.id, number)).tests

    def start(self, test: WorkflowTest, number: int, origin: Origin) -> UUID:
        return start_workflow(numbered_version(self.release.id, number), test.input, origin)

    def check_fits(self, number: int, by: Member) -> None:
        check_borrows_no_rights(self.release.id, by)
        if not (inputs := document_of(numbered_version(self.release.id, number)).inputs):
            return
        model = model_of(inputs)
        for starter, given in self._starters():
            for field, message in argument_flaws(model, given):
                raise ConflictError(
                    f"{starter} could not start version {number} of “{self.release}”. Input “{field}”: {message}. "
                    "Keep the inputs that are in use and give new ones a default, or change that first."
                )

    def _starters(self) -> Iterator[tuple[str, Mapping[str, JsonValue]]]:
        """Each with the input that it gives. A trigger's is known only when it fires."""
        active = Schedule.objects.filter(workflow_id=self.release.id, next_due_at__isnull=False)
        yield from (("One of its schedules", given) for given in active.values_list("input", flat=True))
        for caller in versions_at(Stage.PRODUCTION).filter(calls__contains=[self.release.id]):
            for _, node in document_of(caller).dependent:
                if isinstance(node, WorkflowNode) and node.workflow == self.release.id:
                    yield f"The workflow “{caller.name}”", node.input

    def enact(self, number: int, by: Member) -> None:
        access_workflow(self.release.id)
        check_borrows_no_rights(self.release.id, by)
        runnable_plan(numbered_version(self.release.id, number))

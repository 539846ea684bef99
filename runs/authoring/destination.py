"""Where an approved workflow is saved. A row is its whole YAML, so that an approver can read all that will run."""

from collections.abc import Sequence
from typing import Any

from django.db import connection, transaction
from pydantic import JsonValue

from atlas.errors import AtlasError
from capabilities.changes import ACCEPTED, Change, Delivery, Destination, Handover, Sent
from capabilities.contract import Context
from runs.access import visible_threads
from runs.authoring.showing import card_of, starts_of
from runs.engine.locks import lock
from runs.models import Run
from runs.schedules.models import Schedule
from runs.schedules.saving import create_schedule, delete_schedule
from runs.workflows.as_yaml import from_yaml, to_yaml
from runs.workflows.models import Workflow, WorkflowVersion
from runs.workflows.saving import archive_workflow, save_workflow
from runs.workflows.versions import document_of, latest_versions

BY_ID, BY_NAME = "workflow:", "new workflow:"
DOCUMENT, SCHEDULE = "steps", "schedule"
RUNS_LATER = "Runs later, unattended"  # No rule approves a flagged row, so a person always does.


def written(version: WorkflowVersion) -> str:
    return to_yaml(document_of(version))


class Workflows(Destination):
    local = True

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def read(self, changes: Sequence[Change]) -> list[JsonValue]:
        if connection.in_atomic_block:
            lock(f"workflows {self._ctx.member.workspace_id}")  # Two approvals cannot both take one name.
            ids = [version.workflow_id for each in changes if (version := _version_of(each))]
            list(Workflow.objects.filter(id__in=ids).order_by("id").select_for_update(of=("self",), no_key=True))
        return [self._present(change) for change in changes]

    def _present(self, change: Change) -> JsonValue:
        if change.field == DOCUMENT:
            return written(version) if (version := _version_of(change)) else None
        if (schedule := self._schedule_of(change)) is None:
            return None
        return timing_row(schedule.cron, schedule.time_zone, schedule.input)

    def apply(self, changes: Sequence[Change]) -> list[Sent]:
        """A workflow is saved before its schedule is made, and archived after that is deleted."""
        try:
            with transaction.atomic():
                for change in sorted(changes, key=lambda each: (each.field == SCHEDULE) == (each.after is not None)):
                    (self._save if change.field == DOCUMENT else self._schedule)(change)
        except AtlasError as error:
            return [Sent(Delivery.REFUSED, str(error))] * len(changes)
        return [ACCEPTED] * len(changes)

    def _save(self, change: Change) -> None:
        member, version = self._ctx.member, _version_of(change)
        if change.after is not None:
            document = from_yaml(str(change.after).encode())
            save_workflow(document, member=member, workflow_id=version.workflow_id if version else None)
        elif version:
            archive_workflow(version.workflow_id, by=member)

    def _schedule(self, change: Change) -> None:
        ctx, version = self._ctx, _version_of(change)
        if schedule := self._schedule_of(change):
            delete_schedule(schedule.id, by=ctx.member)
        if isinstance(change.after, dict):
            if version is None:
                raise AtlasError(f"There is no workflow “{change.label}” to schedule.")
            streams = Run.objects.filter(id=ctx.run_id).values("stream_id")
            thread = visible_threads(ctx.member).filter(id__in=streams).values_list("id", flat=True).first()
            given: dict[str, Any] = {"store_id": ctx.store and ctx.store.id, "thread_id": thread, **change.after}
            create_schedule(member=ctx.member, workflow_id=version.workflow_id, **given)

    def _schedule_of(self, change: Change) -> Schedule | None:
        version = _version_of(change)
        return Schedule.objects.filter(workflow_id=version.workflow_id).order_by("id").first() if version else None

    def hand_over(self, applied: Sequence[Change], *, title: str, ending: bool) -> Handover:
        saved = [version for each in applied if each.field == DOCUMENT and (version := _version_of(each))]
        lines = [line for version in saved for line in starts_of(self._ctx, version)]
        return Handover("\n".join(lines), [card_of(self._ctx, version, deliver=True) for version in saved])


def timing_row(cron: str, time_zone: str, given: dict[str, JsonValue]) -> JsonValue:
    return {"cron": cron, "time_zone": time_zone, **({"input": given} if given else {})}


def _version_of(change: Change) -> WorkflowVersion | None:
    if change.target.startswith(BY_ID):
        return latest_versions().filter(workflow_id=change.target.removeprefix(BY_ID)).first()
    return latest_versions().filter(name=change.target.removeprefix(BY_NAME)).order_by("workflow_id").first()

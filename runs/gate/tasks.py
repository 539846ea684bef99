"""Tells people of a temporary change whose end has passed while its run could not act."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from atlas.celery import app
from atlas.workspaces.models import Member, Role
from atlas.workspaces.tenancy import across_workspaces, within
from runs.engine.states import RunState
from runs.gate import effects
from runs.gate.models import Phase, StoredChangeSet
from runs.gate.undoing import receipts_of
from runs.threads.notices import tell

GRACE = timedelta(minutes=2)


@app.task(name="gate.tell_of_missed_ends")
def tell_of_missed_ends() -> None:
    with across_workspaces():
        due = StoredChangeSet.objects.filter(ends_at__lt=timezone.now() - GRACE, end_missed=False)
        stalled = due.exclude(phase=Phase.CLOSED).exclude(run__state__in=(RunState.QUEUED, RunState.RUNNING))
        missed = list(stalled.select_related("run").defer("left_alone")[:100])
    for change_set in missed:
        with within(change_set.workspace_id):
            _tell_of(change_set)


def _tell_of(change_set: StoredChangeSet) -> None:
    run = change_set.run
    is_first = StoredChangeSet.objects.filter(id=change_set.id, end_missed=False).update(end_missed=True)
    if is_first and effects.standing(receipts_of(run, change_set.step)).exists():
        text = (
            f"“{change_set}” was due to end, but its mission is {run.state.replace('_', ' ')}, so its changes may "
            "still be in place. Open it under Missions, and undo it or let it go on."
        )
        for member in Member.objects.filter(Q(role=Role.OWNER) | Q(user=run.actor_id)):
            tell(member, text, run_id=run.id)

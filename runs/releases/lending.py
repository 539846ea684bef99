"""A schedule or a trigger runs with its person's rights. This keeps them from whoever releases its workflow."""

from uuid import UUID

from atlas.errors import ForbiddenError
from atlas.workspaces.access import has_role, visible_stores
from atlas.workspaces.models import Member, Role
from runs.releases.models import Stage
from runs.schedules.models import Schedule
from runs.triggers.models import Trigger
from runs.workflows.versions import versions_at


def check_borrows_no_rights(workflow_id: UUID, by: Member) -> None:
    """One that is paused counts, since any editor can resume it."""
    started = _with_its_callers(workflow_id)
    schedules = Schedule.objects.filter(workflow_id__in=started).exclude(next_due_at=None, paused=False)
    triggers = Trigger.objects.filter(workflow_id__in=started)
    for noun, starters in (("schedule", schedules), ("trigger", triggers)):
        people = starters.values_list("person", flat=True)
        for lender in Member.objects.filter(user__in=people).exclude(id=by.id):
            if _has_more_rights(lender, by):
                raise ForbiddenError(
                    f"A {noun} of {lender.user} runs this workflow, with rights that you lack. Ask them to release it."
                )


def _with_its_callers(workflow_id: UUID) -> set[UUID]:
    found, latest = {workflow_id}, {workflow_id}
    while latest:
        callers = versions_at(Stage.PRODUCTION).filter(calls__overlap=list(latest))
        latest = set(callers.values_list("workflow_id", flat=True)) - found
        found |= latest
    return found


def _has_more_rights(lender: Member, than: Member) -> bool:
    if not has_role(than, Role(lender.role)):
        return True
    return not than.all_stores and (lender.all_stores or lender.stores.exclude(id__in=visible_stores(than)).exists())

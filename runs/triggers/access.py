"""Which triggers a member may see, whether a trigger may still act, and what it may hear."""

from uuid import UUID

from django.db.models import Q, QuerySet

from atlas.errors import ForbiddenError, NotFoundError
from atlas.workspaces.access import has_role, visible_stores
from atlas.workspaces.models import Member, Role
from runs.access import visible_runs
from runs.models import Run, Workflow
from runs.triggers.models import Firing, Trigger


class LapsedError(ForbiddenError):
    """No event could start this trigger's workflow."""


def visible_triggers(member: Member) -> QuerySet[Trigger]:
    """They are shared within the member's stores, as missions are."""
    if member.all_stores:
        return Trigger.objects.all()
    return Trigger.objects.filter(Q(store__in=visible_stores(member)) | Q(person_id=member.user_id))


def access_trigger(member: Member, trigger_id: UUID, *, lock: bool = False) -> Trigger:
    triggers = visible_triggers(member).filter(id=trigger_id)
    if (trigger := (triggers.select_for_update(of=("self",)) if lock else triggers).first()) is None:
        raise NotFoundError(f"There is no trigger {trigger_id} in this workspace.")
    return trigger


def present_members() -> QuerySet[Member]:
    return Member.objects.filter(user__is_active=True)


def entitled_member(trigger: Trigger) -> Member:
    """The trigger's person, with the rights that they have now."""
    member = present_members().filter(workspace_id=trigger.workspace_id, user_id=trigger.person_id).first()
    if member is None:
        raise LapsedError("The person who set this trigger is no longer a member.")
    if not has_role(member, Role.EDITOR):
        raise LapsedError("The person who set this trigger no longer has the editor role.")
    if trigger.store_id and not visible_stores(member).filter(id=trigger.store_id).exists():
        raise LapsedError("The person who set this trigger no longer has its store.")
    if Workflow.objects.filter(id=trigger.workflow_id, archived_at__isnull=False).exists():
        raise LapsedError("This trigger's workflow was deleted.")
    return member


def shared_runs() -> QuerySet[Run]:
    """What a colleague sees. A triggered run is shared, so not even its own person's private run may feed it.

    Nothing hears of a staging run.
    """
    return visible_runs(Member(all_stores=True)).filter(staging=False)


def may_hear(member: Member, firing: Firing) -> bool:
    if firing.cause_id and not visible_runs(member).filter(id=firing.cause_id).exists():
        return False
    return firing.store_id is None or visible_stores(member).filter(id=firing.store_id).exists()

"""Settles a trigger's oldest pending firing: its outcome and its run commit together, or not at all."""

import logging
from datetime import timedelta
from functools import partial
from uuid import UUID

from django.db import InterfaceError, OperationalError, connection, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Now

from atlas.errors import AtlasError
from atlas.workspaces.models import Member, Role, Store
from runs.models import WorkflowVersion
from runs.starting import Origin, start_workflow
from runs.threads.notices import tell
from runs.threads.opening import main_thread
from runs.triggers import mapping
from runs.triggers.access import LapsedError, entitled_member, may_hear, present_members
from runs.triggers.models import Firing, Trigger
from runs.workflows.versions import starting_version

log = logging.getLogger(__name__)

Outcome = Firing.Outcome

MAX_DEPTH = 5
MAX_REASON = 1000


class LoopError(AtlasError):
    pass


class RunawayError(LoopError):
    """It is too busy, which is all that shows of a loop through an outside service."""


@transaction.atomic
def fire(trigger_id: UUID) -> bool:
    """False if nothing is pending, or somebody else holds the trigger."""
    with connection.cursor() as cursor:  # A locked thread or a frozen worker holds up the others only briefly.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = '30s'; SET LOCAL lock_timeout = '2s'")
    trigger = Trigger.objects.select_for_update(of=("self",), skip_locked=True).filter(id=trigger_id).first()
    firing = trigger.firings.filter(outcome=Outcome.PENDING).order_by("at").first() if trigger else None
    if trigger is None or firing is None:
        return False
    if trigger.paused:  # The event was being published as it was paused.
        pause(trigger, trigger.pause_reason)
        return True
    try:
        with transaction.atomic():
            _settle(trigger, firing)
    except (OperationalError, InterfaceError):
        raise
    except AtlasError as error:
        _refuse(trigger, firing, error)
    except Exception:
        log.exception("Trigger %s could not fire", trigger_id)
        _refuse(trigger, firing, AtlasError("Atlas hit a fault with this event. The worker's log has the details."))
    return True


def _settle(trigger: Trigger, firing: Firing) -> None:
    member, event = entitled_member(trigger), firing.event or {}
    if not may_hear(member, firing):
        firing.delete()
    elif not mapping.passes(trigger, event):
        _record(firing, Outcome.FILTERED)
    else:
        _guard_against_loops(trigger, firing)
        version = starting_version(trigger.workflow_id)
        given = mapping.input_for(trigger, version, event)
        store = Store.objects.get(id=firing.store_id) if firing.store_id else None
        run_id = start_workflow(version, given, Origin(member=member, store=store, thread=main_thread(member)))
        _record(firing, Outcome.STARTED, run_id=run_id)


def _guard_against_loops(trigger: Trigger, firing: Firing) -> None:
    if firing.depth >= MAX_DEPTH:
        raise LoopError(f"This event came from {MAX_DEPTH} runs that had triggered one another, so it may be a loop.")
    started = _recent(trigger, timedelta(hours=1)).filter(outcome=Outcome.STARTED)
    if started.count() >= trigger.runs_per_hour:
        raise RunawayError(
            f"It reached its limit of runs in an hour, {trigger.runs_per_hour:,}, so it may be in a loop."
        )


def _recent(trigger: Trigger, period: timedelta) -> QuerySet[Firing]:
    return trigger.firings.filter(at__gte=trigger.counted_from, at__gt=Now() - period)


def _refuse(trigger: Trigger, firing: Firing, error: AtlasError) -> None:
    """Trouble that lasts is mentioned once, until a day has passed without it."""
    outcome = Outcome.STOPPED if isinstance(error, LoopError) else Outcome.REFUSED
    is_news = not _recent(trigger, timedelta(days=1)).filter(outcome=outcome).exists()
    reason = str(error)[:MAX_REASON]
    _record(firing, outcome, reason=reason)
    if isinstance(error, LapsedError | RunawayError):
        pause(trigger, reason)
        _tell(trigger, firing, f"{reason} I have paused the trigger.")
    elif is_news:
        _tell(trigger, firing, f"{reason} The trigger stays on, and its history has each event.")


def pause(trigger: Trigger, reason: str = "") -> None:
    """Call it with the trigger locked."""
    trigger.paused, trigger.pause_reason = True, reason
    trigger.save(update_fields=["paused", "pause_reason"])
    waiting = trigger.firings.filter(outcome=Outcome.PENDING)
    waiting.update(outcome=Outcome.REFUSED, reason="The trigger was paused.", event=None)


def _record(firing: Firing, outcome: Outcome, *, reason: str = "", run_id: UUID | None = None) -> None:
    Firing.objects.filter(id=firing.id).update(outcome=outcome, reason=reason, run_id=run_id, event=None)


def _tell(trigger: Trigger, firing: Firing, why: str) -> None:
    """Its person, or the owners if that person has left. The firing stands as the notice's run."""
    in_production = WorkflowVersion.objects.filter(number=F("workflow__release__production"))
    name = in_production.only("name").get(workflow_id=trigger.workflow_id).name
    text = f"“{name}” did not start on its trigger “{trigger}”. {why}"
    told: QuerySet[Member] = present_members().filter(user_id=trigger.person_id)
    for member in told or present_members().filter(role=Role.OWNER):
        transaction.on_commit(partial(tell, member, text, run_id=firing.id))

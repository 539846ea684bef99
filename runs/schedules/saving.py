"""Creates, edits, pauses, resumes and deletes schedules, from whichever door."""

from collections.abc import Mapping
from datetime import datetime
from functools import partial
from typing import Any
from uuid import UUID

import orjson
from django.conf import settings
from django.db import transaction

from atlas.errors import AtlasError, ConflictError, TooLargeError
from atlas.times.zones import instant_of, zone_of
from atlas.workspaces.access import access_store, require_role
from atlas.workspaces.models import Member, Role
from capabilities.registry.installed import find_capability
from runs.access import access_thread
from runs.engine.locks import lock
from runs.gate.policy import authorise
from runs.schedules import clock, countdowns, timing, wording
from runs.schedules.access import UNENDED, access_schedule, member_of
from runs.schedules.models import Schedule
from runs.starting import checked_input
from runs.threads.opening import main_thread
from runs.workflows.preparing import workflow_input
from runs.workflows.versions import starting_version

MAX_SCHEDULES = 1000
MAX_INPUT_BYTES = 100_000

# Giving one field of a group blanks the others.
_WHAT: dict[str, Any] = {"reminder": "", "capability": "", "workflow_id": None}
_WHEN: dict[str, Any] = {"at": None, "cron": ""}


@transaction.atomic
def create_schedule(*, member: Member, asked_at: datetime | None = None, **given: Any) -> Schedule:
    """`given` are the model's fields. A time that has passed since `asked_at` is accepted, and is due at once."""
    schedule = Schedule(workspace_id=member.workspace_id, person_id=member.user_id)
    paused = given.pop("paused", False)
    _set_work(schedule, member, given)
    _set_timing(schedule, {"time_zone": settings.DEFAULT_TIME_ZONE, **given}, asked_at or clock.now())
    if paused:
        _set_paused(schedule, True)
    _check_room(schedule)
    return _save(schedule)


@transaction.atomic
def change_schedule(schedule_id: UUID, *, by: Member, **changes: Any) -> Schedule:
    """Whoever edits a schedule lends it their own rights. Pausing and resuming leave it with its person."""
    schedule = _controlled(schedule_id, by)
    if changes.keys() - {"paused"}:
        if schedule.person_id != by.user_id:
            schedule.person_id = by.user_id
            changes["thread_id"] = changes.get("thread_id")
        _set_work(schedule, by, changes)
    return _retime(schedule, changes)


@transaction.atomic
def operate_schedule(schedule_id: UUID, **changes: Any) -> Schedule:
    """An operator's pause, resume or change of time. The schedule keeps its person and its work."""
    return _retime(Schedule.objects.select_for_update(of=("self",)).get(id=schedule_id), changes)


@transaction.atomic
def delete_schedule(schedule_id: UUID, *, by: Member) -> str:
    """Returns its title. Runs that have started go on."""
    schedule = _controlled(schedule_id, by)
    schedule.delete()
    return schedule.title


@transaction.atomic
def remove_schedule(schedule_id: UUID) -> None:
    """An operator's deletion. The lock waits for a firing, so that its occurrence goes too."""
    if schedule := Schedule.objects.select_for_update(of=("self",)).filter(id=schedule_id).first():
        schedule.delete()


def _set_timing(schedule: Schedule, given: Mapping[str, Any], now: datetime) -> None:
    """Only a real change of time moves the due time, so that no other edit loses an occurrence."""
    before = (schedule.at, schedule.cron, schedule.time_zone)
    _assign(schedule, given, _WHEN, "time_zone", "catch_up")
    if bool(schedule.at) == bool(schedule.cron):
        raise AtlasError("Give either `at`, for a single time, or `cron`.")
    zone = zone_of(schedule.time_zone)
    if schedule.at:
        due = schedule.at = instant_of(schedule.at, zone)
        if due == before[0]:
            return
        if due <= now:
            raise AtlasError(f"{wording.moment(due, schedule.time_zone)} has passed. Choose a time to come.")
    elif (None, schedule.cron, schedule.time_zone) == before:
        return
    else:
        due = timing.first_time(schedule.cron, zone, now)
    schedule.next_due_at = None if schedule.paused else due


def _controlled(schedule_id: UUID, by: Member) -> Schedule:
    schedule = access_schedule(by, schedule_id, lock=True)
    if schedule.person_id != by.user_id:
        require_role(by, Role.EDITOR, to="change another person's schedule")
    return schedule


def _assign(schedule: Schedule, given: Mapping[str, Any], group: Mapping[str, Any], *others: str) -> None:
    values = {name: given[name] for name in (*group, *others) if name in given}
    if any(given.get(name) for name in group):
        values |= {name: given.get(name) or blank for name, blank in group.items()}
    for name, value in values.items():
        setattr(schedule, name, value)


def _set_work(schedule: Schedule, member: Member, given: Mapping[str, Any]) -> None:
    """Refuses now what would surely be refused when it falls due."""
    before = (schedule.capability, schedule.workflow_id)
    _assign(schedule, given, _WHAT, "input", "store_id", "thread_id")
    if "input" not in given and before != (schedule.capability, schedule.workflow_id):
        schedule.input = {}
    if sum(bool(getattr(schedule, name)) for name in _WHAT) != 1:
        raise AtlasError("Give exactly one of `reminder`, `capability` and `workflow`.")
    if len(orjson.dumps(schedule.input)) > MAX_INPUT_BYTES:
        raise TooLargeError(f"A schedule's input can have {MAX_INPUT_BYTES // 1000} KB.")
    if schedule.store_id:
        access_store(member, schedule.store_id)
    schedule.thread = access_thread(member, schedule.thread_id) if schedule.thread_id else main_thread(member)
    if schedule.reminder:
        if schedule.input:
            raise AtlasError("A reminder takes no `input`.")
        return
    require_role(member, Role.EDITOR, to="schedule a run")
    if schedule.workflow_id:
        workflow_input(starting_version(schedule.workflow_id), member, schedule.input)
    else:
        capability = find_capability(schedule.capability)
        authorise(capability, member, schedule.store_id)
        checked_input(capability, member, schedule.input)


def _retime(schedule: Schedule, changes: Mapping[str, Any]) -> Schedule:
    had_ended = schedule.state == Schedule.State.ENDED
    _set_timing(schedule, changes, clock.now())
    if changes.get("paused", schedule.paused) != schedule.paused:
        _set_paused(schedule, changes["paused"])
    if had_ended and schedule.state != Schedule.State.ENDED:
        _check_room(schedule)
    return _save(schedule)


def _set_paused(schedule: Schedule, paused: bool) -> None:
    """A recurring schedule does not catch up on its pause. A single time that passed in it is due on resuming."""
    if schedule.state == Schedule.State.ENDED:
        raise ConflictError(f"“{schedule}” has ended, so there is nothing to pause. Give it a new time.")
    if paused:
        schedule.next_due_at = None
    else:
        member_of(schedule)
        schedule.next_due_at = schedule.at or timing.first_time(schedule.cron, zone_of(schedule.time_zone), clock.now())
    schedule.paused, schedule.pause_reason, schedule.failures = paused, "", 0


def _check_room(schedule: Schedule) -> None:
    lock(str(schedule.workspace_id))  # Two requests cannot both take the last place.
    if Schedule.objects.filter(UNENDED, workspace_id=schedule.workspace_id).count() >= MAX_SCHEDULES:
        raise ConflictError(f"A workspace can have {MAX_SCHEDULES:,} active or paused schedules. Delete one first.")


def _save(schedule: Schedule) -> Schedule:
    schedule.save()
    if schedule.next_due_at:
        transaction.on_commit(partial(countdowns.fire_after, [(schedule.next_due_at - clock.now()).total_seconds()]))
    return schedule

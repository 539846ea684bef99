"""Says when a schedule is due, always with the exact local time and its zone."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim, CronSimError

from atlas.times.zones import zone_names
from runs.schedules.models import Schedule


def moment(instant: datetime, time_zone: str) -> str:
    """Such as “Monday 5 July 2027 at 09:00 (Europe/Paris, UTC+02:00)”."""
    known = time_zone in zone_names() and time_zone != "UTC"  # A zone can leave the database after it was saved.
    local = instant.astimezone(ZoneInfo(time_zone) if known else UTC)
    clock, offset = f"{local:%H:%M:%S}".removesuffix(":00"), f"{local:%z}"
    zone = f"{time_zone}, UTC{offset[:3]}:{offset[3:]}" if known else "UTC"
    return f"{local:%A} {local.day} {local:%B %Y} at {clock} ({zone})"


def when(schedule: Schedule) -> str:
    """Such as “At 09:00 on Monday (Europe/Paris)”."""
    if schedule.at:
        return f"On {moment(schedule.at, schedule.time_zone)}"
    return f"{rule_of(schedule.cron)} ({schedule.time_zone})"


def rule_of(cron: str) -> str:
    try:
        return CronSim(cron, datetime.min.replace(tzinfo=UTC)).explain()
    except CronSimError:
        return cron


def described(schedule: Schedule) -> str:
    rule = when(schedule)
    store = f" for {schedule.store.name}" if schedule.store else ""
    return f"“{schedule.title}”{store}, {rule[0].lower()}{rule[1:]}"


def summary(schedule: Schedule) -> str:
    said = f"{described(schedule)}."
    if schedule.paused:
        return f"{said} It is paused. {schedule.pause_reason}".rstrip()
    if schedule.cron and schedule.next_due_at:
        return f"{said} Next: {moment(schedule.next_due_at, schedule.time_zone)}."
    return said

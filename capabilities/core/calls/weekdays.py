"""`core.weekdays`: dates for a workflow that repeats, since an expression cannot read the clock."""

from datetime import datetime, time, timedelta
from typing import Literal, get_args

from django.conf import settings
from django.utils import timezone
from pydantic import Field

from atlas.times.zones import TimeZone, zone_of
from capabilities.contract import Capability, Done, Risk, Schema

Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


class Weekdays(Schema):
    first: Weekday = "Saturday"
    last: Weekday = "Sunday"
    time_zone: TimeZone | None = Field(default=None, description="Default: the server's.")


class Period(Schema):
    starts_at: datetime = Field(description="00:00 on the first day. It has passed if today is one of the days.")
    ends_at: datetime = Field(description="23:59 on the last.")
    time_zone: str


def next_period(days: Weekdays, now: datetime) -> Period:
    zone = zone_of(days.time_zone or settings.DEFAULT_TIME_ZONE)
    first, last = map(get_args(Weekday).index, (days.first, days.last))
    today = (now + timedelta(minutes=1)).astimezone(zone).date()  # Its last minute belongs to no period.
    end = today + timedelta(days=(last - today.weekday()) % 7)
    start = end - timedelta(days=(last - first) % 7)
    starts_at, ends_at = datetime.combine(start, time(0, 0), zone), datetime.combine(end, time(23, 59), zone)
    return Period(starts_at=starts_at, ends_at=ends_at, time_zone=zone.key)


WEEKDAYS = Capability(
    id="core.weekdays",
    version=1,
    name="Coming weekdays",
    description="Gives the start and the end of the coming span of weekdays, such as Saturday to Sunday.",
    domain="core",
    risk=Risk.READ,
    input=Weekdays,
    output=Period,
    call=lambda ctx, days: Done(next_period(days, timezone.now())),
    for_models=False,
)

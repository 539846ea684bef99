"""Recognises a message that asks for a reminder, for a run at a later time, or for the list, with no model."""

import re
import unicodedata
from datetime import datetime

from django.conf import settings
from pydantic import JsonValue

from atlas.errors import AtlasError
from atlas.times.phrases import LATER, POLITE, QUALIFIES, REPEATS, THANKS, Phrase, find_phrase, folded
from atlas.times.zones import zone_names, zone_of
from capabilities.contract import Request, Trigger
from runs.schedules import clock
from runs.threads.routing import Start, request_of, start_now

Input = dict[str, JsonValue]

_REMIND = re.compile(
    rf"(?:/remind(?: me)?|{POLITE}(?:remind me|(?:set|add|create) a reminder|rappelle[sz]?[- ]moi|rappelez[- ]moi"
    r"|me rappeler)(?! (?:what|how|why|who|where|which|comment|pourquoi|ce qu\w*)\b))\b[ ,:]*"
)
_SCHEDULE = re.compile(rf"/schedule\b|{POLITE}(?:schedule|planifie[rz]?|programme[rz]?)\b")
_LINK = re.compile(r"(?:to|that|about|de|que)\b *|(?:d|qu)'|[:–-] *")
_TASK = re.compile(r"(?:to|de) |d'")
_ZONE = re.compile(r"\b(?:utc|gmt|edt|[cmp][sd]t|cest|bst|time|heure de)\b")
_LIST = re.compile(
    r"^/(?:schedules|reminders)\b|^(?:please )?(?:(?:list|show(?: me)?|what are|cancel|delete|stop|pause|liste"
    r"|montre moi|annule|supprime) )?(?:all )?(?:my|the|our|mes|mon|les|le) (?:schedules?|reminders?|rappels?)$"
)


def text_of(request: Request) -> str:
    return " ".join(unicodedata.normalize("NFC", request.text).split())


def _find(plain: str, request: Request, now: datetime) -> Phrase | None:
    name = request.time_zone or settings.DEFAULT_TIME_ZONE
    return find_phrase(plain, zone_of(name), now) if name in zone_names() else None


def _timing(phrase: Phrase | None, request: Request) -> Input:
    given = {
        "at": phrase.at.isoformat() if phrase and phrase.at else None,
        "cron": phrase and phrase.cron,
        "time_zone": request.time_zone if request.time_zone in zone_names() else None,
    }
    return {name: value for name, value in given.items() if value}


def _speaks_of_time(rest: str) -> bool:
    plain = folded(rest)
    return bool(LATER.search(plain) or QUALIFIES.search(plain)) or "EST" in rest.split()


def reminder_in(request: Request, now: datetime | None = None) -> Input | None:
    """What is unclear is left out, and the capability asks for it."""
    text = text_of(request)
    if not (asked := _REMIND.match(folded(text[:100]))):
        return None
    text = text[asked.end() :]
    if thanks := THANKS.search(folded(text), max(len(text) - 20, 0)):
        text = text[: thanks.start()]
    phrase = _find(folded(text), request, now or clock.now())
    if phrase and phrase.start == 0:
        linked, rest = _unlinked(text[phrase.end :].lstrip(" ,"))
        text, phrase = (rest, phrase) if _stands_alone(phrase, linked, rest) else (_task_in(text), None)
    elif phrase and phrase.end == len(text) and (_TASK.match(folded(text)) or asked[0].startswith("/")):
        before = text[: phrase.start].rstrip(" ,")
        text, phrase = (text, None) if _speaks_of_time(before) else (before, phrase)
        text = _unlinked(text)[1]
    else:
        text, phrase = _task_in(text), None
    return {**({"text": text} if text else {}), **_timing(phrase, request)}


def _unlinked(text: str) -> tuple[bool, str]:
    """Whether a word such as “to” opens the text, and the text without it."""
    link = _LINK.match(folded(text))
    return bool(link), text[link.end() if link else 0 :]


def _task_in(text: str) -> str:
    """Drops an unread time that comes first, as in “next week to call the supplier”."""
    when, link, task = text.partition(" to ")
    opens_with_time = link and not _unlinked(text)[0] and _speaks_of_time(" ".join(when.split()[:3]))
    return task if opens_with_time else _unlinked(text)[1]


def _stands_alone(phrase: Phrase, linked: bool, rest: str) -> bool:
    """After “tomorrow at 9 to”, the rest may mention “Monday's orders” without changing when."""
    plain = folded(rest)
    if re.match(r"l'apres|la nuit|(?:and|or|et|ou)\b", plain):
        return False
    if linked and phrase.has_day and not phrase.cron:
        return not REPEATS.search(plain) and not _ZONE.search(plain) and "EST" not in rest.split()
    return not _speaks_of_time(rest)


def run_in(request: Request, now: datetime | None = None) -> Input | None:
    """A request that another trigger knows, with a time other than now."""
    text = text_of(request)
    plain = folded(text)
    if _REMIND.match(plain):
        return None
    if explicit := _SCHEDULE.match(plain):
        opening = "" if explicit[0].startswith("/") else "run"
        text = opening + text[explicit.end() :]
    elif not LATER.search(plain):
        return None
    timing, rest = timing_in(text, request, now)
    if (start := start_of(rest, request) or start_of(text, request)) is None:
        if explicit and explicit[0].startswith("/"):
            raise AtlasError("Say what to schedule, such as “/schedule audit my store every Monday at 9”.")
        return None
    if request.attachments:  # Each run would import it again, over any newer catalogue.
        raise AtlasError("A scheduled run cannot take a file. Send the file on its own, then ask for the schedule.")
    work: Input = {"capability": start.capability.id, "input": dict(start.input), "choose_store": True}
    return work | (timing or _timing(None, request))


def timing_in(text: str, request: Request, now: datetime | None = None) -> tuple[Input | None, str]:
    """What is clear of its time, or None if it speaks of none; and its other words."""
    plain = folded(text)
    phrase = _find(plain, request, now or clock.now())
    rest = f"{text[: phrase.start]} {text[phrase.end :]}" if phrase else text
    timing = _timing(None if _speaks_of_time(rest) else phrase, request)
    return timing if phrase or LATER.search(plain) else None, LATER.sub(" ", folded(rest))


def start_of(text: str, request: Request) -> Start | None:
    return start_now(request_of(text, request.attachments)) if text.strip() else None


def _list_in(request: Request) -> Input | None:
    return {} if _LIST.search(request.words) else None


REMINDER = Trigger("remind", "Remind me tomorrow at 9 to call the supplier", reminder_in, defers=True, mission=False)
RUN = Trigger("schedule", "Audit my store every Monday at 9", run_in, defers=True, mission=False)
LIST = Trigger("schedules", "Show my schedules", _list_in, defers=True, mission=False)

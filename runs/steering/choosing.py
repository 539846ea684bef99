"""Finds the missions that an order could be about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from runs.engine.states import Queue, RunState
from runs.models import Run
from runs.steering.inputs import input_named
from runs.steering.orders import Action, Order
from runs.threads.naming import folded_words

STEER = "chat.steer"
MAX_OPEN, MAX_ENDED = 200, 50
RECENT = timedelta(days=1)  # An order with no name reaches no mission that ended before this.

_FILLER = frozenset(
    """the my our a an it this that one to of for on in with at now just up moment mission workflow playbook run job
    task work things you le la l mon ma ce cet cette ca cela celle celui ci de du d sur pour dans avec en maintenant
    tache flux
    """.split()  # noqa: SIM905
)
_BEFORE_A_NAME = re.compile(r" (?:in|for|on|dans|pour|sur) ")


@dataclass(frozen=True)
class Meaning:
    order: Order
    named: list[Run]  # Those that its words fit, the open ones first, and then the latest.
    fitting: list[Run]  # Those among them on which it can act.

    @property
    def has_a_name(self) -> bool:
        return bool(_words(self.order.which))


def meaning_of(order: Order, runs: QuerySet[Run]) -> Meaning:
    """`runs` are the thread's, latest first."""
    missions = _missions(runs, order.action)
    order = _with_name(order, missions)
    wanted, since = _words(order.which), timezone.now() - RECENT
    if wanted:
        named = [run for run in missions if wanted <= _words(f"{run.title} {run.store.name if run.store else ''}")]
        named = [run for run in named if wanted == _words(run.title)] or named
    else:
        named = [run for run in missions if not run.ended_at or run.ended_at > since]
    fitting = [run for run in named if _can_act_on(run, order)]
    if order.action in (Action.CORRECT, Action.STATUS):
        fitting = [run for run in fitting if not run.ended_at] or fitting
    return Meaning(order, named, fitting)


def is_sure(meaning: Meaning, runs: QuerySet[Run]) -> bool:
    """With no name, “cancel that” may be about whatever came last, such as a reminder."""
    if len(meaning.fitting) != 1:
        return False
    [run] = meaning.fitting
    if meaning.has_a_name or not (meaning.order.action == Action.CANCEL or run.ended_at):
        return True
    later = runs.filter(id__gt=run.id, parent_id=None).exclude(capability__in=(STEER, "chat.reply"))
    return not later.exists()


def _missions(runs: QuerySet[Run], action: Action) -> list[Run]:
    """Of those that have ended, only the latest of each title and store. A form that waits can be cancelled too."""
    forms = Q(state=RunState.WAITING_FOR_USER) & ~Q(capability=STEER) if action == Action.CANCEL else Q()
    tops = runs.filter(Q(queue=Queue.MISSIONS) | forms, parent_id=None, erased=False).select_related("store")
    tops = tops.defer("result", "signals", "next_plan")
    return [*tops.filter(ended_at=None)[:MAX_OPEN], *_latest_of_each(tops.exclude(ended_at=None)[:MAX_ENDED])]


def _latest_of_each(ended: QuerySet[Run]) -> Iterator[Run]:
    seen = set()
    for run in ended:
        if (run.title, run.store_id) not in seen:
            seen.add((run.title, run.store_id))
            yield run


def _with_name(order: Order, missions: list[Run]) -> Order:
    """In “set least to 10 in Reorder”, the value ends where a mission's name begins."""
    for link in () if order.which else _BEFORE_A_NAME.finditer(order.value):
        which = order.value[link.end() :]
        if (wanted := _words(which)) and any(wanted <= _words(run.title) for run in missions):
            return replace(order, which=which, value=order.value[: link.start()])
    return order


def _words(text: str) -> set[str]:
    return set(folded_words(text).split()) - _FILLER


def _can_act_on(run: Run, order: Order) -> bool:
    is_open, is_paused = run.ended_at is None, run.paused or run.state == RunState.PAUSED
    match order.action:
        case Action.PAUSE:
            return is_open and not run.paused
        case Action.RESUME:
            return is_open and is_paused
        case Action.CANCEL:
            return is_open
        case Action.RETRY:
            return run.state in (RunState.FAILED, RunState.CANCELLED)
        case Action.UPGRADE:
            return bool(run.workflow_id) and (is_open or run.state == RunState.FAILED)
        case Action.CORRECT:
            return input_named(run, order.field) is not None
    return True

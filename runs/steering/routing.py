"""Decides whether a message is an order to a mission."""

from dataclasses import dataclass

from django.db.models import QuerySet
from pydantic import JsonValue

from capabilities.contract import Request
from capabilities.registry.installed import find_capability
from runs.models import Run
from runs.steering.choosing import STEER, is_sure, meaning_of
from runs.steering.orders import Action, order_in
from runs.threads.routing import Start

MAX_OPTIONS = 20


@dataclass(frozen=True)
class Ordered:
    start: Start
    is_pressing: bool  # It comes before the triggers. Otherwise it stands only if nothing else takes the message.


def order_for(request: Request, runs: QuerySet[Run]) -> Ordered | None:
    """“Cancel order 1042” is none, since no mission has that name."""
    if (order := order_in(request.text)) is None:
        return None
    meaning = meaning_of(order, runs)
    if not meaning.fitting and (order.action == Action.CORRECT or (meaning.has_a_name and not meaning.named)):
        return None
    given: dict[str, JsonValue] = {
        "action": order.action.value,
        "runs": [str(run.id) for run in (meaning.fitting or meaning.named)[:MAX_OPTIONS]],
        "fits": bool(meaning.fitting),
        "sure": is_sure(meaning, runs),
        "field": order.field,
        "value": meaning.order.value,
    }
    is_pressing = any(order.action != Action.CORRECT or not run.ended_at for run in meaning.fitting)
    return Ordered(Start(find_capability(STEER), given, mission=False), is_pressing)

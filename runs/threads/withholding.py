"""Keeps a run's progress from a reader of its thread who has lost its store. Its events keep their numbers."""

from dataclasses import dataclass
from typing import Any, Self

import orjson

from atlas.workspaces.models import Member
from runs.engine.cards import Card

TITLE, REASON = "Work on another store", "This store is no longer among yours."


@dataclass(frozen=True)
class Sight:
    stores: frozenset[str] | None  # None: all.

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(None if member.all_stores else frozenset(map(str, member.stores.values_list("id", flat=True))))

    def sees(self, store: str | None) -> bool:
        return self.stores is None or store is None or store in self.stores

    def card(self, card: Card) -> Card:
        """It keeps its state, so that the thread shows no work as going on for ever."""
        if self.sees(card["store"]):
            return card
        return card | {"title": TITLE, "reason": REASON, "active": [], "question": None, "approval": None}

    def event(self, event: dict[str, Any]) -> dict[str, Any]:
        if "card" not in event or self.sees(event["card"]["store"]):
            return event
        return event | {"card": self.card(event["card"]), "steps": {}}

    def frame(self, event: str) -> str:
        return event if self.stores is None else orjson.dumps(self.event(orjson.loads(event))).decode()

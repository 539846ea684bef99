"""Finds the capabilities that a request needs. Call these within the member's workspace."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from atlas.errors import NotFoundError
from atlas.workspaces.models import Member, Store
from capabilities.registry.domains import Domain, packs_of
from capabilities.registry.index import Index, Ranked, index_of, shared_index
from capabilities.registry.sources import Entry, Schemas, Source
from capabilities.registry.states import Standings, State

MAX_REQUEST = 2000  # Characters. The rest of a longer one is not searched.
PACK_HITS, PACK_SHARE = 5, 0.75

_ID = re.compile(r"\b\w+\.\w+")


@dataclass(frozen=True, slots=True)
class Hit:
    entry: Entry
    source: Source
    state: State
    reason: str  # Why it is not active.
    score: float
    likeness: float
    terms: float

    @property
    def schemas(self) -> Schemas:
        return self.source.schemas(self.entry)


@dataclass(frozen=True, slots=True)
class Found:
    hits: list[Hit]
    notice: str  # Blank, unless the search went by words alone: then it says so, and why.

    @property
    def packs(self) -> list[Domain]:
        """The guidance to load: the best hit's domain, then at most two of those of the hits close behind it."""
        close = (hit for hit in self.hits[:PACK_HITS] if hit.score >= PACK_SHARE * self.hits[0].score)
        return packs_of(hit.entry.domain for hit in close)


def discover(
    member: Member, request: str, *, store: Store | None = None, limit: int = 5, offset: int = 0, offered: bool = False
) -> Found:
    """Best first, whatever their states. A blank request lists all by id. `offered` keeps what a message can start."""
    index = index_of(member.workspace_id)
    if request.strip():
        ranked, lack = index.rank(request[:MAX_REQUEST])
        ranked = _named_first(ranked, index, request[:MAX_REQUEST])
    else:
        ranked, lack = (Ranked(index.entries[each]) for each in sorted(index.entries)), ""
    wanted = islice((each for each in ranked if each.entry.offered or not offered), offset, offset + limit)
    standings = Standings(member, store)
    return Found([_hit(index, each, standings) for each in wanted], lack and f"Searched by words only. {lack}")


def _named_first(ranked: Iterator[Ranked], index: Index, request: str) -> Iterator[Ranked]:
    """A request may give a capability's id, also as a model is shown it, with `__` for its dot."""
    named = [each for each in dict.fromkeys(_ID.findall(request.replace("__", "."))) if each in index.entries]
    best = list(islice(ranked, 1))
    yield from (Ranked(index.entries[each], best[0].score if best else 1, terms=1) for each in named)
    yield from (each for each in chain(best, ranked) if each.entry.id not in named)


def look_up(member: Member, entry_id: str, *, store: Store | None = None) -> Hit:
    index = _index_with(member, entry_id)
    if (entry := index.entries.get(entry_id)) is None:
        raise NotFoundError(f"There is no capability “{entry_id}”. GET /api/v1/capabilities/ lists them.")
    return _hit(index, Ranked(entry), Standings(member, store))


def schemas_of(member: Member, entry: Entry) -> Schemas:
    return source_of(member, entry).schemas(entry)


def source_of(member: Member, entry: Entry) -> Source:
    if (source := _index_with(member, entry.id).source_of.get(entry.id)) is None:
        raise NotFoundError(f"“{entry.name}” has just been removed from this workspace.")
    return source


def _index_with(member: Member, entry_id: str) -> Index:
    """Nothing in a workspace hides what all share, so that is found with no query."""
    shared = shared_index()
    return shared if entry_id in shared.entries else index_of(member.workspace_id)


def _hit(index: Index, ranked: Ranked, standings: Standings) -> Hit:
    entry = ranked.entry
    return Hit(entry, index.source_of[entry.id], *standings.of(entry), ranked.score, ranked.likeness, ranked.terms)

"""All that one workspace can find, held in this process's memory for as long as no source changes."""

import threading
import time
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING
from uuid import UUID

from cachetools import LRUCache

from capabilities.llm.embeddings import NoEmbeddingsError, embedder
from capabilities.registry.passages import Passage, passages_of, texts_of
from capabilities.registry.phrasebook import Phrasebook
from capabilities.registry.sources import Entry, Source, sources
from capabilities.registry.tasks import index_soon
from capabilities.registry.vectors import BATCH, Shelf
from capabilities.registry.wording import terms_of, words_of

if TYPE_CHECKING:
    from capabilities.registry.ranking import Meanings, Terms

MAX_HELD = 20_000  # Entries, over all workspaces. One takes about 8 KB once it has been searched.
LEAST_SIZE = 500  # What the native capabilities' phrases and words weigh, in entries.
RECHECK_SECONDS = 1


@dataclass(frozen=True, slots=True)
class Ranked:
    entry: Entry
    score: float = 0  # Compares only with others of the same search.
    likeness: float = 0  # The cosine of its closest passage, or 0 in a search by words alone.
    terms: float = 0  # How well its words match, from 0 to 1.


class Index:
    """Each part is made on first use, so that listing and matching load neither numpy nor the model."""

    def __init__(self, present: Sequence[Source], workspace_id: UUID | None) -> None:
        self._workspace_id = workspace_id
        self.entries: dict[str, Entry] = {}
        self.source_of: dict[str, Source] = {}
        # No workspace's entry hides Atlas's own.
        in_order = sorted(present, key=lambda source: (source.amends, not source.shared))
        self._declared = [(source, list(source.entries())) for source in in_order]
        for source, entries in self._declared:
            for entry in entries:
                if source.amends:
                    self._amend(entry)
                elif self.entries.setdefault(entry.id, entry) is entry:
                    self.source_of[entry.id] = source
        self._meanings: Meanings | None = None
        self._lack, self._recheck_at = "", 0.0
        self._loading = threading.Lock()

    def _amend(self, given: Entry) -> None:
        if entry := self.entries.get(given.id):
            phrases = {**entry.phrases, **given.phrases}
            self.entries[entry.id] = replace(entry, activation=given.activation, phrases=phrases)

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return Phrasebook(entry for entry in self.entries.values() if entry.offered)

    def shares_a_term(self, request: str) -> bool:
        """With any entry that is offered."""
        return any(term in self._offered_terms for word in words_of(request) for term in terms_of(word))

    def rank(self, request: str) -> tuple[Iterator[Ranked], str]:
        """The related entries, best first, and why meaning was left out, if it was."""
        from capabilities.registry import ranking

        meanings, lack = self._ready_meanings()
        try:
            scores = ranking.score(request, self._terms, meanings, embedder().embed)
        except NoEmbeddingsError as error:
            scores, lack = ranking.score(request, self._terms, None, embedder().embed), str(error)

        def each_once() -> Iterator[Ranked]:
            seen = set()
            for place in ranking.best_first(scores):
                if (entry := self._passages[place][0]).id not in seen:
                    seen.add(entry.id)
                    yield Ranked(entry, *(float(values[place]) for values in scores))

        return each_once(), lack

    @cached_property
    def _passages(self) -> list[tuple[Entry, Passage]]:
        return [(entry, passage) for entry in self.entries.values() for passage in passages_of(entry)]

    @cached_property
    def _offered_terms(self) -> set[str]:
        return {term for entry, passage in self._passages if entry.offered for term in passage.terms()}

    @cached_property
    def _terms(self) -> "Terms":
        from capabilities.registry.ranking import Terms

        return Terms([passage for _, passage in self._passages])

    def _ready_meanings(self) -> tuple["Meanings | None", str]:
        with self._loading:
            if self._meanings is None and time.monotonic() >= self._recheck_at:
                try:
                    self._meanings, self._lack = self._load_meanings(), ""
                except NoEmbeddingsError as error:
                    self._lack, self._recheck_at = str(error), time.monotonic() + RECHECK_SECONDS
            return self._meanings, self._lack

    def _load_meanings(self) -> "Meanings":
        from capabilities.registry.ranking import Meanings

        shelves = list(self._shelves())
        vectors: dict[str, bytes] = {}
        if all([self._complete(shelf) for shelf in shelves]):  # noqa: C419  Each shelf asks for what it lacks.
            for shelf in shelves:
                vectors |= shelf.load()
        if not all(text in vectors for shelf in shelves for text in shelf.texts):
            raise NoEmbeddingsError("Atlas is still indexing what it can do.")
        return Meanings([passage for _, passage in self._passages], vectors)

    def _complete(self, shelf: Shelf) -> bool:
        """A few missing vectors are computed at once, so that what was just saved is found by its meaning."""
        missing = len(shelf.missing())
        if missing > BATCH:
            index_soon(shelf.source, shelf.workspace_id)
            return False
        if missing:
            shelf.fill(seconds=1)
            index_soon(shelf.source, shelf.workspace_id)  # To tidy.
        return True

    def _shelves(self) -> Iterator[Shelf]:
        for source, entries in self._declared:
            texts = texts_of(passage for entry in entries for passage in passages_of(entry))
            yield Shelf(source.id, None if source.shared else self._workspace_id, texts)


_Held = tuple[Hashable, Index]
_held: LRUCache[UUID | None, _Held] = LRUCache(MAX_HELD, lambda held: min(MAX_HELD, LEAST_SIZE + len(held[1].entries)))
_holding = threading.Lock()


def index_of(workspace_id: UUID) -> Index:
    """Call it within that workspace. Workspaces that have nothing of their own share one index."""
    return _index_over(sources().values(), workspace_id)


def shared_index() -> Index:
    return _index_over([source for source in sources().values() if source.shared], None)


def _index_over(asked: Iterable[Source], workspace_id: UUID | None) -> Index:
    revisions = {source.id: revision for source in asked if (revision := source.revision()) is not None}
    present, stamp = [sources()[each] for each in revisions], tuple(revisions.items())
    key = None if all(source.shared for source in present) else workspace_id
    with _holding:
        held = _held.get(key)
    if held is None or held[0] != stamp:
        held = stamp, Index(present, workspace_id)
        with _holding:
            _held[key] = held
    return held[1]

"""Matches a message that no trigger took. A sure match is started, and a likely one is offered."""

from collections.abc import Iterable
from uuid import UUID

from atlas.errors import AtlasError, ConflictError, ForbiddenError
from atlas.workspaces.models import Member, Store
from capabilities.contract import Choice
from capabilities.registry.domains import Domain
from capabilities.registry.index import index_of
from capabilities.registry.search import Found, Hit, discover, look_up
from capabilities.registry.sources import Entry
from capabilities.registry.states import State
from runs.models import Run
from runs.playbooks.matching import examples_of, may_be_offered

MAX_SURE = 300  # Characters. No name or phrase is longer.
MAX_CHOICES, MAX_RANKED = 3, 10
MAX_DESCRIPTION = 200  # Three choices must fit in an event.
LEAST_SCORE, LEAST_TERMS, LEAST_SHARE = 0.41, 0.1, 0.8
LEAST_TERMS_ALONE = 0.3


def sure_match(member: Member, text: str, store: Store | None) -> Entry | None:
    """By words only, so that no model, and no lack of one, changes what a message starts."""
    entry = index_of(member.workspace_id).phrasebook.named_by(text) if len(text) <= MAX_SURE else None
    return entry if entry and look_up(member, entry.id, store=store).state == State.ACTIVE else None


def automatic_match(member: Member, text: str, store: Store | None) -> Entry | None:
    """A playbook that an editor has set to start on these words. It comes before any trigger, and before a model."""
    if len(text) > MAX_SURE or not (example := examples_of(member.workspace).named_by(text)):
        return None
    entry = sure_match(member, text, store)
    return entry if entry and entry.id == example.id else None


def likely_matches(member: Member, text: str, store: Store | None) -> Found:
    if not index_of(member.workspace_id).shares_a_term(text):  # So “hello” never wakes the model.
        return Found([], "")
    found = discover(member, text, store=store, limit=MAX_RANKED, offered=True)
    hits = [hit for hit in found.hits if may_be_offered(hit.entry, text)][:MAX_CHOICES]
    close = [hit for hit in hits if hit.score >= LEAST_SHARE * hits[0].score]
    return Found(close if any(_is_likely(hit, bool(found.notice)) for hit in close) else [], found.notice)


def offered_entry(hit: Hit) -> Entry:
    """Raises unless the person can start it from a message now."""
    if not hit.entry.offered:
        raise AtlasError(f"A message cannot start “{hit.entry.name}”. Use POST /api/v1/runs/.")
    if hit.state != State.ACTIVE:
        refusal = ForbiddenError if hit.state in (State.CONNECTED, State.AUTHORISED) else ConflictError
        raise refusal(f"“{hit.entry.name}” cannot start. {hit.reason}")
    return hit.entry


def choice_of(hit: Hit) -> Choice:
    entry = hit.entry
    cut = len(entry.description) > MAX_DESCRIPTION
    description = f"{entry.description[:MAX_DESCRIPTION]}…" if cut else entry.description
    return Choice(id=entry.id, name=entry.name, description=description, reason=hit.reason)


def record_domains(run_id: UUID, packs: Iterable[Domain]) -> None:
    """The engine neither reads nor writes this column."""
    Run.objects.filter(id=run_id).update(domains=[pack.label for pack in packs])


def _is_likely(hit: Hit, by_words_alone: bool) -> bool:
    """A model finds any two texts alike in a language that it does not know, so some word must match too."""
    if by_words_alone:
        return hit.terms >= LEAST_TERMS_ALONE
    return hit.score >= LEAST_SCORE and hit.terms >= LEAST_TERMS

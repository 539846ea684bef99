"""Reads, with no model, a message that asks for a saved workflow by its whole name, for now or for later.

The name is set aside first, so that “run Weekly audit” is about neither a rhythm nor the built-in audit.
"""

import re
from dataclasses import dataclass

from pydantic import JsonValue

from atlas.times.phrases import POLITE, folded
from atlas.workspaces.access import visible_stores
from atlas.workspaces.models import Member, Store
from capabilities.contract import Request
from runs.releases.models import Stage
from runs.schedules.triggers import text_of, timing_in
from runs.threads.naming import folded_words, naming_in, span_of
from runs.workflows.versions import versions_at

MAX_REQUEST = 300

_VERB = re.compile(r"\b(?:run|start|launch|lance[rz]?|(?P<later>schedule|planifie[rz]?|programme[rz]?))\b")
_ASKS = re.compile(  # “It” stands for the name.
    rf"{POLITE}{_VERB.pattern} (?:(?:the|my|our|le|mon) )?(?:(?:workflow|playbook) )?it(?: workflow| playbook)?"
    r"(?: (?:on|for|in|sur|pour) (?:the )?my store)?(?: (?:now|for|please|maintenant|stp|svp))*"
)


@dataclass(frozen=True)
class Asked:
    workflow: str
    store: Store | None
    timing: dict[str, JsonValue] | None  # None for now. With no time in it, the schedule asks for one.


def workflow_asked_for(member: Member, request: Request) -> Asked | None:
    """Any further word may be a negation or a detail, and so makes it another request."""
    if len(text := text_of(request)) > MAX_REQUEST or not _VERB.search(folded(text)):
        return None
    for name, workflow in sorted(_by_name().items(), key=lambda pair: -len(pair[0])):
        if span := span_of(name, text):
            rest = f"{text[: span[0]]}it{text[span[1] :]}"
            naming = naming_in(rest, visible_stores(member))
            timing, words = timing_in(naming.text if naming else rest, request)
            if (asks := _ASKS.fullmatch(folded_words(words))) and not (naming and naming.stores[1:]):
                is_later = timing is not None or asks["later"]
                return Asked(workflow, naming.stores[0] if naming else None, (timing or {}) if is_later else None)
    return None


def workflow_called(text: str) -> str | None:
    return _by_name().get(folded_words(text)) if len(text) <= MAX_REQUEST else None


def _by_name() -> dict[str, str]:
    """A name that two share names neither."""
    named: dict[str, list[str]] = {}
    for name, workflow in versions_at(Stage.PRODUCTION).values_list("name", "workflow_id"):
        named.setdefault(folded_words(name), []).append(str(workflow))
    return {name: ids[0] for name, ids in named.items() if name and len(ids) == 1}

"""Recognises, with no model, a message that asks about workflows, or for one to be made."""

import re
from functools import partial

from pydantic import JsonValue

from atlas.times.phrases import POLITE, REPEATS, THANKS, folded
from capabilities.contract import Request, Trigger
from runs.authoring.finding import is_a_whole_name

MAX_NAME = 200
NEEDS_A_MODEL = (
    "I have made nothing: to build or change a workflow from your words, I need a language model. An owner can "
    "connect one in Settings. Without one, open Workflows to draw it on the canvas or to start from a template, and "
    "then say “every Monday at 9, run” and its name."
)

_WORKFLOW = r"(?:workflow|playbook|automation|automatisation)"
_LIST = re.compile(
    rf"^/workflows\b|^{POLITE}(?:(?:list|show(?: me)?|what are|liste|(?:montre|affiche)(?: moi)?|quels sont) )?"
    rf"(?:all |tous )?(?:(?:my|the|our|mes|les|nos) )?{_WORKFLOW}s(?: please| stp| svp)?$"
    rf"|^(?:what|which) {_WORKFLOW}s do (?:i|we) have$"
)
_EXPLAIN = re.compile(
    rf"/explain\b ?(?P<command>.*)|{POLITE}(?:explain|describe|what does|how does"
    rf"|(?:show|montre)(?:[- ]me|[- ]moi)?(?=.* {_WORKFLOW}\b)|(?:explique[rz]?|decri[st])(?:[- ]moi)?|que fait) "
    r"(?P<name>(?!how |why |comment |pourquoi ).+?)(?: do| work)?"
)
_PROMOTE = re.compile(rf"/promote\b ?(?P<command>.*)|{POLITE}(?:promote|promeus|promouvoir|promouvez) (?P<name>.+)")
_BUILD = re.compile(
    r"\b(?:create|make|build|set up|add|write|new|edit|change|remove|cree[rz]?|fai(?:s|re)|construi\w+|nouveau"
    rf"|modifie[rz]?|ajoute[rz]?)\b.*\b{_WORKFLOW}\b|\b(?:automate|automatise[rz]?)\b"
)


def _list_in(request: Request) -> dict[str, JsonValue] | None:
    return {} if len(request.words) <= MAX_NAME and _LIST.search(request.words) else None


def _named_in(pattern: re.Pattern[str], request: Request) -> dict[str, JsonValue] | None:
    """“Promote my candles” is about no workflow."""
    if len(text := " ".join(request.text.split())) > MAX_NAME:
        return None
    if not (asked := pattern.fullmatch(THANKS.sub("", folded(text)))):
        return None
    name = text[slice(*asked.span("name" if asked["name"] else "command"))]
    is_meant = not asked["name"] or re.search(rf"\b{_WORKFLOW}\b", asked["name"]) or is_a_whole_name(name)
    return {"workflow": name} if is_meant else None


def asks_to_build(message: str) -> bool:
    """It asks for a workflow, or opens with a rhythm, as in “every Monday, find…”."""
    plain = folded(" ".join(message.split()))
    return bool(_BUILD.search(plain) or REPEATS.match(re.sub(f"^{POLITE}", "", plain)))


LIST = Trigger("workflows", "Show my workflows", _list_in, defers=True, mission=False)
EXPLAIN = Trigger("explain", "Explain the Reorder workflow", partial(_named_in, _EXPLAIN), defers=True, mission=False)
PROMOTE = Trigger("promote", "Promote the Reorder workflow", partial(_named_in, _PROMOTE), defers=True, mission=False)

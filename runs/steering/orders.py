"""Recognises, in English or French, a message that steers a mission or asks how one is getting on."""

import re
import unicodedata
from dataclasses import dataclass
from enum import StrEnum

from atlas.times.phrases import POLITE, THANKS, folded

MAX_ORDER = 2000
EXAMPLES = "“Pause”, “resume”, “cancel”, “retry”, “where are you”, “set least to 10” or “apply the new version”"


class Action(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    CANCEL = "cancel"
    RETRY = "retry"
    UPGRADE = "upgrade"
    CORRECT = "correct"
    STATUS = "status"


@dataclass(frozen=True)
class Order:
    action: Action
    which: str  # What names the mission, if anything does.
    field: str = ""
    value: str = ""  # As it was written. It may end with the mission's name.


_OPENING = rf"/?{POLITE}(?:(?:no|non|actually|now|just|finalement|alors),? )*"
_VERB = re.compile(
    rf"{_OPENING}(?:"
    r"(?P<pause>pause|suspend|hold on|suspend(?:s|ez|re)|(?:put|met(?:s|tez|tre))(?=.* (?:en pause|on hold|on pause)))"
    r"|(?P<resume>resume|unpause|continue[rz]?|carry on|go on|repren(?:ds|ez|dre))"
    r"|(?P<cancel>cancel|stop|abort|(?:annul|arret|stopp)e[rz]?)"
    r"|(?P<retry>retry|try(?=.* again$)|(?:reessa[iy]|relanc|recommenc)e[rz]?)"
    r"|(?P<upgrade>upgrade|(?:apply|use) the (?:new|latest) version|applique[rz]? la (?:nouvelle|derniere) version)"
    r"|(?P<status>where (?:are (?:you|we)|is)|(?:how|what)(?: is|'s| are)(?=.* (?:going|doing|getting on)$)"
    r"|how far (?:are you|is)|(?:what(?: is|'s) the )?(?:status|progress)|what(?: is|'s) running|ou (?:en )?es[- ]tu"
    r"|tu en es ou|ou en (?:est(?:-on)?|etes[- ]vous|sommes[- ]nous)|ca avance|statut|avancement)"
    r")\b"
)
_CLOSING = re.compile(r"\b(?:en pause|on hold|on pause|again$|going$|doing$|getting on$)")
_SETTING = re.compile(
    rf"{_OPENING}(?:(?:in|for|dans|pour) (?P<which>[^,]+), )?"
    r"(?:(?:set|change|correct|met(?:s|tez|tre)|(?:regl|pass|chang|corrig|fix)e[rz]?) (?:the |le |la |l')?"
    r"(?P<field>[\w ]{1,64}?) (?:to|at|a|en|sur) |(?P<named>[\w ]{1,64}?) ?= ?)(?P<value>.+)"
)


def order_in(message: str) -> Order | None:
    if len(message) > MAX_ORDER:
        return None
    text = " ".join(unicodedata.normalize("NFC", message).split())
    text = text[: thanks.start()] if (thanks := THANKS.search(folded(text))) else text
    if verb := _VERB.match(plain := folded(text)):
        return Order(Action(verb.lastgroup or ""), _CLOSING.sub("", plain[verb.end() :]))
    if found := _SETTING.fullmatch(plain):
        field = found["field"] or found["named"]
        return Order(Action.CORRECT, found["which"] or "", field, text[found.start("value") :])
    return None

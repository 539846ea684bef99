"""Finds the stores that a message names."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from atlas.workspaces.models import Store

_WORD = re.compile(r"[^\W_]+")
_SAMPLE = ("sample store", "sample shop", "demo store", "boutique d exemple", "boutique exemple")
# A store can be named for its file. “Check my products” does not mean the one that came from products.csv.
_COMMON = re.compile(
    r"(?:(?:my|our|the|this|new|all|ma|mon|la|le|store|shop|site|boutique|products?|produits|catalog|catalogue"
    r"|export|feed|file|fichier|csv|shopify|woocommerce|audit|seo|prices|images|stock|inventory)(?: |$))*"
)
_AROUND_A_NAME = re.compile(r"(?:(?:it|s|is|use|the|one|for|my|store|shop|please|c|est|la|boutique|stp|svp)(?: |$))*")


@dataclass(frozen=True)
class Naming:
    stores: list[Store]  # More than one if the message leaves doubt.
    text: str  # The message with “my store” for the name, which is how triggers know a store.
    alone: bool  # It says nothing but the name.


def folded_words(text: str) -> str:
    plain = "".join(letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join(_WORD.findall(plain.casefold()))


def naming_in(text: str, stores: Iterable[Store]) -> Naming | None:
    """A longer name wins over one within it, so “Kiln (2)” does not also name “Kiln”."""
    text, whole = unicodedata.normalize("NFC", text), folded_words(text)
    named: dict[str, list[Store]] = {}
    for store in stores:
        for name in _names(store):
            if name and (name == whole or (f" {name} " in f" {whole} " and not _COMMON.fullmatch(name))):
                named.setdefault(name, []).append(store)
    found: list[Store] = []
    for name in sorted(named, key=len, reverse=True):
        if span := span_of(name, text):
            text = f"{text[: span[0]]}my store{text[span[1] :]}"
            found += [store for store in named[name] if store not in found]
    return Naming(found, text, bool(_AROUND_A_NAME.fullmatch(folded_words(text)))) if found else None


def _names(store: Store) -> set[str]:
    name = folded_words(store.name)
    return {name, name.removesuffix(" sample"), *_SAMPLE} if store.is_sample else {name}


def span_of(name: str, text: str) -> tuple[int, int] | None:
    tokens, wanted = list(_WORD.finditer(text)), name.split()
    words = [folded_words(token[0]) for token in tokens]
    at = next((at for at in range(len(words)) if words[at : at + len(wanted)] == wanted), None)
    return None if at is None else (tokens[at].start(), tokens[at + len(wanted) - 1].end())

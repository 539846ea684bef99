"""Tells whether a message asks for one capability and says nothing more."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, product

from capabilities.registry.sources import Activation, Entry
from capabilities.registry.wording import folded, word_list

LEAST_WORDS = 2  # “Prices” names a subject, and asks for nothing.

_TOKEN = re.compile(r"[^\W_]+|[^\w\s.,!?¿¡:;'’\"“”-]")

Words = frozenset[str]


class Phrasebook:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self._knowing: dict[str, list[Entry]] = defaultdict(list)
        self._vocabulary: dict[str, Words] = {}
        for entry in entries:
            text = " ".join(_starting_phrases(entry)).replace("/", " ")
            self._vocabulary[entry.id] = _words(" ".join([entry.name, *entry.commands, text]))
            for word in self._vocabulary[entry.id]:
                self._knowing[word].append(entry)

    def named_by(self, message: str) -> Entry | None:
        """The one entry that the message has a whole phrase of, and whose phrases have all the message's words.

        Any other word may be a negation, a time or a detail, which a start with no input would lose.
        """
        if len(words := _words(message)) < LEAST_WORDS:
            return None
        fewest = min((self._knowing.get(word, []) for word in words), key=len)
        named = [
            entry
            for entry in fewest
            if words <= self._vocabulary[entry.id]
            and any(len(phrase) >= LEAST_WORDS and phrase <= words for phrase in _phrases(entry))
        ]
        return named[0] if len(named) == 1 else None


def can_be_a_phrase(text: str) -> bool:
    return len(_words(text)) >= LEAST_WORDS


def is_named_in(message: str, name: str) -> bool:
    """Whether it has every word of the name, whatever else it says."""
    return bool(wanted := _words(name)) and wanted <= _words(message)


def _starting_phrases(entry: Entry) -> Iterable[str]:
    return chain(*entry.phrases.values()) if entry.activation == Activation.AUTOMATIC else ()


def _phrases(entry: Entry) -> Iterator[Words]:
    yield from map(_words, (entry.name, *entry.commands))
    for phrase in _starting_phrases(entry):
        for choice in product(*(word.split("/") for word in phrase.split())):
            yield _words(" ".join(choice))


def _words(text: str) -> Words:
    return frozenset(_TOKEN.findall(folded(text))) - word_list("empty")

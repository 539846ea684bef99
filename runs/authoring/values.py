"""Puts a value, or an expression, into words."""

import re
from collections.abc import Mapping

from pydantic import JsonValue

from capabilities.expressions import source_of

_PIECE = re.compile(
    r"""(?P<text>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
    r"|(?:(?P<call>size|double|int|string)\()?(?<![\w.])(?P<root>(?:input|steps)\.\w+|item\b)"
    r"(?P<path>(?:\.\w+\b(?!\())*)(?(call)\))"
    r"| *(?P<operator>[<>=!]=|[<>]|&&|\|\|) *"
)
_LOOPS = re.compile(r"\.\s*\w+\s*\(|[?{\[]")
_OPERATORS = {
    "<": "is below",
    "<=": "is at most",
    ">": "is above",
    ">=": "is at least",
    "==": "is",
    "!=": "is not",
    "&&": "and",
    "||": "or",
}


def in_words(value: JsonValue, steps: Mapping[str, str] | None = None) -> str:
    """With `steps`, which has each one's number by its key, a computed value is read as an expression."""
    if steps is not None and (source := source_of(value)) is not None:
        return expression_in_words(source, steps)
    match value:
        case dict():
            parts = (f"{name.replace('_', ' ')}: {_nested(each, steps)}" for name, each in value.items())
            return ", ".join(parts) or "nothing"
        case list():
            return ", ".join(_nested(each, steps) for each in value) or "none"
        case bool():
            return "yes" if value else "no"
        case str():
            return f"“{value}”"
    return "nothing" if value is None else str(value)


def _nested(value: JsonValue, steps: Mapping[str, str] | None) -> str:
    is_plain = not isinstance(value, dict | list) or (steps is not None and source_of(value) is not None)
    return in_words(value, steps) if is_plain else f"({in_words(value, steps)})"


def expression_in_words(source: str, steps: Mapping[str, str]) -> str:
    """One that calls a method or builds a value is told by what it reads, since no wording of it would be plain."""
    if not _LOOPS.search(_PIECE.sub(lambda piece: "" if piece["text"] else piece[0], source)):
        return _PIECE.sub(lambda piece: _piece(piece, steps), source)
    read = dict.fromkeys(_reference(piece, steps) for piece in _PIECE.finditer(source) if piece["root"])
    return f"what is computed from {' and '.join(read)}" if read else f"`{source}`"


def _piece(piece: re.Match[str], steps: Mapping[str, str]) -> str:
    if piece["text"]:
        return f"“{piece['text'][1:-1]}”"
    if piece["operator"]:
        return f" {_OPERATORS[piece['operator']]} "
    return f"{'the count of ' * (piece['call'] == 'size')}{_reference(piece, steps)}"


def _reference(piece: re.Match[str], steps: Mapping[str, str]) -> str:
    root, _, name = piece["root"].partition(".")
    whole = {"item": "the item", "input": f"the input {name}", "steps": f"step {steps.get(name, name)}"}[root]
    if field := piece["path"].replace(".", " ").replace("_", " ").strip():
        return f"“{field}” from {whole}"
    return f"the result of {whole}" if root == "steps" else whole

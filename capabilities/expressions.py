"""Conditions and computed arguments, written in CEL."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import orjson
from pydantic import JsonValue

from atlas.errors import AtlasError
from atlas.storable import MAX_DEPTH

MAX_LENGTH = 2000
MAX_LOOPS = 2  # The evaluator cannot be interrupted, and nested loops multiply.

_LOOP = re.compile(r"\.\s*(?:map|filter|all|exists|exists_one|existsOne)\s*\(\s*(\w*)")
_STEP = re.compile(
    r"""(?<![\w.])(?:steps|errors)(?:\.(\w+)|\[["']([^"']+)["']\])|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"""
)
_INPUT = re.compile(
    r"""(has\(\s*)?(?<![\w.])input(?:\.(\w+)\b(?!\s*\()|\[["']([^"']+)["']\])|"(?:[^"\\]|\\.)*"|'[^']*'"""
)
_FIELD = re.compile(r"""\.(\w+)\b(?!\s*\()|\["([\w. -]+)"\]|\['([\w. -]+)'\]""")
_PATH = re.compile(rf"\b(input|steps)\b((?:{_FIELD.pattern})*)")  # Also within strings: one too many does no harm.
_TYPES = {"int", "uint", "double", "bool", "string", "bytes", "list", "map", "type", "null_type", "optional", "google"}
_FUNCTIONS = (
    *("size", "contains", "startsWith", "endsWith", "matches"),
    *("int", "uint", "double", "string", "bytes", "timestamp", "duration", "type", "dyn"),
    *("getFullYear", "getMonth", "getDate", "getDayOfMonth", "getDayOfWeek", "getDayOfYear"),
    *("getHours", "getMinutes", "getSeconds", "getMilliseconds"),
    *("of", "ofNonZeroValue", "none", "hasValue", "value", "or", "orValue"),
)
_TEXT = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')""")
_QUOTED_NUMBER = re.compile(r"""["']-?\d+(?:\.\d+)?["']""")
_ORDERED = re.compile(r"[<>]=?\s*#|#\s*[<>]")

Wanted = dict[str, "Wanted | None"]  # Fields by name. None stands for all of a value.


@dataclass(frozen=True)
class Expression:
    source: str
    program: Any
    steps: frozenset[str]  # The keys that it names as `steps.KEY`, `steps["KEY"]` or `errors.KEY`.
    variables: frozenset[str]

    @property
    def free_variables(self) -> frozenset[str]:
        """Those that it must be given."""
        return self.variables.difference(_TYPES, _LOOP.findall(self.source))

    @property
    def inputs(self) -> list[tuple[str, bool]]:
        """Each field of `input` that it names, and whether it does so within has()."""
        found = _INPUT.findall(self.source) if "input" in self.variables else []
        return [(dotted or quoted, bool(tested)) for tested, dotted, quoted in found if dotted or quoted]

    @cached_property
    def mistakes(self) -> list[str]:
        """What is sure to fail or to mislead, whatever it is given."""
        unknown = [name for name in self.program.functions() if name.isalnum() and name not in _FUNCTIONS]
        found = [
            f"There is no function `{name}`. There are, among others: {', '.join(_FUNCTIONS[:12])}" for name in unknown
        ]
        if _ORDERED.search(_TEXT.sub(lambda text: "#" if _QUOTED_NUMBER.fullmatch(text[0]) else "''", self.source)):
            found.append("A number in quotes is ordered as text, so '9' is above '10'. Write `double(price) > 10.0`")
        return found

    @cached_property
    def _wanted(self) -> Wanted:
        """The evaluator copies what it is given, so a loop's steps must not each be given the whole list."""
        paths = [
            [root, *map("".join, _FIELD.findall(rest)[:MAX_DEPTH])] for root, rest, *_ in _PATH.findall(self.source)
        ]
        return dict.fromkeys(self.variables) | (_tree(paths) or {})

    def evaluate(self, variables: dict[str, Any]) -> JsonValue:
        try:
            value = self.program.execute(_narrowed(variables, self._wanted))
            as_json: JsonValue = orjson.loads(orjson.dumps(value))
        except KeyError as error:
            raise AtlasError(f"`{self.source}` reads {error}, which is not there. Test for it with has().") from None
        except (ArithmeticError, LookupError, RuntimeError, TypeError, ValueError) as error:
            raise AtlasError(f"`{self.source}` cannot be computed: {error}") from None
        return as_json


def _tree(paths: list[list[str]]) -> Wanted | None:
    if not all(paths):
        return None
    return {name: _tree([path[1:] for path in paths if path[0] == name]) for name in {path[0] for path in paths}}


def _narrowed(value: Any, wanted: Wanted | None) -> Any:
    if wanted is None or not isinstance(value, dict):
        return value
    return {name: _narrowed(value[name], inner) for name, inner in wanted.items() if name in value}


@lru_cache(maxsize=10_000)
def compile_expression(source: str) -> Expression:
    import cel

    if len(source) > MAX_LENGTH or len(_LOOP.findall(source)) > MAX_LOOPS:
        raise AtlasError(f"An expression can have {MAX_LENGTH} characters and {MAX_LOOPS} loops. Split it into steps.")
    try:
        program = cel.compile(source)
    except ValueError as error:
        raise AtlasError(str(error).splitlines()[0]) from None
    named = frozenset(dotted or quoted for dotted, quoted in _STEP.findall(source)) - {""}
    return Expression(source, program, named, frozenset(program.variables()))


def source_of(value: JsonValue) -> str | None:
    """The CEL of an argument written `{"$": "…"}`."""
    source = value.get("$") if isinstance(value, dict) and len(value) == 1 else None
    return source if isinstance(source, str) else None


def sources_in(value: JsonValue) -> Iterator[str]:
    if (source := source_of(value)) is not None:
        yield source
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from sources_in(item)

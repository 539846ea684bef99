"""Applies small edits to a workflow's document. What they lead to is checked as any document is."""

from collections.abc import Sequence
from copy import deepcopy
from typing import Any, Literal

from pydantic import Field, JsonValue

from atlas.errors import AtlasError
from capabilities.contract import Schema
from capabilities.expressions import source_of

Json = dict[str, Any]


class Operation(Schema):
    op: Literal["add", "set", "remove"] = Field(description="What followed a removed step follows what that needed.")
    key: str = Field(
        default="",
        max_length=300,
        description="A step's, or LOOP/KEY. With none, `set` changes the name, description, inputs or result.",
    )
    fields: dict[str, JsonValue] = Field(
        default={}, description="The new step, or what changes. Objects merge, lists are replaced, and null removes."
    )
    before: list[str] = Field(default=[], max_length=100, description="For `add`: the steps that must now need it.")


def edited(document: Json, operations: Sequence[Operation]) -> Json:
    document = deepcopy(document)
    for place, operation in enumerate(operations, start=1):
        try:
            _apply(document, operation)
        except AtlasError as error:
            raise AtlasError(f"Operation {place}: {error}") from None
    return document


def _apply(document: Json, operation: Operation) -> None:
    if operation.fields.keys() & {"key", "steps"} and operation.op == "set":
        raise AtlasError("`set` cannot change `key` or `steps`. Add and remove steps one by one.")
    if not operation.key:
        if operation.op != "set":
            raise AtlasError(f"`{operation.op}` needs the step's `key`.")
        return _merge(document, operation.fields)
    *loops, key = operation.key.split("/")
    steps = document["steps"]
    for loop in loops:
        steps = _step(steps, loop).setdefault("steps", [])
    if operation.op == "add":
        return _add(steps, {**deepcopy(operation.fields), "key": key}, operation.before)
    return _merge(_step(steps, key), operation.fields) if operation.op == "set" else _remove(steps, key)


def _step(steps: Any, key: str) -> Json:
    known = {str(each.get("key")): each for each in steps if isinstance(each, dict)} if isinstance(steps, list) else {}
    if key not in known:
        raise AtlasError(f"There is no step “{key}”. There are: {', '.join(list(known)[:50]) or 'none'}.")
    return known[key]


def _needs(step: Json) -> list[str]:
    needs = step.get("needs", []) if isinstance(step, dict) else None
    if not (isinstance(needs, list) and all(isinstance(each, str) for each in needs)):
        raise AtlasError("A step is an object, and its `needs` is a list of keys.")
    return needs


def _merge(target: Json, changes: Json) -> None:
    """A computed value is one value, though it is written as an object."""
    for name, value in changes.items():
        present = target.get(name)
        if value is None:
            target.pop(name, None)
        elif isinstance(value, dict) and isinstance(present, dict) and not (source_of(value) or source_of(present)):
            _merge(present, value)
        else:
            target[name] = deepcopy(value)


def _add(steps: Any, step: Json, before: Sequence[str]) -> None:
    """It goes above those that need it, since a run's result is by default that of the last step."""
    if not isinstance(steps, list):
        raise AtlasError("A loop's `steps` is a list.")
    following = [_step(steps, key) for key in before]
    for other in following:
        other["needs"] = [*(need for need in _needs(other) if need not in _needs(step)), step["key"]]
    steps.insert(min(map(steps.index, following), default=len(steps)), step)


def _remove(steps: list[Json], key: str) -> None:
    steps.remove(removed := _step(steps, key))
    for other in steps:
        if exit := next((need for need in _needs(other) if need.startswith(f"{key}:")), None):
            raise AtlasError(f"“{other.get('key')}” runs only on “{exit}”. First remove it, or set its `needs`.")
        if key in _needs(other):
            other["needs"] = list(dict.fromkeys(need for need in (*_needs(other), *_needs(removed)) if need != key))

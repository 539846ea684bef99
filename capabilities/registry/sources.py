"""What a source of capabilities declares, and how sources are found."""

import importlib
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from pydantic import JsonValue

from capabilities.contract import Risk


class Activation(StrEnum):
    """What a request that does not name a playbook can do to it."""

    ON_REQUEST = "on_request"  # Nothing.
    SUGGESTED = "suggested"  # Have it offered.
    AUTOMATIC = "automatic"  # Start it, if the match is strong.


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    """A capability of any kind, as discovery knows it: its metadata, without its schemas."""

    id: str
    kind: str
    name: str
    description: str
    domain: str = ""
    version: int = 1
    risk: Risk = Risk.DESTRUCTIVE
    parameters: str = ""  # The names and descriptions of its inputs, which are searched too.
    phrases: Mapping[str, Sequence[str]] = field(default_factory=dict)  # How people ask for it, by language.
    commands: tuple[str, ...] = ()  # Further wordings that start it, and that search passes over.
    connection: str = ""  # The provider that it needs.
    needs_model: bool = False
    uses: tuple[str, ...] = ()  # The native capabilities that it calls, whose states bound its own.
    installed: bool = True
    offered: bool = False  # Whether a message can start it with no model.
    activation: Activation = Activation.AUTOMATIC


@dataclass(frozen=True, slots=True)
class Schemas:
    input: dict[str, Any]
    output: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Invocation:
    """A call of a native capability, which is all that the engine and the gate know."""

    capability: str
    input: dict[str, JsonValue]


@dataclass(frozen=True, kw_only=True)
class Source:
    """Declare one at the top level of a file in a field's `sources` folder, and discovery searches it.

    Its functions are called within a workspace, unless it is `shared`.
    """

    id: str
    entries: Callable[[], Iterable[Entry]]
    schemas: Callable[[Entry], Schemas]
    # Asked at every search, so it must be cheap. It changes whenever the entries do, and is None if there are none.
    revision: Callable[[], Hashable]
    shared: bool = False  # The same for every workspace.
    # What a call of one of its entries becomes, for `POST runs/` and for a model. Without it they can only be found.
    invoke: Callable[[Entry, Mapping[str, JsonValue]], Invocation] | None = None
    # For entries that a model reads and follows itself: the capability that it calls instead, with the entry's `id`.
    loader: str = ""
    # It has no entries of its own: each gives its `activation` and its `phrases` to another source's of that id.
    amends: bool = False


@cache
def sources() -> dict[str, Source]:
    found: dict[str, Source] = {}
    for package in settings.CAPABILITY_PACKAGES:
        root = Path(importlib.import_module(package).__path__[0])
        for file in sorted(root.glob("*/sources/[!_]*.py")):
            module = importlib.import_module(".".join([package, *file.relative_to(root).with_suffix("").parts]))
            for value in vars(module).values():
                if isinstance(value, Source) and found.setdefault(value.id, value) is not value:
                    raise ImproperlyConfigured(f"{module.__name__} declares the source “{value.id}” a second time.")
    return found

"""Reads all that a call of the loop starts from. It is on the path of every turn, so it is one statement."""

from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import orjson
from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

from runs.agent.models import Agent, Line
from runs.engine import database
from runs.engine.context import StepContext
from runs.memory.models import Memory
from runs.memory.revisions import memory_of

MAX_LINES = 300  # Beside what the person said.

Stored = TypeVar("Stored", bound=Model)

_LOAD = database.compiled(Path(__file__).with_suffix(".sql").read_text())


class Loaded(NamedTuple):
    memory: Memory
    agent: Agent | None  # None before its first turn.
    lines: list[Line]


def load(ctx: StepContext) -> Loaded:
    [(found,)] = database.execute(_LOAD, {"workspace": ctx.head.workspace_id, "run": ctx.head.id, "latest": MAX_LINES})
    memory, agent, lines = orjson.loads(found)
    return Loaded(
        _instance(Memory, memory) if memory else memory_of(ctx.member.workspace_id),
        _instance(Agent, agent) if agent else None,
        [_instance(Line, line) for line in lines],
    )


def _instance(model: type[Stored], row: dict[str, Any]) -> Stored:
    given = [field for field in model._meta.concrete_fields if field.attname in row]
    values = [field.to_python(row[field.attname]) for field in given]
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in given], values)

"""Chooses the few capabilities that a prompt offers, and `find_capabilities`, which finds more."""

from collections.abc import Iterable
from operator import itemgetter
from typing import Any

import orjson
from pydantic import Field

from capabilities.contract import Schema
from capabilities.llm.chat import Tool
from capabilities.registry.domains import listing_of
from capabilities.registry.installed import installed
from capabilities.registry.search import MAX_REQUEST, Found, Hit, discover, look_up
from capabilities.registry.states import State
from runs.agent.tools.tool import OwnTool, compact
from runs.agent.working import Work, Working
from runs.authoring.triggers import asks_to_build
from runs.engine.context import StepContext
from runs.playbooks.matching import is_named, may_be_offered

HITS = 5
MAX_TOOLS = 10
ALWAYS = "catalog.search"  # Nearly every request needs a look at the products.
GUIDE = "workflows.guide"  # Calling it brings the tools that write a workflow.
NEAR_ENOUGH = 0.5  # Of the best hit's score.
FIRST_CHARACTERS = 6500  # Of the schemas in a first prompt.
MAX_DESCRIPTION = 600
STORE = {"type": "string", "description": "The store's name, if there are several."}


def search(ctx: StepContext, request: str, *, has_files: bool = False) -> Found:
    found = discover(ctx.member, request, store=ctx.store, limit=3 * HITS)
    hits = [hit for hit in found.hits if is_for_models(hit) and may_be_offered(hit.entry, request)]
    near = [hit for hit in hits[:HITS] if hit.score >= NEAR_ENOUGH * hits[0].score]
    return Found([*(hit for hit in hits if has_files and hit not in near and _takes_a_file(hit)), *near], found.notice)


def _takes_a_file(hit: Hit) -> bool:
    return (native := installed().get(hit.entry.id)) is not None and "file" in native.input.model_fields


def is_for_models(hit: Hit) -> bool:
    return (native := installed().get(hit.entry.id)) is None or native.for_models


def first_tools(working: Working, found: Found, wanted: Iterable[str]) -> list[dict[str, Any]]:
    ctx, chosen, room = working.ctx, [], FIRST_CHARACTERS
    named = [look_up(ctx.member, each) for each in dict.fromkeys((ALWAYS, *wanted))]
    guide = [look_up(ctx.member, GUIDE)] if _is_about_a_workflow(working.brief.goal, found) else []
    hits = {hit.entry.id: hit for hit in (*named, *guide, *_with_companions(working, found.hits))}
    for tool in (_tool(ctx, hit) for hit in hits.values() if hit.state == State.ACTIVE and working.may_use(hit.entry)):
        if (size := sum(map(len, tool.values()))) <= room:
            chosen.append(tool)
            room -= size
    return chosen


def _is_about_a_workflow(request: str, found: Found) -> bool:
    """Search would give only the capabilities that its steps are to call."""
    named = (hit for hit in found.hits if hit.entry.kind == "workflow" and is_named(hit.entry, request))
    return asks_to_build(request[:MAX_REQUEST]) or any(named)


def _with_companions(working: Working, hits: Iterable[Hit]) -> list[Hit]:
    """Each is followed by those that its listing puts beside it, if they can be used."""
    every: dict[str, Hit] = {}
    for hit in hits:
        every.setdefault(hit.entry.id, hit)
        native = installed().get(hit.entry.id)
        for other in (each for each in (listing_of(native).beside if native else ()) if each not in every):
            found = look_up(working.ctx.member, other)
            if found.state == State.ACTIVE and working.may_use(found.entry):
                every[other] = found
    return list(every.values())


def offered(working: Working) -> list[Tool]:
    """In a fixed order, so that a provider's cache outlasts a turn. Rights are checked when one is called."""
    tools = sorted(working.agent.tools, key=itemgetter("name"))
    return [Tool(tool["name"], tool["description"], orjson.loads(tool["schema"])) for tool in tools]


def offer(working: Working, hits: Iterable[Hit]) -> None:
    known = {tool["name"]: tool for tool in working.agent.tools}
    latest = [known.pop(hit.entry.id, None) or _tool(working.ctx, hit) for hit in _with_companions(working, hits)]
    working.agent.tools = [*latest, *known.values()][:MAX_TOOLS]


def input_schema(hit: Hit) -> dict[str, Any]:
    """As a model calls it."""
    if not (loader := hit.source.loader):
        return hit.schemas.input
    fields = installed()[loader].input.model_json_schema()["properties"]
    return {"type": "object", "properties": {name: field for name, field in fields.items() if name != "id"}}


def _described(hit: Hit) -> str:
    entry = hit.entry
    if hit.source.loader:
        return f"Loads the {entry.kind} “{entry.name}”. {entry.description}"
    return f"Runs the workflow “{entry.name}”. {entry.description}" if entry.kind == "workflow" else entry.description


def _tool(ctx: StepContext, hit: Hit) -> dict[str, Any]:
    schema = compact(input_schema(hit))
    if ctx.store_id is None:
        schema["properties"] = {"store": STORE, **schema.get("properties", {})}
    as_text = orjson.dumps(schema).decode()  # jsonb would reorder its keys, and so defeat that cache.
    return {"name": hit.entry.id, "description": _described(hit)[:MAX_DESCRIPTION], "schema": as_text}


class Query(Schema):
    query: str = Field(min_length=1, max_length=500, description="What you need to do, in a few words.")


def find(working: Working, args: Query) -> Work:
    lines, usable = [], []
    for hit in search(working.ctx, args.query).hits:
        reason = hit.reason
        if not working.may_use(hit.entry):
            reason = "It is outside your brief."
        usable += [] if reason else [hit]
        lines.append(f"- {hit.entry.id}: {_described(hit)[:200]} {reason}".rstrip())
    offer(working, usable)
    return {
        "text": "\n".join(["The nearest, which may not fit. Those that you can use are now among your tools.", *lines])
        if lines
        else "None fits."
    }


FIND = OwnTool(
    "find_capabilities", "Searches all that Atlas can do, and adds what it finds to your tools.", Query, find
)

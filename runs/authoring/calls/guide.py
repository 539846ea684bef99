"""`workflows.guide`: the format, and the capabilities that fit, which no prompt holds until a model asks."""

from collections.abc import Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Annotated

from pydantic import Field

from capabilities.contract import Capability, Context, Done, Risk, Schema
from capabilities.registry.installed import installed
from capabilities.registry.search import Hit, discover
from runs.authoring.signatures import signature

EACH, SEARCHED = 2, 10
FORMAT = (Path(__file__).parents[1] / "prompts" / "format.md").read_text("utf-8").strip()


class Needs(Schema):
    needs: list[Annotated[str, Field(min_length=1, max_length=200)]] = Field(
        default=[], max_length=6, description="What each step must read or change, in a few words, or a tool's name."
    )


class Guide(Schema):
    format: str
    capabilities: list[str]


def guide(ctx: Context, args: Needs) -> Done:
    """Each need's best comes before any second best, since a prompt holds only the start of a result."""
    ranks = zip_longest(*(islice(_steps_for(ctx, need), EACH) for need in args.needs))
    hits = {hit.entry.id: hit for rank in ranks for hit in rank if hit}
    return Done(Guide(format=FORMAT, capabilities=list(map(_told, hits.values()))), verified=False)


def _steps_for(ctx: Context, need: str) -> Iterator[Hit]:
    for hit in discover(ctx.member, need, store=ctx.store, limit=SEARCHED).hits:
        if (native := installed().get(hit.entry.id)) and native.for_models and native.domain != GUIDE.domain:
            yield hit


def _told(hit: Hit) -> str:
    schemas = hit.schemas
    shapes = f"args {signature(schemas.input, hints=True)} gives {signature(schemas.output, hints=True)}"
    return f"{hit.entry.id}: {hit.entry.description} {hit.reason or shapes}"


GUIDE = Capability(
    id="workflows.guide",
    version=1,
    name="Workflow format",
    description="Gives the format of a workflow, and the capabilities that its steps can call. Call it before writing.",
    domain="authoring",
    risk=Risk.READ,
    input=Needs,
    output=Guide,
    call=guide,
)

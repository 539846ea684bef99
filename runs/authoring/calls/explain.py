"""`workflows.explain`"""

from typing import Any
from uuid import UUID

from pydantic import Field, JsonValue

from capabilities.contract import Capability, Context, Done, Risk, Schema
from runs.authoring import triggers
from runs.authoring.explaining import explanation_of
from runs.authoring.finding import find_workflow
from runs.authoring.showing import card_of, starts_of
from runs.workflows.versions import document_of


class Subject(Schema):
    workflow: str = Field(max_length=triggers.MAX_NAME, description="Its name or id.")
    show: bool = Field(default=True, description="False to read it without showing it to the merchant.")


class Explained(Schema):
    id: UUID
    version: int
    document: dict[str, JsonValue]
    text: str


def explain(ctx: Context, args: Subject) -> Done:
    version = find_workflow(args.workflow)
    document = document_of(version)
    heading = f"“{version.name}”, version {version.number}. {version.description}".rstrip()
    text = "\n\n".join([heading, "\n".join(explanation_of(document)), "\n".join(starts_of(ctx, version))])
    if args.show:
        ctx.reply(text, [card_of(ctx, version)])
    written = _unplaced(document.as_written())
    return Done(Explained(id=version.workflow_id, version=version.number, document=written, text=text))


def _unplaced(node: dict[str, Any]) -> dict[str, Any]:
    """Where a step lies on the canvas is of no use to a model."""
    inner = {"steps": list(map(_unplaced, node["steps"]))} if "steps" in node else {}
    return {name: value for name, value in node.items() if name != "position"} | inner


EXPLAIN = Capability(
    id="workflows.explain",
    version=1,
    name="Explain a workflow",
    description="Says in plain words what a saved workflow does and how it starts, and shows its graph.",
    domain="authoring",
    risk=Risk.READ,
    input=Subject,
    output=Explained,
    call=explain,
    trigger=triggers.EXPLAIN,
)

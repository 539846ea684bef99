"""Declares a capability that a type of node compiles to."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel, ConfigDict

from atlas.errors import AtlasError
from capabilities.contract import Answer, Capability, Context, Risk
from runs.engine.context import StepContext


class Values(BaseModel):
    """Whatever the workflow declares."""

    model_config = ConfigDict(extra="allow")


def in_a_workflow(ctx: Context) -> StepContext:
    assert isinstance(ctx, StepContext)
    if not (ctx.head.workflow_id or ctx.head.parent_id):
        raise AtlasError(f"“{ctx.step.capability}” works only as a node of a workflow.")
    return ctx


def for_a_node(id: str, call: Callable[[StepContext, Any], Answer], **declared: Any) -> Capability:
    usual: dict[str, Any] = {"version": 1, "domain": "workflows", "risk": Risk.READ, "for_models": False}
    return Capability(id=f"node.{id}", call=lambda ctx, args: call(in_a_workflow(ctx), args), **(usual | declared))

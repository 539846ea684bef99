"""The for-each node."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field, JsonValue

from capabilities.plans import MAX_CONCURRENCY, MAX_STEPS, Flow
from runs.workflows.nodes.capability import CapabilityNode
from runs.workflows.nodes.node import Budgeted, Computed, Flaw, Node, Retried, with_limits

if TYPE_CHECKING:
    from runs.workflows.nodes import AnyNode


class ForEachNode(Budgeted, Retried, Node):
    """Calls a capability, or runs a body of steps, for each `item` of a list, and gives the results in order."""

    NAME, CALLS = "For each", "node.for_each"

    type: Literal["for_each"]
    items: list[JsonValue] | Computed
    concurrency: int | None = Field(default=None, ge=1, le=MAX_CONCURRENCY, description="Items at once. Default: all.")
    capability: str | None = Field(default=None, max_length=100, json_schema_extra={"format": "capability"})
    args: dict[str, JsonValue] = Field(default={}, description="The capability's input. CEL reads `item` and `index`.")
    steps: "list[AnyNode]" = Field(default=[], max_length=MAX_STEPS, description="In place of a capability.")

    @property
    def arguments(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", include={"items", "concurrency"}, exclude_none=True)

    @property
    def body(self) -> Sequence[Node]:
        nodes = [CapabilityNode(key="call", capability=self.capability, args=self.args)] if self.capability else []
        return [with_limits(node, self) for node in self.steps or nodes]

    @property
    def limits(self) -> dict[str, Any]:
        return {"budget": self.budget}

    @property
    def flow(self) -> Flow:
        return {"catches": True} if self.optional else {}

    def flaws(self) -> Iterator[Flaw]:
        if bool(self.steps) == bool(self.capability) or (self.steps and self.args):
            yield "steps", "Give either `steps`, or a `capability` with its `args`."
        if isinstance(self.items, list) and len(self.items) * len(self.body) >= MAX_STEPS:
            yield "items", f"That is {len(self.items) * len(self.body):,} steps, and a run can have {MAX_STEPS:,}."

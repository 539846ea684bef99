"""The default type of node."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field, JsonValue

from capabilities.registry.installed import gated_ids
from runs.rollouts.inputs import ON_ONE, ROLLOUT
from runs.workflows.nodes.node import Budgeted, Flaw, Node, Retried

PLUMBING = "node."  # Begins the id of each capability that another type of node compiles to.


class CapabilityNode(Budgeted, Retried, Node):
    """Calls a capability. A write waits for its usual approval."""

    NAME, ARGUMENTS = "Capability", "args"

    type: Literal["capability"] = "capability"
    capability: str = Field(max_length=100, json_schema_extra={"format": "capability"})
    args: dict[str, JsonValue] = Field(default={}, description='Its input. A value written `{"$": CEL}` is computed.')

    @property
    def called(self) -> str:
        return self.capability

    @property
    def arguments(self) -> dict[str, JsonValue]:
        return self.args

    @property
    def exits(self) -> Sequence[str]:
        return ("rejected",) if self.capability in gated_ids() else ()

    def flaws(self) -> Iterator[Flaw]:
        if self.capability.startswith((PLUMBING, "agent.")):
            yield "capability", f"“{self.capability}” cannot be called as a step. Use the type of node that it serves."
        elif self.capability in (ROLLOUT, ON_ONE):
            yield "capability", "Work on several stores cannot be a step. Run the whole workflow on several stores."

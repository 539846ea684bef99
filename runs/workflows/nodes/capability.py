"""The default type of node."""

from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import Field, JsonValue

from capabilities.registry.domains import can_be_a_step
from capabilities.registry.installed import gated_ids
from runs.rollouts.inputs import ON_ONE, ROLLOUT
from runs.workflows.nodes.node import Budgeted, Flaw, Node, Retried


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
        if self.capability in (ROLLOUT, ON_ONE):
            yield "capability", "Work on several stores cannot be a step. Run the whole workflow on several stores."
        elif not can_be_a_step(self.capability):
            yield "capability", f"“{self.capability}” cannot be called as a step. It serves a type of node, or Atlas."

"""The agent node."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from runs.workflows.nodes.node import Budgeted, Computed, Flaw, Node, Reattempted, Text
from runs.workflows.resources import Resources


class AgentNode(Budgeted, Reattempted, Node):
    """Has a language model pursue a goal, as a run of its own. Its changes need their usual approvals."""

    NAME, CALLS = "Agent", "node.agent"

    type: Literal["agent"]
    goal: Text
    context: Text | None = Field(default=None, description="What else it needs to know.")
    deliverable: Text | None = Field(default=None, description="What it is to hand back.")
    specialist: str | None = Field(default=None, max_length=31, json_schema_extra={"format": "specialist"})
    capabilities: list[str] | None = Field(default=None, description="What it may change things with, as `catalog.*`.")
    files: list[str | Computed] | Computed | None = Field(default=None, description="The ids of files that it may use.")

    def lacks(self, resources: Resources) -> Iterator[Flaw]:
        yield from resources.model("goal")
        if self.specialist:
            yield from resources.specialist("specialist", self.specialist)

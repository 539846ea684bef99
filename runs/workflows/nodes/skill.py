"""The skill node."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from runs.workflows.nodes.node import Budgeted, Computed, Flaw, Node, Reattempted, Text
from runs.workflows.resources import Resources


class SkillNode(Budgeted, Reattempted, Node):
    """Has a language model follow a saved skill, as a run of its own."""

    NAME, CALLS = "Skill", "skills.run"

    type: Literal["skill"]
    skill: str = Field(max_length=64, description="Its name.", json_schema_extra={"format": "skill"})
    goal: Text = Field(description="What to use it for.")
    files: list[str | Computed] | Computed | None = Field(default=None, description="The ids of files that it may use.")

    def lacks(self, resources: Resources) -> Iterator[Flaw]:
        yield from resources.model("skill")
        yield from resources.skill("skill", self.skill)

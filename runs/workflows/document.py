"""A workflow as it is written, saved, drawn and exported."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import Field, JsonValue, StringConstraints

from capabilities.contract import Schema
from capabilities.expressions import sources_in
from capabilities.plans import MAX_CONCURRENCY, MAX_STEPS
from capabilities.registry.installed import installed
from runs.releases.contracts import Tests, WorkflowTest
from runs.workflows.fields import Fields
from runs.workflows.nodes import AnyNode
from runs.workflows.nodes.capability import CapabilityNode
from runs.workflows.nodes.node import Node, walk
from runs.workflows.nodes.workflow import WorkflowNode

FORMAT = 1
RESULT_KEY = "_result"


class WorkflowDocument(Schema):
    format: Literal[1] = 1
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
    description: str = Field(default="", max_length=1000, description="Search reads it.")
    inputs: Fields = Field(default=[], description="If there are none, it takes any input.")
    steps: list[AnyNode] = Field(min_length=1, max_length=MAX_STEPS)
    result: dict[str, JsonValue] | None = Field(default=None, description="Default: that of the last step.")
    concurrency: int = Field(default=MAX_CONCURRENCY, ge=1, le=MAX_CONCURRENCY, description="Steps called at once.")
    tests: Tests[WorkflowTest] = Field(default=[], description="They must pass before this version is promoted.")

    def as_written(self) -> dict[str, Any]:
        """Without what goes without saying."""
        return {"format": FORMAT} | self.model_dump(mode="json", exclude_defaults=True)

    def sources(self) -> Iterator[str]:
        yield from (source for _, node in walk(self.steps) for _, source in node.expressions())
        yield from sources_in(self.result)

    @cached_property
    def dependent(self) -> list[tuple[str, Node]]:
        """The nodes that need more than an installed capability."""
        return [
            each
            for each in walk(self.steps)
            if not isinstance(each[1], CapabilityNode) or each[1].called not in installed()
        ]

    @property
    def uses(self) -> list[str]:
        return list(dict.fromkeys(node.called for _, node in walk(self.steps)))

    @property
    def calls(self) -> list[UUID]:
        return list(dict.fromkeys(node.workflow for _, node in self.dependent if isinstance(node, WorkflowNode)))

"""The sub-workflow node."""

from typing import Any, Literal
from uuid import UUID

from pydantic import Field, JsonValue

from capabilities.plans import Flow
from runs.workflows.nodes.node import Budgeted, Node, Retried


class WorkflowNode(Budgeted, Retried, Node):
    """Runs another workflow within this run, and gives its result."""

    NAME, CALLS = "Sub-workflow", "node.workflow"

    type: Literal["workflow"]
    workflow: UUID = Field(json_schema_extra={"format": "workflow"})
    input: dict[str, JsonValue] = Field(default={}, description='A value written `{"$": CEL}` is computed.')

    @property
    def arguments(self) -> dict[str, JsonValue]:
        return self.model_dump(mode="json", include={"workflow", "input", *Retried.model_fields}, exclude_none=True)

    @property
    def limits(self) -> dict[str, Any]:
        return {"budget": self.budget}

    @property
    def flow(self) -> Flow:
        return {"catches": True} if self.optional else {}

"""`node.workflow`"""

from uuid import UUID

from pydantic import Field, JsonValue

from capabilities.contract import Done, Spawn
from capabilities.plans import Plan
from runs.engine.context import StepContext
from runs.workflows.compiling import compile_document
from runs.workflows.nodes.node import Retried, with_limits
from runs.workflows.plumbing import Values, for_a_node
from runs.workflows.preparing import plan_of, workflow_input
from runs.workflows.versions import document_of, numbered_version


class SubWorkflow(Retried):
    workflow: UUID
    input: dict[str, JsonValue] = {}
    versions: dict[str, int] = Field(default={}, description="Of each sub-workflow, as they were when the run began.")


def expand(ctx: StepContext, args: SubWorkflow) -> Done | Spawn:
    if ctx.resumed:
        return Done(Values.model_validate(ctx.resumed.results.get(str(ctx.resumed.state)) or {}))
    version = numbered_version(args.workflow, args.versions.get(str(args.workflow)))
    if args.attempts or args.timeout:
        document = document_of(version)
        steps = [with_limits(node, args) for node in document.steps]
        plan: Plan = compile_document(document.model_copy(update={"steps": steps}), args.versions)
    else:
        plan = plan_of(version, tuple(args.versions.items()))
    return Spawn(plan, workflow_input(version, ctx.member, args.input), state=plan.steps[-1].key)


WORKFLOW = for_a_node(
    "workflow",
    expand,
    name="Sub-workflow node",
    description="Expands a sub-workflow node within its run.",
    input=SubWorkflow,
    output=Values,
)

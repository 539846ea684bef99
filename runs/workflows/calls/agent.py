"""`node.agent`"""

from capabilities.contract import Done, Wait
from runs.agent.inputs import Brief, Conclusion
from runs.children import errands
from runs.engine.context import StepContext
from runs.workflows.nodes.node import Reattempted
from runs.workflows.plumbing import for_a_node


class AgentTask(Reattempted, Brief):
    pass


def work(ctx: StepContext, task: AgentTask) -> Done | Wait:
    return errands.delegate(ctx, task.model_dump(mode="json", exclude={"instruction", "attempts"}), task.attempts or 1)


AGENT = for_a_node(
    "agent",
    work,
    name="Agent node",
    description="Starts the mission of an agent node, and waits for it.",
    input=AgentTask,
    output=Conclusion,
)

"""`skills.run`: a skill as a step. An agent is a run of its own, so the step starts a child and waits for it."""

from pydantic import Field

from capabilities.contract import Capability, Context, Done, Risk, Wait
from runs.agent.inputs import Conclusion
from runs.children.errands import delegate
from runs.engine.context import StepContext
from runs.skills.missions import Task, brief_for
from runs.skills.saving import access_skill
from runs.workflows.nodes.node import Reattempted


class SkillTask(Reattempted, Task):
    skill: str = Field(max_length=64, description="Its name or id.")


def run(ctx: Context, args: SkillTask) -> Done | Wait:
    assert isinstance(ctx, StepContext)
    return delegate(ctx, brief_for(access_skill(args.skill), args), args.attempts or 1)


RUN = Capability(
    id="skills.run",
    version=1,
    name="Run a skill",
    description="Has a language model follow a saved skill, as a step of a workflow or on a schedule.",
    domain="skills",
    risk=Risk.READ,  # Each of its mission's calls passes the gate.
    input=SkillTask,
    output=Conclusion,
    call=run,
    title=lambda args: f"Run the skill “{args.skill}”",
    for_models=False,
)

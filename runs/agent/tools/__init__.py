"""The tools that a model always has. Any other is a capability that discovery found."""

from runs.agent.tools import delegating, finding, guiding, planning, reading, steering
from runs.agent.tools.tool import OwnTool

_SHARED = (finding.FIND, guiding.GUIDANCE, reading.READ)
AT_DESK = {tool.name: tool for tool in (*_SHARED, delegating.START_MISSION, steering.STEER_AT_DESK)}
ON_MISSION = {tool.name: tool for tool in (*_SHARED, planning.PLAN, planning.ASK, delegating.DELEGATE, steering.STEER)}


def own_tools(*, at_desk: bool) -> dict[str, OwnTool]:
    return AT_DESK if at_desk else ON_MISSION

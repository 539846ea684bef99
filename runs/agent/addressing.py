"""With a model configured, hands it the messages that are not plain commands."""

import re
from collections.abc import Callable

from django.db.models import QuerySet
from pydantic import JsonValue

from atlas.workspaces.models import Member
from capabilities.contract import Request
from capabilities.llm.choosing import has_model
from capabilities.registry.installed import find_capability
from runs.agent.inputs import ANSWER, MISSION
from runs.agent.team import team
from runs.memory.triggers import needs_no_model
from runs.models import Run
from runs.threads.routing import Start, Steer, route

_MENTION = re.compile(r"\s*@(\w+)[\s,:]+(\S.*)", re.DOTALL)


def is_for_a_model(member: Member, request: Request, runs: Callable[[], QuerySet[Run]], *, has_pins: bool) -> bool:
    """A command, “remember that…”, a file alone, and a file that a run has asked for need none."""
    if not (request.text.strip() or has_pins) or request.words.startswith("/") or not has_model(member.workspace_id):
        return False
    return not needs_no_model(request) and not (request.attachments and isinstance(route(request, runs()), Steer))


def to_the_agent(request: Request, pins: list[JsonValue]) -> Start:
    """A message that begins with a specialist's name is their mission."""
    given: dict[str, JsonValue] = {"files": list(map(str, request.attachments)), "time_zone": request.time_zone}
    given["pins"] = pins
    if mention := _MENTION.fullmatch(request.text):
        name, goal = mention.groups()
        if specialist := next((each.name for each in team() if each.name.lower() == name.lower()), None):
            return Start(find_capability(MISSION), given | {"goal": goal, "specialist": specialist}, mission=True)
    return Start(find_capability(ANSWER), given | {"goal": request.text}, mission=False)

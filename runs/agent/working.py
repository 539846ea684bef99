"""What the parts of the loop share during one call."""

from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypedDict
from uuid import UUID

from django.forms import model_to_dict

from atlas.errors import NotFoundError
from capabilities.contract import Risk
from capabilities.plans import StepSpec
from capabilities.registry.sources import Entry
from runs.agent.conversation import Conversation
from runs.agent.inputs import MISSION, Brief
from runs.agent.models import Agent
from runs.agent.team import find_specialist, matches
from runs.children.family import ancestors_of
from runs.engine.context import StepContext
from runs.memory.models import Memory
from runs.models import Run


class Work(TypedDict, total=False):
    """What became of a call: a text at once, or else where its result will come from."""

    text: str
    failed: bool
    invalid: bool
    acted: bool  # It started or steered a mission.
    watch: str  # A run that the desk started or corrected, which may yet fail for its arguments.
    step: str
    child: str
    question: str


@dataclass
class Working:
    ctx: StepContext
    brief: Brief
    agent: Agent
    conversation: Conversation
    memory: Memory  # As it stood when the conversation was loaded.
    at_desk: bool  # It answers a message, and hands anything long to a mission.
    steps: list[StepSpec] = field(default_factory=list)  # To be spawned by this call.
    told: list[UUID] = field(default_factory=list)  # The children of whose ends this call has told the model.

    def __post_init__(self) -> None:
        self._as_loaded = deepcopy(model_to_dict(self.agent))

    def save_agent(self) -> None:
        """Only what has changed, since its instructions and tools are long, and most turns change nothing."""
        if self.agent._state.adding:
            return self.agent.save(force_insert=True)
        changed = [name for name, value in model_to_dict(self.agent).items() if value != self._as_loaded[name]]
        return self.agent.save(update_fields=changed)

    @cached_property
    def lineage(self) -> list[Brief]:
        """The briefs of the missions above this one, and its own."""
        above = (
            Run.objects.filter(id__in=ancestors_of(self.ctx.run_id)).order_by("id") if self.ctx.head.parent_id else []
        )
        return [*(Brief.model_validate(run.input) for run in above if run.capability == MISSION), self.brief]

    @cached_property
    def _limits(self) -> list[list[str]]:
        given = [brief.capabilities for brief in self.lineage if brief.capabilities is not None]
        return given + [_capabilities_of(brief.specialist) for brief in self.lineage if brief.specialist]

    def may_use(self, entry: Entry) -> bool:
        return entry.risk == Risk.READ or self.may_change_with(entry.id)

    def may_change_with(self, capability_id: str) -> bool:
        """A child holds at most what each run above it does."""
        return all(matches(capability_id, patterns) for patterns in self._limits)


def _capabilities_of(specialist: str) -> list[str]:
    try:
        return find_specialist(specialist).capabilities
    except NotFoundError:
        return []


def short(run_id: UUID | str) -> str:
    """How a model names a run. Ids begin with their time, so it is their end that differs."""
    return str(run_id)[-6:]

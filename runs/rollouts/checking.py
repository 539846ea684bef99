"""Refuses, once and as a whole, a rollout that no store could carry out."""

from uuid import UUID

from atlas.errors import AtlasError, NotFoundError
from atlas.workspaces.access import require_role, visible_stores
from atlas.workspaces.models import Member
from capabilities.contract import Capability
from capabilities.registry.invoking import resolve
from runs.agent.inputs import MISSION
from runs.gate.policy import LEAST_ROLE
from runs.rollouts.inputs import Rollout, Work
from runs.starting import checked_input
from runs.workflows.preparing import runnable_plan, workflow_input
from runs.workflows.versions import starting_version

_FOR_PEOPLE = (MISSION, "skills.run")


def check_work(work: Work, member: Member) -> int | None:
    """Gives a workflow's version, which is the same for every store."""
    if work.workflow:
        version = starting_version(work.workflow)
        runnable_plan(version)
        workflow_input(version, member, work.input)
        return version.number
    capability, given = resolve(member, work.capability or "", work.input)
    if not _is_for_a_store(capability):
        raise AtlasError(f"“{capability.name}” is not work to repeat on each store.")
    require_role(member, LEAST_ROLE[capability.risk], to=f"use “{capability.name}”")
    checked_input(capability, member, given)
    return None


def _is_for_a_store(capability: Capability) -> bool:
    """An import is left out since it needs no approval, and would give every store the same products."""
    if capability.private or capability.personal or capability.id == "catalog.import":
        return False
    return capability.for_models or capability.id in _FOR_PEOPLE


def store_names(rollout: Rollout, member: Member) -> dict[UUID, str]:
    """Of those that are the member's."""
    return dict(visible_stores(member).filter(id__in=rollout.stores).values_list("id", "name"))


def check_stores(rollout: Rollout, member: Member) -> None:
    if missing := set(rollout.stores) - store_names(rollout, member).keys():
        raise NotFoundError(f"There is no store {min(missing)} in this workspace.")

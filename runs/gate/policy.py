"""May this person call this capability on this store, now?"""

from functools import lru_cache
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS

from atlas.errors import ForbiddenError
from atlas.workspaces.access import require_role
from atlas.workspaces.models import Member, Role
from capabilities.contract import Capability, Risk
from capabilities.registry.installed import installed
from runs.gate.database import query
from runs.releases.staged import staging

LEAST_ROLE = {
    Risk.READ: Role.VIEWER,
    Risk.SAFE_WRITE: Role.EDITOR,
    Risk.EXTERNAL_WRITE: Role.EDITOR,
    Risk.DESTRUCTIVE: Role.OWNER,
    Risk.SPENDS_MONEY: Role.OWNER,
}


_MEMBER_FIELDS = ("id", "workspace_id", "user_id", "role", "all_stores")


def authorise(capability: Capability, member: Member, store_id: str | UUID | None, *, rules: bool = True) -> None:
    _decide(capability, str(member.workspace_id), str(member.user_id), str(store_id) if store_id else None, rules)


def authorise_step(
    capability: Capability, workspace_id: str, actor_id: str, store_id: str | None, policy_epoch: int
) -> Member:
    """Called at the moment of each call. `policy_epoch` comes from the commit that claimed the step."""
    if capability.risk == Risk.READ:
        return _decide_read(capability.id, workspace_id, actor_id, store_id, policy_epoch)
    return _decide(capability, workspace_id, actor_id, store_id)


@lru_cache(maxsize=10_000)
def _decide_read(capability_id: str, workspace_id: str, actor_id: str, store_id: str | None, epoch: int) -> Member:
    """A refusal raises, and so is never cached. The epoch is in the key, so any change of rights misses."""
    return _decide(installed()[capability_id], workspace_id, actor_id, store_id)


def _decide(
    capability: Capability, workspace_id: str, actor_id: str, store_id: str | None, rules: bool = True
) -> Member:
    """A staging run answers to the staged rules instead, which `staging` applies."""
    asked = {"capability": capability.id, "workspace": workspace_id, "user": actor_id, "store": store_id}
    asked_about = {"writes": capability.risk != Risk.READ and rules and not staging(), "gated": capability.gated}
    if not (rows := query("rights", **asked, **asked_about)):
        raise ForbiddenError("The person who started this run is no longer a member. Retry it to take it over.")
    *values, is_active, store_is_in_scope, is_ruled_out = rows[0]
    fields = dict(zip(_MEMBER_FIELDS, values, strict=True))
    in_order = [fields[each.attname] for each in Member._meta.concrete_fields if each.attname in fields]
    member = Member.from_db(DEFAULT_DB_ALIAS, _MEMBER_FIELDS, in_order)
    if not is_active:
        raise ForbiddenError(f"“{capability.name}” is switched off on this server. Ask its operator.")
    require_role(member, LEAST_ROLE[capability.risk], to=f"use “{capability.name}”")
    if not store_is_in_scope:
        raise ForbiddenError("This run's store is no longer among yours. Ask an owner for access, then retry.")
    if is_ruled_out:
        raise switched_off(capability)
    return member


def switched_off(capability: Capability) -> ForbiddenError:
    return ForbiddenError(f"An owner has switched “{capability.name}” off. They can allow it under Settings, Rules.")

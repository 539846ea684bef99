"""What a playbook's level lets a request do. Call these within the workspace."""

from functools import lru_cache
from uuid import UUID

from atlas.workspaces.models import Member, Workspace
from capabilities.contract import Capability
from capabilities.plans import Plan
from capabilities.registry.index import index_of
from capabilities.registry.installed import installed
from capabilities.registry.native import native_entries
from capabilities.registry.phrasebook import Phrasebook, is_named_in
from capabilities.registry.sources import Activation, Entry
from runs.playbooks.entries import amendments


def is_named(entry: Entry, request: str) -> bool:
    """A built-in playbook also goes by its command, such as “audit”."""
    trigger = native.trigger if (native := installed().get(entry.id)) else None
    return is_named_in(request, entry.name) or bool(trigger and is_named_in(request.replace("/", " "), trigger.command))


def as_set(member: Member, entry: Entry) -> Entry:
    """With this workspace's level, which a built-in playbook lacks if it was looked up by its id."""
    return index_of(member.workspace_id).entries[entry.id] if entry.kind == "playbook" else entry


def may_be_offered(entry: Entry, request: str) -> bool:
    return entry.activation != Activation.ON_REQUEST or is_named(entry, request)


def is_held_back(member: Member, capability: Capability, request: str) -> bool:
    """Whether it is a playbook that this request, which its trigger has matched, may not start."""
    if not isinstance(capability.call, Plan):
        return False
    entry = as_set(member, native_entries()[capability.id])
    return entry.activation != Activation.AUTOMATIC and not is_named(entry, request)


def only_by_name(entry: Entry) -> str:
    return f"“{entry.name}” starts only when it is asked for by name."


def examples_of(workspace: Workspace) -> Phrasebook:
    """Those of the automatic playbooks. Every message asks, so this costs no query until a policy changes."""
    return _examples_of(workspace.id, workspace.policy_epoch)


@lru_cache(maxsize=1000)
def _examples_of(workspace_id: UUID, policy_epoch: int) -> Phrasebook:
    return Phrasebook(amendments())

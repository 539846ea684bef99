"""Reads and changes when playbooks start."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db import transaction

from atlas.errors import AtlasError, NotFoundError
from atlas.storable import check_storable
from atlas.workspaces.access import require_role
from atlas.workspaces.decisions import record
from atlas.workspaces.members import rights_changed
from atlas.workspaces.models import Member, Role
from capabilities.registry.index import index_of
from capabilities.registry.phrasebook import can_be_a_phrase
from capabilities.registry.sources import Activation, Entry
from runs.playbooks.entries import KINDS
from runs.playbooks.models import Playbook


@dataclass(frozen=True)
class Setting:
    entry: Entry
    phrases: list[str]


def settings_of(member: Member) -> list[Setting]:
    phrases = dict(Playbook.objects.values_list("entry", "phrases"))
    entries = (each for each in index_of(member.workspace_id).entries.values() if each.kind in KINDS)
    return [Setting(each, phrases.get(each.id, [])) for each in sorted(entries, key=lambda each: each.name.casefold())]


def access_setting(member: Member, playbook_id: str) -> Setting:
    entry = index_of(member.workspace_id).entries.get(playbook_id)
    if entry is None or entry.kind not in KINDS:
        raise NotFoundError(f"There is no playbook or workflow “{playbook_id[:100]}” in this workspace.")
    return Setting(entry, Playbook.objects.filter(entry=entry.id).values_list("phrases", flat=True).first() or [])


@transaction.atomic
def change_setting(
    playbook_id: str, *, by: Member, activation: str | None = None, phrases: Sequence[str] | None = None
) -> None:
    entry = access_setting(by, playbook_id).entry
    require_role(by, Role.EDITOR, to="change when a playbook starts")
    rights_changed(by.workspace_id)  # It ends the cached examples, and makes two changes take turns.
    unset = Playbook(workspace_id=by.workspace_id, entry=entry.id, activation=entry.activation, phrases=[])
    playbook = Playbook.objects.filter(entry=entry.id).first() or unset
    playbook.activation = Activation(activation or playbook.activation)
    playbook.phrases = playbook.phrases if phrases is None else _checked(phrases)
    playbook.save()
    record(by, "playbook.changed", entry.name, None, activation=playbook.activation)


def _checked(phrases: Sequence[str]) -> list[str]:
    check_storable(list(phrases), "An example")
    tidy = list(dict.fromkeys(" ".join(each.split()) for each in phrases))
    if short := next((each for each in tidy if not can_be_a_phrase(each)), None):
        raise AtlasError(f"“{short}” is too short to tell one request from another. Give two telling words or more.")
    return tidy

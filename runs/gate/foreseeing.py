"""What the gate would say of many capabilities at once. Discovery shows it; only `policy` decides."""

from functools import cached_property

from atlas.workspaces.access import has_role
from atlas.workspaces.models import Member, Store
from capabilities.contract import Risk
from capabilities.registry.installed import gated_ids
from capabilities.registry.models import CapabilityRecord
from capabilities.registry.sources import Entry
from runs.gate.models import Level
from runs.gate.policy import LEAST_ROLE
from runs.gate.rules import rules_for


class Rights:
    def __init__(self, member: Member, store: Store | None) -> None:
        self._member, self._store = member, store

    def against_role(self, entry: Entry) -> str:
        if has_role(self._member, least := LEAST_ROLE[entry.risk]):
            return ""
        return f"The {self._member.role} role cannot use it. Ask an owner for the {least} role."

    def switched_off(self, entry: Entry) -> str:
        if entry.id in self._off_on_the_server:
            return f"“{entry.name}” is switched off on this server. Ask its operator."
        if entry.risk != Risk.READ:
            for_all = self._levels.get("") if entry.id in gated_ids() else None
            if self._levels.get(entry.id, for_all) == Level.OFF:
                return f"An owner has switched “{entry.name}” off. They can allow it under Settings, Rules."
        return ""

    @cached_property
    def _off_on_the_server(self) -> set[str]:
        return set(CapabilityRecord.objects.filter(active=False).values_list("id", flat=True))

    @cached_property
    def _levels(self) -> dict[str, str]:
        rules = rules_for(self._store.id if self._store else None)
        return {capability: rule.level for capability, rule in rules.items()}

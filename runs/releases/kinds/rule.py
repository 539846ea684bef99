"""The gate's rules. One is known by its capability and its store."""

from dataclasses import replace
from uuid import UUID

from django.db.models import Q

from atlas.errors import AtlasError
from atlas.workspaces.models import Member, Role
from capabilities.registry.installed import find_capability
from runs.gate.models import Level, Rule
from runs.gate.rules import delete_rule, rule_from, save_rule
from runs.releases.contracts import RuleTest
from runs.releases.kinds.kind import Settings, SettingsKind
from runs.starting import Origin, start_capability

_LIMITS = ("max_rows", "max_percent", "max_amount")


class RuleKind(SettingsKind[RuleTest]):
    TEST = RuleTest

    def start(self, test: RuleTest, number: int, origin: Origin) -> UUID:
        if not (named := test.capability or self.release.key):
            raise AtlasError("The rule covers every change, so its test must name a `capability`.")
        origin = replace(origin, store=origin.store or self.release.store)
        return start_capability(find_capability(named), test.input, origin)

    def enact(self, number: int, by: Member) -> None:
        present = Rule.objects.filter(Q(store=self.release.store_id), capability=self.release.key).first()
        if (settings := self.version(number).settings) is not None:
            rule = rule_from(self.release, settings)
            if present:
                rule.id, rule._state.adding = present.id, False
            save_rule(rule, by=by)
        elif present:
            delete_rule(present, by=by)

    def is_as_strict(self, new: Settings, old: Settings) -> bool:
        after, before = rule_from(self.release, new), rule_from(self.release, old)
        if Level.OFF in (after.level, before.level):
            return after.level == Level.OFF
        limits = [(getattr(after, name), getattr(before, name)) for name in _LIMITS]
        is_within = all(was is None or (now is not None and now <= was) for now, was in limits)
        return (
            (after.level == Level.ASK or (before.level == Level.AUTO and is_within))
            and (after.approver_role == Role.OWNER or before.approver_role != Role.OWNER)
            and after.second_person >= before.second_person
            and after.expiry_hours <= before.expiry_hours
        )

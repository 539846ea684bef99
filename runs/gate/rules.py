"""What an owner's rules ask of one change set, as they stand now."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import timedelta
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db.models import Q

from atlas.errors import AtlasError
from atlas.workspaces.access import has_role, visible_stores
from atlas.workspaces.decisions import record
from atlas.workspaces.members import rights_changed
from atlas.workspaces.models import Member, Role
from capabilities.contract import Capability, Risk
from capabilities.plans import Plan
from capabilities.registry.installed import find_capability, installed
from runs.gate.models import Approval, Level, Rule, StoredChangeSet
from runs.gate.policy import LEAST_ROLE
from runs.gate.summaries import Summary
from runs.releases.models import Release, ReleaseKind
from runs.releases.staged import staged_versions

SETTINGS = ("level", "max_rows", "max_percent", "max_amount", "approver_role", "second_person", "expiry_hours")


@dataclass(frozen=True)
class Terms:
    automatic: bool
    exceeded: str  # Why it is not automatic, though a rule says `auto`.
    role: Role
    second_person: bool
    expiry: timedelta
    store_id: UUID | None

    def objection_to(self, member: Member, approval: Approval) -> str:
        """Why this person cannot approve, or blank."""
        if not has_role(member, self.role):
            return f"Only an {self.role} can decide this, and {member.user} is not one."
        if self.store_id and not member.all_stores and not visible_stores(member).filter(id=self.store_id).exists():
            return f"Its store is not among those of {member.user}."
        if self.second_person and member.user_id in approval.authors:
            return f"A rule needs a second person to approve this, since {member.user} had a hand in it."
        return ""


def rules_for(store_id: UUID | str | None) -> dict[str, Rule]:
    """By capability. One for the store replaces one for all stores. A staging run gets the staged ones."""
    rules = {(rule.capability, rule.store_id): rule for rule in Rule.objects.filter(Q(store=None) | Q(store=store_id))}
    for version in staged_versions(ReleaseKind.RULE):
        scope = version.release.key, version.release.store_id
        rules.pop(scope, None)
        if version.settings is not None and str(scope[1]) in (str(store_id), str(None)):
            rules[scope] = rule_from(version.release, version.settings)
    return {rule.capability: rule for rule in sorted(rules.values(), key=lambda rule: rule.store_id is not None)}


def closest_rule(capability_id: str, store_id: UUID | str | None) -> Rule:
    """One for the capability comes before one for all."""
    rules = rules_for(store_id)
    return rules.get(capability_id) or rules.get("") or Rule()


def is_ruled_out(capability: Capability, store_id: str | None) -> bool:
    """As `rights.sql` decides it for a real run."""
    rule = closest_rule(capability.id, store_id)
    return capability.risk != Risk.READ and rule.level == Level.OFF and (capability.gated or bool(rule.capability))


def terms_of(change_set: StoredChangeSet) -> Terms:
    """An undo also answers to the rules of what it reverses."""
    named = [change_set.capability, *change_set.undoes]
    own, *_ = rules = [closest_rule(capability_id, change_set.store_id) for capability_id in named]
    risks = [installed()[each].risk if each in installed() else Risk.DESTRUCTIVE for each in named]
    roles = {*(Role(rule.approver_role) for rule in rules), *(LEAST_ROLE[risk] for risk in risks)}
    exceeded = _exceeded(own, Summary.model_validate(change_set.summary)) if own.level == Level.AUTO else ""
    guarded = any(rule.second_person or rule.approver_role == Role.OWNER for rule in rules[1:])
    return Terms(
        automatic=own.level == Level.AUTO and not exceeded and not guarded,
        exceeded=exceeded,
        role=Role.OWNER if Role.OWNER in roles else Role.EDITOR,
        second_person=any(rule.second_person for rule in rules),
        expiry=timedelta(hours=min(rule.expiry_hours for rule in rules)),
        store_id=change_set.store_id,
    )


def _exceeded(rule: Rule, summary: Summary) -> str:
    if summary.rows > rule.max_rows:
        return f"It has {summary.rows:,} changes, and the rule allows {rule.max_rows:,} without asking."
    if rule.max_percent is not None and summary.largest_percent > rule.max_percent:
        return f"It moves a number by more than the {rule.max_percent.normalize():f}% that the rule allows."
    if rule.max_amount is not None and summary.money and abs(summary.money.amount) > rule.max_amount:
        return f"More money is at stake than the {rule.max_amount:,} that the rule allows."
    return "Some of its rows are flagged." if summary.flags else ""


def check_rule(rule: Rule) -> None:
    if not rule.capability:
        if rule.level == Level.AUTO:
            raise AtlasError("Name the capability that may act without asking. No rule allows that for all of them.")
        return
    capability = find_capability(rule.capability)
    if capability.risk == Risk.READ or isinstance(capability.call, Plan):
        raise AtlasError(f"“{capability.name}” changes nothing itself, so no rule applies to it.")
    if not capability.gated and rule.level != Level.OFF:
        raise AtlasError(f"“{capability.name}” never needs an approval. A rule can only switch it off.")


def save_rule(rule: Rule, *, by: Member) -> None:
    """Only its release calls this and `delete_rule`, under a lock."""
    check_rule(rule)
    rights_changed(by.workspace_id)
    rule.save()
    record(by, "rule.saved", str(rule), rule.store_id, **settings_of(rule))


def delete_rule(rule: Rule, *, by: Member) -> None:
    rights_changed(by.workspace_id)
    record(by, "rule.deleted", str(rule), rule.store_id)
    rule.delete()


def settings_of(rule: Rule) -> dict[str, Any]:
    values = {name: getattr(rule, name) for name in SETTINGS}
    return {name: value if isinstance(value, int | None) else str(value) for name, value in values.items()}


def rule_from(release: Release, settings: Mapping[str, Any]) -> Rule:
    amounts = {name: Decimal(settings[name]) for name in ("max_percent", "max_amount") if settings[name] is not None}
    scope = {"workspace_id": release.workspace_id, "capability": release.key, "store_id": release.store_id}
    return Rule(**scope, **{**settings, **amounts})

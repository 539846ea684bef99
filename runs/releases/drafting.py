"""Saves versions of a rule or a specialist: as a draft, or straight into production."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max

from atlas.errors import ConflictError
from atlas.workspaces.access import require_role
from atlas.workspaces.models import Member
from capabilities.registry.installed import installed
from runs.gate.models import Rule
from runs.releases import moving
from runs.releases.kinds import kind_of
from runs.releases.kinds.kind import Settings, SettingsKind
from runs.releases.models import Release, ReleaseKind


def release_of_rule(rule: Rule, by: Member) -> Release:
    capability = installed().get(rule.capability)
    name = capability.name if capability else rule.capability or "Every change"
    return _locked(by, ReleaseKind.RULE, rule.capability, rule.store_id, name)


def release_of_specialist(name: str, by: Member) -> Release:
    return _locked(by, ReleaseKind.SPECIALIST, name.lower(), None, name)


def _locked(by: Member, kind: ReleaseKind, key: str, store_id: UUID | None, name: str) -> Release:
    require_role(by, SettingsKind.ROLE, to=f"change {'rules' if kind == ReleaseKind.RULE else 'the team'}")
    releases = Release.objects.select_for_update(of=("self",), no_key=True)
    which = {"workspace_id": by.workspace_id, "kind": kind, "key": key, "store_id": store_id}
    return releases.get_or_create(defaults={"name": name}, **which)[0]


@transaction.atomic
def save_draft(release: Release, settings: Settings | None, tests: list[Any] | None, *, by: Member) -> None:
    """With no `tests`, it keeps those of the draft before."""
    number = (release.versions.aggregate(last=Max("number"))["last"] or 0) + 1
    tests = _kind(release).version(release.draft).tests if tests is None else tests
    release.versions.create(
        workspace_id=by.workspace_id, number=number, settings=settings, tests=tests, author_id=by.user_id
    )
    release.draft = number
    release.save(update_fields=["draft"])


@transaction.atomic
def change_now(release: Release, settings: Settings | None, *, by: Member) -> None:
    """It replaces any draft, so that promoting an older idea cannot undo an emergency's change."""
    kind = _kind(release)
    present = kind.version(release.production)
    if present.tests and not (settings and present.settings and kind.is_as_strict(settings, present.settings)):
        raise ConflictError(
            f"“{release}” has contract tests, so only a change that makes it stricter takes effect at once. "
            "Save this as a draft, and promote it."
        )
    save_draft(release, settings, present.tests, by=by)
    release.staging = None
    moving.enact(release, release.draft, by=by)


def _kind(release: Release) -> SettingsKind[Any]:
    kind = kind_of(release)
    assert isinstance(kind, SettingsKind)
    return kind

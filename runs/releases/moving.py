"""Moves a version between stages. Call each function in a transaction, on a release that is locked."""

from uuid import UUID

from django.db.models import Q, QuerySet
from pydantic import JsonValue

from atlas.errors import ConflictError, NotFoundError
from atlas.ids import new_id
from atlas.workspaces.access import in_store_scope, require_role
from atlas.workspaces.decisions import record
from atlas.workspaces.models import Member
from capabilities.registry.installed import find_capability
from runs.releases.kinds import kind_of
from runs.releases.models import Release, Trial
from runs.starting import Origin, start_capability

TRIAL = "releases.trial"


def visible_releases(member: Member) -> QuerySet[Release]:
    return Release.objects.filter(in_store_scope(member), Q(workflow=None) | Q(workflow__archived_at=None))


def access_release(member: Member, release_id: UUID, *, to_move: bool = False) -> Release:
    """`to_move` locks it, for a member who has the role."""
    releases = visible_releases(member).filter(id=release_id)
    if (release := (releases.select_for_update(of=("self",), no_key=True) if to_move else releases).first()) is None:
        raise NotFoundError(f"There is no workflow, rule or specialist {release_id} in this workspace.")
    if to_move:
        require_role(member, kind_of(release).ROLE, to=f"release a {release.kind}")
    return release


def stage(release: Release, number: int, *, by: Member) -> None:
    kind_of(release).tests(number)
    if (wanted := None if number == release.production else number) != release.staging:
        release.staging = wanted
        release.save(update_fields=["staging"])
        _record(release, by, "staged", version=number)


def promote(release: Release, number: int, *, by: Member) -> None:
    """At once if the version has no tests, and otherwise when they have passed."""
    if number == release.production:
        raise ConflictError(f"Version {number} of “{release}” is in production already.")
    kind_of(release).check_fits(number, by)
    if not kind_of(release).tests(number):
        return put_in_production(release, number, by=by, tests=0)
    stage(release, number, by=by)
    return start_trial(release, number, by=by, promotes=True)


def start_trial(release: Release, number: int, *, by: Member, promotes: bool = False) -> None:
    if not kind_of(release).tests(number):
        raise ConflictError(f"Version {number} of “{release}” has no tests.")
    trial = release.trials.create(
        id=new_id(), workspace_id=by.workspace_id, version=number, promotes=promotes, moves=release.moves
    )
    title = f"{'Promote' if promotes else 'Test'} “{release}”, version {number}"
    start_capability(find_capability(TRIAL), {"title": title}, Origin(member=by), run_id=trial.id)


def is_overtaken(trial: Trial, release: Release) -> bool:
    return release.moves != trial.moves or release.staging != trial.version


def put_in_production(release: Release, number: int, *, by: Member, **details: JsonValue) -> None:
    _record(release, by, "promoted", version=number, replaces=release.production, **details)
    enact(release, number, by=by)


def enact(release: Release, number: int, *, by: Member) -> None:
    release.earlier.append(release.production)
    _switch(release, number, by)


def roll_back(release: Release, leaving: int, *, by: Member) -> None:
    """It runs no tests, since that version has been in production."""
    if leaving != release.production:
        raise ConflictError(f"“{release}” is at version {release.production} in production, and not {leaving}.")
    if not release.earlier:
        raise ConflictError(f"“{release}” has no earlier version in production to go back to.")
    number = release.earlier.pop()
    _record(release, by, "rolled_back", version=number, replaces=leaving)
    _switch(release, number, by)


def discard(release: Release) -> None:
    if release.workflow_id:
        raise ConflictError("A workflow's draft is its latest version. Save an earlier one again to go back to it.")
    release.draft, release.staging = release.production, None
    release.save(update_fields=["draft", "staging"])


def _switch(release: Release, number: int, by: Member) -> None:
    kind_of(release).enact(number, by)
    release.production, release.moves = number, release.moves + 1
    if release.staging is not None and release.staging <= number:
        release.staging = None
    release.save()


def _record(release: Release, by: Member, action: str, **details: JsonValue) -> None:
    record(by, f"{release.kind}.{action}", release.name, release.store_id, **details)

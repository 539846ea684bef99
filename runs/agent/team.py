"""The specialists of a workspace: the built-in ones, as it has edited them, and its own."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from atlas.errors import ConflictError, NotFoundError
from atlas.workspaces.decisions import record
from atlas.workspaces.members import rights_changed
from atlas.workspaces.models import Member
from runs.agent.models import Specialist
from runs.releases.models import ReleaseKind
from runs.releases.staged import staged_versions

MAX_TEAM = 30


@cache
def built_in() -> list[dict[str, Any]]:
    listed: list[dict[str, Any]] = yaml.safe_load(Path(__file__).with_name("team.yaml").read_bytes())
    return listed


def team() -> list[Specialist]:
    """A staging run gets the staged ones."""
    staged = {each.release.key: each.settings for each in staged_versions(ReleaseKind.SPECIALIST)}
    everyone = [
        *(Specialist(**fields) for fields in built_in()),
        *(each for each in Specialist.objects.order_by("id") if each.name.lower() not in staged),
        *(Specialist(**fields) for fields in staged.values() if fields),
    ]
    return list({each.name.lower(): each for each in everyone}.values())


def find_specialist(name: str) -> Specialist:
    everyone = {each.name.lower(): each for each in team()}
    if (found := everyone.get(name.removeprefix("@").lower())) is None:
        raise NotFoundError(f"The team has no {name}. It has {', '.join(each.name for each in everyone.values())}.")
    return found


def check_room_for(name: str) -> None:
    if name.lower() == "atlas" or Specialist.objects.exclude(name__iexact=name).count() >= MAX_TEAM:
        raise ConflictError(f"A team can have {MAX_TEAM} specialists of its own, and none is called Atlas.")


def set_specialist(name: str, fields: dict[str, Any] | None, *, by: Member) -> None:
    """Replaces or deletes the workspace's own. Only its release calls this, in a transaction."""
    rights_changed(by.workspace_id)  # It also keeps two owners from taking the last place.
    Specialist.objects.filter(name__iexact=name).delete()
    if fields is None:
        return record(by, "specialist.deleted", name)
    check_room_for(name)
    Specialist.objects.create(workspace_id=by.workspace_id, **fields)
    return record(by, "specialist.saved", fields["name"], capabilities=fields["capabilities"])


def matches(capability_id: str, patterns: list[str]) -> bool:
    return any(fnmatchcase(capability_id, pattern) for pattern in patterns)

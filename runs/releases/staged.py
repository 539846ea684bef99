"""Tells whatever runs within a call that this is a staging run, and what it sees in place of production."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from uuid import UUID

from django.db.models import F, Q

from runs.children.family import ancestors_of
from runs.releases.models import ReleaseKind, SettingsVersion, TrialTest


class Staging:
    def __init__(self, run_id: UUID) -> None:
        self._run_id = run_id

    @cached_property
    def test(self) -> TrialTest | None:
        """The contract test that this run, or one above it, carries out."""
        lineage = [self._run_id, *ancestors_of(self._run_id)]
        return TrialTest.objects.filter(run__in=lineage).select_related("trial").first()

    def versions(self, kind: ReleaseKind) -> list[SettingsVersion]:
        """A test keeps the version that it tests, whatever is staged meanwhile."""
        wanted = Q(number=F("release__staging"))
        if self.test:
            tested = Q(release=self.test.trial.release_id)
            wanted = (wanted & ~tested) | (tested & Q(number=self.test.trial.version))
        return list(SettingsVersion.objects.filter(wanted, release__kind=kind).select_related("release").order_by("id"))


_staging: ContextVar[Staging | None] = ContextVar("staging", default=None)


def staging() -> Staging | None:
    return _staging.get()


def staged_versions(kind: ReleaseKind) -> list[SettingsVersion]:
    """None, outside a staging run."""
    return present.versions(kind) if (present := staging()) else []


@contextmanager
def in_staging(run_id: UUID) -> Iterator[None]:
    token = _staging.set(Staging(run_id))
    try:
        yield
    finally:
        _staging.reset(token)

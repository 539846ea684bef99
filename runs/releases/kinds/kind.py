"""What stages need to know of a kind of thing."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, ClassVar, Generic
from uuid import UUID

from atlas.errors import NotFoundError
from atlas.workspaces.models import Member, Role
from runs.releases.contracts import Test
from runs.releases.models import Release, SettingsVersion
from runs.starting import Origin

Settings = dict[str, Any]


class Kind(ABC, Generic[Test]):
    ROLE: ClassVar[Role]  # The least that may stage, test, promote and roll back.

    def __init__(self, release: Release) -> None:
        self.release = release

    @abstractmethod
    def tests(self, number: int) -> Sequence[Test]:
        """Raises if there is no such version."""

    @abstractmethod
    def start(self, test: Test, number: int, origin: Origin) -> UUID: ...

    def check_fits(self, number: int, by: Member) -> None:
        """Raises, before any test is run, if it could not be promoted. A rollback is never held up by this."""

    @abstractmethod
    def enact(self, number: int, by: Member) -> None:
        """The version is going to production, in this transaction. Raises if it cannot."""


class SettingsKind(Kind[Test]):
    """A rule or a specialist. Its own table holds what is in production."""

    ROLE = Role.OWNER
    TEST: type[Test]

    def version(self, number: int) -> SettingsVersion:
        if number == 0:
            return SettingsVersion(release=self.release, number=0)
        if (version := self.release.versions.filter(number=number).first()) is None:
            raise NotFoundError(f"“{self.release}” has no version {number}.")
        return version

    def tests(self, number: int) -> Sequence[Test]:
        return [self.TEST.model_validate(each) for each in self.version(number).tests]

    @abstractmethod
    def is_as_strict(self, new: Settings, old: Settings) -> bool:
        """Whether it allows nothing that the old one did not."""

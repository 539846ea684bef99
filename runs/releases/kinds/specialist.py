"""The team's specialists. One is known by its name."""

from uuid import UUID

from atlas.workspaces.models import Member
from capabilities.registry.installed import find_capability
from runs.agent.inputs import MISSION
from runs.agent.team import set_specialist
from runs.releases.contracts import SpecialistTest
from runs.releases.kinds.kind import Settings, SettingsKind
from runs.starting import Origin, start_capability


class SpecialistKind(SettingsKind[SpecialistTest]):
    TEST = SpecialistTest

    def start(self, test: SpecialistTest, number: int, origin: Origin) -> UUID:
        return start_capability(find_capability(MISSION), {"goal": test.goal, "specialist": self.release.name}, origin)

    def enact(self, number: int, by: Member) -> None:
        set_specialist(self.release.name, self.version(number).settings, by=by)

    def is_as_strict(self, new: Settings, old: Settings) -> bool:
        return {*new["capabilities"]} <= {*old["capabilities"]} and new | {"capabilities": old["capabilities"]} == old

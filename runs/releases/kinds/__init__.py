"""One file for each kind of thing that has stages."""

from typing import Any

from runs.releases.kinds.kind import Kind
from runs.releases.kinds.rule import RuleKind
from runs.releases.kinds.specialist import SpecialistKind
from runs.releases.kinds.workflow import WorkflowKind
from runs.releases.models import Release, ReleaseKind

KINDS: dict[str, type[Kind[Any]]] = {
    ReleaseKind.WORKFLOW: WorkflowKind,
    ReleaseKind.RULE: RuleKind,
    ReleaseKind.SPECIALIST: SpecialistKind,
}


def kind_of(release: Release) -> Kind[Any]:
    return KINDS[release.kind](release)

"""How a trial went, as a member may see it."""

from typing import Any, Literal
from uuid import UUID

from pydantic import BaseModel

from atlas.workspaces.models import Member
from runs.access import visible_runs
from runs.models import Run
from runs.releases.judging import differences
from runs.releases.models import Trial, TrialTest


class TestOutcome(BaseModel):
    name: str
    run: UUID | None
    passed: bool | None
    differences: list[str]


class TrialView(BaseModel):
    run: UUID
    version: int
    promotes: bool
    state: Literal["testing", "passed", "promoted", "failed"]
    error: str
    tests: list[TestOutcome]


def view_of(trial: Trial, member: Member) -> TrialView:
    run = Run.objects.only("state", "error", "ended_at").get(id=trial.id)
    state: Any = "testing" if run.ended_at is None else "passed" if run.state == "completed" else "failed"
    return TrialView(
        run=trial.id,
        version=trial.version,
        promotes=trial.promotes,
        state="promoted" if trial.promoted else state,
        error="It was cancelled." if run.state == "cancelled" else run.error,
        tests=[_outcome(test, member) for test in trial.tests.select_related("run").order_by("id")],
    )


def _outcome(test: TrialTest, member: Member) -> TestOutcome:
    """What differed is worked out on each reading, so that it keeps nothing which the run has had erased."""
    is_hidden = test.run_id is not None and not visible_runs(member).filter(id=test.run_id).exists()
    said = []
    if test.passed is False:
        said = ["You cannot see its run."] if is_hidden else differences(test) or ["Its run has been retried since."]
    return TestOutcome(name=test.name, run=None if is_hidden else test.run_id, passed=test.passed, differences=said)

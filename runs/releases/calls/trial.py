"""`releases.trial`: starts a staging run for each contract test, judges them, and promotes if that was asked."""

from uuid import UUID

from django.db import transaction
from pydantic import Field

from atlas.errors import AtlasError, ConflictError, NotFoundError
from atlas.workspaces.access import find_store, require_role
from atlas.workspaces.models import Member, Store
from capabilities.catalog.sample import untouched_sample_store
from capabilities.contract import AGAIN, Capability, Context, Done, Risk, Schema, Wait
from runs.children.family import still_working
from runs.engine.context import StepContext
from runs.engine.endings import BlockedError
from runs.engine.states import StepState
from runs.releases import moving
from runs.releases.contracts import SAMPLE, ContractTest
from runs.releases.judging import differences
from runs.releases.kinds import kind_of
from runs.releases.models import Trial, TrialTest
from runs.starting import Origin


class TrialInput(Schema):
    title: str = Field(max_length=300)


class Tried(Schema):
    tests: int
    promoted: bool


def conduct(ctx: Context, _: TrialInput) -> Done | Wait:
    assert isinstance(ctx, StepContext)
    if (trial := Trial.objects.filter(id=ctx.run_id).select_related("release").first()) is None:
        raise AtlasError("Start contract tests with POST releases/{id}/test/ or releases/{id}/promote/.")
    require_role(ctx.member, kind_of(trial.release).ROLE, to=f"release a {trial.release.kind}")
    if not trial.tests.exists():
        return _start(ctx, trial)
    if trial.passed is None:
        return _judge(ctx, trial)
    if failed := list(trial.tests.filter(passed=False).order_by("id").values_list("name", flat=True)):
        names = ", ".join(f"“{name}”" for name in failed)
        raise AtlasError(f"{len(failed)} of {trial.tests.count()} tests failed: {names}. Production is as it was.")
    if trial.promotes and not trial.promoted:
        _promote(ctx, trial)
    return Done(Tried(tests=trial.tests.count(), promoted=trial.promoted))


def _start(ctx: StepContext, trial: Trial) -> Wait:
    ctx.begin_commands()
    for test in kind_of(trial.release).tests(trial.version):
        written = test.model_dump(mode="json", include={"name", "answers", "expect"})
        row = TrialTest(workspace_id=trial.workspace_id, trial=trial, **written)
        try:
            with transaction.atomic():
                row.run_id = _start_one(ctx, trial, test)
        except AtlasError as error:
            row.refusal = str(error)
        row.save()
    return AGAIN


def _start_one(ctx: StepContext, trial: Trial, test: ContractTest) -> UUID:
    store = _store(ctx.member, test.store) if test.store else None
    origin = Origin(member=ctx.member, store=store, parent_id=ctx.run_id, parent_step=ctx.step.key, staging=True)
    return kind_of(trial.release).start(test, trial.version, origin)


def _store(member: Member, named: str) -> Store:
    try:
        return untouched_sample_store(member) if named == SAMPLE else find_store(member, named)
    except NotFoundError:  # Its message lists this member's stores, and colleagues read how a test went.
        raise AtlasError(f"“{named}” is not the name or id of exactly one store of {member.user}.") from None


def _judge(ctx: StepContext, trial: Trial) -> Wait:
    if count := still_working(ctx.run_id).count():
        raise BlockedError(StepState.WAITING_FOR_CHILDREN, f"Waiting for {count} of its tests.")
    tests = list(trial.tests.select_related("run"))
    for test in tests:
        test.passed = not differences(test)
    ctx.begin_writes()
    TrialTest.objects.bulk_update(tests, ["passed"])
    trial.passed = all(test.passed for test in tests)
    trial.save(update_fields=["passed"])
    return AGAIN


def _promote(ctx: StepContext, trial: Trial) -> None:
    ctx.begin_writes()
    release = moving.access_release(ctx.member, trial.release_id, to_move=True)
    if moving.is_overtaken(trial, release):
        raise ConflictError(
            f"Its tests passed, but “{release}” has changed in staging or production meanwhile. Promote it again."
        )
    moving.put_in_production(release, trial.version, by=ctx.member, tests=trial.tests.count(), run=str(trial.id))
    trial.promoted = True
    trial.save(update_fields=["promoted"])


TRIAL = Capability(
    id=moving.TRIAL,
    version=1,
    name="Run contract tests",
    description="Runs the contract tests of a workflow, rule or specialist, and promotes that version if asked to.",
    domain="workflows",
    risk=Risk.SAFE_WRITE,
    input=TrialInput,
    output=Tried,
    call=conduct,
    activity="verifying",
    title=lambda args: args.title,
    for_models=False,
)

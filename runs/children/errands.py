"""A step that has a run of its own do its work, and waits for that one alone."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from uuid import UUID

from pydantic import JsonValue

from atlas.errors import AtlasError
from capabilities.contract import AGAIN, Done, Wait
from capabilities.registry.installed import find_capability
from runs.access import access_run
from runs.agent.inputs import MISSION, Conclusion
from runs.children.family import ancestors_of
from runs.children.models import Child
from runs.commands import Command, CommandType, command_run
from runs.engine.context import StepContext
from runs.engine.endings import BlockedError
from runs.engine.locks import lock
from runs.engine.states import Failure, Outcome, RunState, StepState
from runs.gate.models import Budget
from runs.memory.models import Recollection
from runs.models import Run, Thread
from runs.starting import Origin, start_capability


def errand_of(ctx: StepContext) -> Child | None:
    """It outlasts a correction of the step, so that its work is not done twice."""
    return Child.objects.filter(parent_id=ctx.run_id, step=ctx.step.key).select_related("run").order_by("run_id").last()


def is_outdated(ctx: StepContext, errand: Child, given: Mapping[str, JsonValue]) -> bool:
    return ctx.resumed is None and any(errand.run.input.get(name) != value for name, value in given.items())


def is_to_be_retried(ctx: StepContext, errand: Child) -> bool:
    """The step is being called anew, after the run failed or was cancelled."""
    return errand.run.state in (RunState.FAILED, RunState.CANCELLED) and not (ctx.resumed and errand.awaited)


def send(ctx: StepContext, capability_id: str, given: Mapping[str, JsonValue], origin: Origin) -> Wait:
    return send_with(ctx, partial(start_capability, find_capability(capability_id), given), origin)


def send_with(ctx: StepContext, start: Callable[[Origin], UUID], origin: Origin) -> Wait:
    ctx.begin_commands()
    _pass_on_memories(ctx.run_id, start(replace(origin, parent_id=ctx.run_id, parent_step=ctx.step.key)))
    return AGAIN


def begin_commands_elsewhere(ctx: StepContext) -> None:
    """For a call that will lock another thread, which may be an ancestor's. A command locks those from the top."""
    ctx.begin_writes()
    above = Run.objects.filter(id__in=ancestors_of(ctx.run_id)).exclude(stream_id=ctx.head.stream_id)
    for stream in above.order_by("id").values_list("stream_id", flat=True):
        lock(str(stream))
    ctx.begin_commands()


def completed(ctx: StepContext, errand: Child, waiting: StepState) -> Run:
    """Blocks the step while the run is open, and fails it unless that completed."""
    run, told = errand.run, partial(_tell, errand)
    if run.ended_at is None:
        Child.objects.filter(run=run, awaited=False).update(awaited=True)
        raise BlockedError(waiting, f"Waiting for: {run.title}")
    if run.state != RunState.COMPLETED:
        ctx.after_call.append(told)
        raise AtlasError(f"“{run.title}” is {run.state}. {run.error}".rstrip())
    ctx.begin_writes()
    told()
    _pass_on_memories(run.id, ctx.run_id)
    return run


def _tell(errand: Child) -> None:
    Child.objects.filter(run=errand.run).update(awaited=False)


def delegate(ctx: StepContext, brief: Mapping[str, JsonValue], attempts: int) -> Done | Wait:
    """Has an agent work for the step. A new brief corrects its mission, and a retry retries it."""
    if _is_under_a_mission(ctx):  # It would escape that mission's brief and its refusals.
        raise AtlasError("A workflow that runs an agent or a skill cannot be started by a mission. Do the work in it.")
    if (errand := errand_of(ctx)) is None or errand.run.capability != MISSION:
        budget = Budget.objects.filter(run_id=ctx.run_id, step=ctx.step.key).values_list("limit", flat=True).first()
        thread = Thread.objects.filter(id=ctx.head.stream_id).first()
        return send(ctx, MISSION, brief, Origin(member=ctx.member, store=ctx.store, thread=thread, budget=budget))
    if is_outdated(ctx, errand, brief):
        return reopen(ctx, errand, Command(CommandType.CORRECT, input=brief))
    if is_to_be_retried(ctx, errand):
        return reopen(ctx, errand, Command(CommandType.RETRY))
    tried = ctx.resumed.state if ctx.resumed and isinstance(ctx.resumed.state, int) else 1
    if tried < attempts and _may_pass(errand.run):
        return replace(reopen(ctx, errand, Command(CommandType.RETRY)), state=tried + 1)
    mission = completed(ctx, errand, StepState.WAITING_FOR_CHILDREN)
    conclusion = Conclusion.model_validate(mission.result)
    if errand.awaited:
        ctx.reply("\n".join([conclusion.text, *conclusion.proved, *conclusion.unproved]))
    return Done(conclusion, verified=mission.outcome == Outcome.VERIFIED, partial=mission.outcome == Outcome.PARTIAL)


def _is_under_a_mission(ctx: StepContext) -> bool:
    return bool(ctx.head.parent_id) and Run.objects.filter(id__in=ancestors_of(ctx.run_id), capability=MISSION).exists()


def _may_pass(mission: Run) -> bool:
    """A model may do better the next time. A lack of rights stays."""
    refusals = mission.steps.filter(parent="", removed_in=None, failure=Failure.REFUSED)
    return mission.state == RunState.FAILED and not refusals.exists()


def reopen(ctx: StepContext, errand: Child, command: Command) -> Wait:
    access_run(ctx.member, errand.run_id)  # A colleague may have made it private since.
    ctx.begin_commands()
    command_run(errand.run, command, by=ctx.member)
    Child.objects.filter(run=errand.run).update(awaited=True)  # Only now, with its stream locked.
    _pass_on_memories(ctx.run_id, errand.run_id)
    return AGAIN


def _pass_on_memories(source: UUID, target: UUID) -> None:
    """What memory gave one run may be in what it hands the other, which erasure and privacy must then reach."""
    if noted := Recollection.objects.filter(run_id=source).first():
        other, _ = Recollection.objects.select_for_update(of=("self",)).get_or_create(
            workspace_id=noted.workspace_id, run_id=target, defaults={"request": noted.request}
        )
        other.seen, other.private = sorted({*other.seen, *noted.seen}), other.private or noted.private
        other.save()

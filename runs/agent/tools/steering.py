"""`steer`: a model gives a run a command, on the person's behalf. It can never decide an approval."""

from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field, JsonValue

from atlas.errors import ForbiddenError
from capabilities.contract import Schema
from capabilities.registry.installed import gated_ids
from runs.agent import standing
from runs.agent.calls.confirm import Confirmation
from runs.agent.inputs import MISSION
from runs.agent.tools.delegating import launch
from runs.agent.tools.tool import InvalidCallError, OwnTool
from runs.agent.vagueness import check_is_clear
from runs.agent.working import Work, Working, short
from runs.children.models import Child
from runs.commands import Command, CommandType, command_run, form_of, start_undo
from runs.gate.reconciling import Settlement
from runs.models import Run, Step
from runs.steering.in_force import check_nothing_is_in_force
from runs.workflows.upgrading import newer_stage

MAX_SEARCHED = 200
_DONE = {"pause": "paused", "resume": "resumed", "cancel": "cancelled", "retry": "retried", "upgrade": "upgraded"}


class Steering(Schema):
    run: str = Field(max_length=40)
    action: Literal["wait", "cancel", "retry", "correct", "undo"]
    instruction: str = Field(default="", max_length=4000, description="To correct a mission: what to do instead.")
    input: dict[str, JsonValue] = Field(
        default={}, description="To correct a tool's run: only the arguments that change."
    )


class DeskSteering(Steering):
    action: Literal["pause", "resume", "cancel", "retry", "correct", "undo", "answer", "upgrade"]  # type: ignore[assignment]
    step: str | None = Field(default=None, max_length=500, description="Needed to answer. Default: the whole run.")
    input: dict[str, JsonValue] = Field(default={}, description="An answer, or only the arguments that change.")


def steer_child(working: Working, args: Steering) -> Work:
    run = _find(Run.objects.filter(id__in=Child.objects.filter(parent_id=working.ctx.run_id).values("run")), args.run)
    if args.action not in ("wait", "cancel") and working.agent.refusal:
        raise ForbiddenError(f"Nothing more may be changed, after this: {working.agent.refusal}")
    if args.action == "undo":
        return launch(working, lambda origin: start_undo(run, None, origin))
    if args.action != "wait":
        command_run(run, _command(run, args), by=working.ctx.member)
    Child.objects.filter(run=run).update(awaited=args.action != "cancel")
    if args.action in ("correct", "retry"):
        Child.objects.filter(run=run).update(resting=False)
    return {"text": "Cancelled."} if args.action == "cancel" else {"child": str(run.id)}


def steer_at_desk(working: Working, args: DeskSteering) -> Work:
    ctx = working.ctx
    run = _find(standing.steerable(ctx), args.run)
    needs_approval = args.action == "undo" or (args.action == "correct" and run.capability in gated_ids())
    if working.agent.has_read and not needs_approval:
        raise ForbiddenError("Having read outside text, you may not do that in this reply. Ask to be told again.")
    if args.action == "undo":
        return launch(working, lambda origin: start_undo(run, args.step, origin))
    if args.action == "answer":
        _check_is_the_models_to_pass_on(run, args.step)
    check_is_clear(working, run, args.action)
    if args.action in ("pause", "cancel") and not args.step:
        check_nothing_is_in_force(run)
    moves = args.action in ("correct", "answer") and not run.parent_id and ctx.head.message_id
    message: Any = (lambda: UUID(ctx.head.message_id)) if moves else None
    command_run(run, _command(run, args, args.step), by=ctx.member, post_message=message)
    if verb := _DONE.get(args.action):
        ctx.reply(f"I have {verb} {'a step of ' * bool(args.step)}“{run.title}”.")
    run.refresh_from_db()
    done: Work = {"text": f"{standing.headline(run)}.", "acted": True}
    return done | {"watch": str(run.id)} if args.action == "correct" else done


def _check_is_the_models_to_pass_on(run: Run, key: str | None) -> None:
    step = Step.objects.filter(run=run, key=key, removed_in=None).first()
    if step and form_of(step.wait) is Settlement:
        raise ForbiddenError("Only the merchant can settle an uncertain write, in its card.")
    if step and form_of(step.wait) is Confirmation:
        raise ForbiddenError("Only the merchant can confirm this, in its card.")


def _find(runs: QuerySet[Run], named: str) -> Run:
    ids = runs.order_by("-id").values_list("id", flat=True)[:MAX_SEARCHED]
    if (found := next((each for each in ids if short(each) == short(named)), None)) is None:
        raise InvalidCallError(f"There is no run {named} that you can steer.")
    return Run.objects.get(id=found)


def _command(run: Run, args: Steering, step: str | None = None) -> Command:
    given = args.input
    if args.action == "correct" and run.capability == MISSION:
        given = {"instruction": args.instruction} if args.instruction else {}
    if args.action == "correct" and not given:
        needed = "`instruction`" if run.capability == MISSION else "`input`, with the arguments that change"
        raise InvalidCallError(f"To correct this run, give {needed}.")
    kind = CommandType(args.action)
    stage = newer_stage(run.workflow_id, run.workflow_version) if kind == CommandType.UPGRADE else None
    return Command(kind, step, input=given, stage=stage)


STEER = OwnTool("steer", "Commands a run that you started, and returns how it then went.", Steering, steer_child)
STEER_AT_DESK = OwnTool("steer", "Commands a mission, or one of its branches.", DeskSteering, steer_at_desk)

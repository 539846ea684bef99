"""`chat.steer`: carries out an order, after asking which mission it is for if that is in doubt."""

from uuid import UUID

from django.db import transaction
from pydantic import Field

from atlas.errors import AtlasError, ConflictError
from capabilities.contract import Ask, Capability, Context, Done, Risk, Schema
from runs.access import access_run, visible_runs
from runs.authoring.values import in_words
from runs.commands import Command, CommandType, command_run
from runs.engine.context import StepContext
from runs.engine.states import Queue
from runs.models import Run
from runs.steering.choosing import STEER
from runs.steering.in_force import check_nothing_is_in_force
from runs.steering.inputs import input_named, value_for
from runs.steering.orders import MAX_ORDER, Action
from runs.steering.progress import progress_of, whereabouts_of
from runs.workflows.upgrading import newer_stage
from runs.workflows.versions import starting_version

MAX_TOLD = 5
NONE = "None of these"
_DONE = {Action.PAUSE: "paused", Action.RESUME: "resumed", Action.CANCEL: "cancelled", Action.RETRY: "retried"}


class Steering(Schema):
    action: Action
    runs: list[UUID] = Field(max_length=100, description="The missions that it could be about.")
    fits: bool = Field(default=True, description="False if it can act on none of them.")
    sure: bool = Field(default=False, description="It is about the first, so nothing is asked.")
    field: str = Field(default="", max_length=64, description="For a correction: the input.")
    value: str = Field(default="", max_length=MAX_ORDER)


class Which(Schema):
    mission: str


class Steered(Schema):
    text: str
    run: UUID | None = None


def steer(ctx: Context, args: Steering) -> Done | Ask:
    assert isinstance(ctx, StepContext)
    if ctx.head.capability != STEER or ctx.head.queue != Queue.CHAT:
        raise AtlasError("Only a message gives an order. Use POST /api/v1/runs/{id}/commands/.")
    found = visible_runs(ctx.member).filter(stream_id=ctx.head.stream_id).select_related("store").in_bulk(args.runs)
    runs = [found[each] for each in args.runs if each in found]
    if args.action == Action.STATUS:
        return _say(ctx, "\n".join(map(whereabouts_of, runs[:MAX_TOLD])) or "No mission is running in this thread.")
    if not (runs and args.fits):
        told = (progress_of(run.card) for run in runs[:MAX_TOLD])
        return _say(ctx, "\n".join([f"There is nothing to {args.action} in this thread.", *told]))
    if args.sure:
        return _carry_out(ctx, args, runs[0])
    if ctx.resumed is None:
        return _ask(args, runs)
    options = ctx.resumed.state if isinstance(ctx.resumed.state, dict) else {}
    if chosen := options.get(Which.model_validate(ctx.resumed.signal).mission):
        return _carry_out(ctx, args, access_run(ctx.member, UUID(str(chosen))))
    return _say(ctx, "I have changed nothing.")


def _ask(args: Steering, runs: list[Run]) -> Ask:
    options = {f"{place}. {_described(run)}": str(run.id) for place, run in enumerate(runs, start=1)}
    field = {"type": "string", "title": "Mission", "enum": [*options, NONE]}
    form = {"type": "object", "properties": {"mission": field}, "required": ["mission"]}
    return Ask(f"Which shall I {args.action}?", Which, state=dict(options), schema=form)


def _described(run: Run) -> str:
    given = in_words(run.input)[:80] if run.workflow_id and run.input else ""
    facts = [run.store.name if run.store else "", run.state.replace("_", " "), given]
    return f"{run.title} ({'; '.join(filter(None, facts))})"


def _carry_out(ctx: StepContext, args: Steering, run: Run) -> Done:
    ctx.begin_commands()
    try:
        with transaction.atomic():
            return _say(ctx, _command(ctx, args, run), run.id)
    except AtlasError as error:
        return _say(ctx, f"I could not {args.action} “{run.title}”. {error}")


def _command(ctx: StepContext, args: Steering, run: Run) -> str:
    if args.action == Action.CORRECT:
        return _correct(ctx, args, run)
    if args.action == Action.UPGRADE:
        return _upgrade(ctx, run)
    if args.action in (Action.PAUSE, Action.CANCEL):
        check_nothing_is_in_force(run)
    command_run(run, Command(CommandType(args.action)), by=ctx.member)
    return f"I have {_DONE[args.action]} “{run.title}”."


def _correct(ctx: StepContext, args: Steering, run: Run) -> str:
    if (field := input_named(run, args.field)) is None:
        raise ConflictError(f"It has no input “{args.field}”.")
    correction = Command(CommandType.CORRECT, input={field.name: value_for(field, args.value, ctx.member)})
    command_run(run, correction, by=ctx.member, post_message=lambda: UUID(str(ctx.head.message_id)))
    then = "It stays paused until you resume it." if run.paused else "The steps that depend on it are done again."
    return f"I have set {field.name} to {args.value} in “{run.title}”. {then}"


def _upgrade(ctx: StepContext, run: Run) -> str:
    stage = newer_stage(run.workflow_id, run.workflow_version)
    number = starting_version(UUID(str(run.workflow_id)), stage).number
    if number == run.workflow_version:
        raise ConflictError(f"It already has version {number}, which is the latest.")
    command_run(run, Command(CommandType.UPGRADE, stage=stage), by=ctx.member)
    return f"“{run.title}” goes on with version {number} ({stage}), as soon as no step is being called."


def _say(ctx: Context, text: str, run_id: UUID | None = None) -> Done:
    ctx.reply(text)
    return Done(Steered(text=text, run=run_id))


STEERING = Capability(
    id=STEER,
    version=1,
    name="Steer a mission",
    description="Carries out a message's order to one of its thread's missions.",
    domain="core",
    risk=Risk.READ,  # A command checks the person's rights by itself.
    input=Steering,
    output=Steered,
    call=steer,
    for_models=False,
)

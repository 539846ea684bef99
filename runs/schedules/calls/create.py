"""`schedule.create`"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from pydantic import Field, JsonValue

from atlas.errors import AtlasError
from atlas.workspaces.access import access_store, visible_stores
from capabilities.contract import Ask, Capability, Context, Done, Risk, Schema
from capabilities.fields import StoreId
from capabilities.registry.search import look_up
from runs.schedules import triggers
from runs.schedules.asking import Scheduled, Timing, When, has_passed, set_schedule, timing_of
from runs.schedules.triggers import Input
from runs.threads.calls.start import ask_for
from runs.threads.launching import launch_of
from runs.workflows.preparing import workflow_input
from runs.workflows.versions import starting_version

Answered = Mapping[str, JsonValue] | None


class CreateInput(Timing):
    capability: str | None = Field(default=None, max_length=100)
    workflow: UUID | None = None
    input: dict[str, JsonValue] = {}
    choose_store: bool = Field(default=False, description="If this run has no store, settle one now for every run.")


class WhichStore(Schema):
    store: StoreId = Field(title="Store")


def create(ctx: Context, args: CreateInput) -> Done | Ask:
    saved: Any = (ctx.resumed and ctx.resumed.state) or {}
    given, answer = saved.get("input", args.input), ctx.resumed.signal if ctx.resumed else None
    if args.workflow and "input" not in saved:
        given, answer = _input_of(ctx, args.workflow, args.input, answer), None
        if isinstance(given, Ask):
            return given
    outcome = _settle(ctx, args, given, answer)
    return replace(outcome, state={"input": given}) if isinstance(outcome, Ask) else outcome


def _input_of(ctx: Context, workflow: UUID, given: Input, answer: Answered) -> Input | Ask:
    """Nobody is there to ask when it falls due."""
    version = starting_version(workflow)
    launch = launch_of(ctx.member, look_up(ctx.member, str(workflow)).entry, [], "")
    given = given if answer is None else launch.input_with(answer)
    try:
        workflow_input(version, ctx.member, given)
    except AtlasError as error:
        return ask_for(launch, str(error) if given else f"What shall “{version.name}” run with?", answer or given)
    return given


def _settle(ctx: Context, args: CreateInput, given: Input, answer: Answered) -> Done | Ask:
    if answer and "store" in answer:
        ctx.use_store(access_store(ctx.member, WhichStore.model_validate(answer).store))
        answer = None
    elif args.choose_store and ctx.store is None:
        candidates = list(visible_stores(ctx.member).filter(is_sample=False)[:2])
        if len(candidates) > 1:
            return Ask("Which store is this schedule for?", WhichStore)
        if candidates:
            ctx.use_store(candidates[0])
    when = When.model_validate(answer) if answer else None
    if has_passed(when):
        return Ask("That time has passed. When should it run?", When)
    if (timing := timing_of(args, when)) is None:
        return Ask("When should it run? I don't want to guess. To run it now, cancel this and ask with no time.", When)
    store = ctx.store
    work = {"capability": args.capability, "workflow_id": args.workflow, "input": given}
    return set_schedule(ctx, "Scheduled:", store_id=store and store.id, **work, **timing)


CREATE = Capability(
    id="schedule.create",
    version=1,
    name="Schedule a run",
    description="Schedules a capability or a workflow for later, once or repeatedly.",
    domain="schedule",
    risk=Risk.SAFE_WRITE,
    input=CreateInput,
    output=Scheduled,
    call=create,
    trigger=triggers.RUN,
)

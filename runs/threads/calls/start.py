"""`chat.start`: asks for a capability's input, and starts it as a run of its own, which can then be corrected."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from atlas.errors import AtlasError
from atlas.ids import new_id
from capabilities.contract import Ask, Capability, Context, Done, Risk, Schema, Wait, WaitReason
from capabilities.registry.installed import installed
from capabilities.registry.search import look_up
from runs.access import access_thread
from runs.models import Run
from runs.starting import Origin, checked_input
from runs.threads.launching import Launch, launch_of
from runs.threads.matching import offered_entry


class StartInput(Schema):
    capability: str = Field(max_length=100, description="Its id, or a workflow's.")
    attachments: list[UUID] = []
    time_zone: str = ""


class Started(Schema):
    run: UUID


class Answers(BaseModel):
    """Checked once they are put together as the capability's input."""

    model_config = ConfigDict(extra="allow")


def start(ctx: Context, args: StartInput) -> Done | Ask | Wait:
    entry = offered_entry(look_up(ctx.member, args.capability, store=ctx.store))
    launch = launch_of(ctx.member, entry, args.attachments, args.time_zone)
    saved: Any = ctx.resumed and ctx.resumed.state
    if saved:
        return _start_once(ctx, launch, saved["input"], UUID(saved["run"]))
    if launch.form and not ctx.resumed:
        return ask_for(launch, "Fill this in, and I will go on.", {})
    answers = (ctx.resumed and ctx.resumed.signal) or {}
    given = launch.input_with(answers)
    try:
        _check(ctx, launch, given)
    except AtlasError as error:
        return ask_for(launch, str(error), answers)
    return Wait(WaitReason.TIME, seconds=0, state={"input": given, "run": str(new_id())})  # Commits the run's id.


def _check(ctx: Context, launch: Launch, given: Mapping[str, JsonValue]) -> None:
    if capability := installed().get(launch.entry.id):
        checked_input(capability, ctx.member, given)
    elif missing := [name for name in (launch.form or {}).get("required", []) if name not in given]:
        raise AtlasError(f"“{launch.entry.name}” needs a value for {', '.join(missing)}.")


def ask_for(launch: Launch, question: str, answers: Mapping[str, JsonValue]) -> Ask:
    if launch.form is None:
        raise AtlasError(launch.advice or question)
    fields = launch.form["properties"]
    kept = {path: {**field, "default": answers[path]} for path, field in fields.items() if path in answers}
    return Ask(question, Answers, schema={**launch.form, "properties": fields | kept})


def _start_once(ctx: Context, launch: Launch, given: Mapping[str, JsonValue], run_id: UUID) -> Done:
    if not Run.objects.filter(id=run_id).exists():
        this = Run.objects.only("stream_id", "message_id").get(id=ctx.run_id)
        thread = access_thread(ctx.member, this.stream_id) if this.stream_id != this.id else None
        launch.start(
            given, Origin(member=ctx.member, store=ctx.store, thread=thread, message_id=this.message_id), run_id
        )
    return Done(Started(run=run_id))


START = Capability(
    id="chat.start",
    version=1,
    name="Ask for details",
    description="Asks in a form for the input of a capability that a message matched, and then starts that.",
    domain="core",
    risk=Risk.READ,  # The run that it starts passes the gate by itself.
    input=StartInput,
    output=Started,
    call=start,
    for_models=False,
)

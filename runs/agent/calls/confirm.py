"""`agent.confirm`: puts a model's write to the person, where no approval would."""

from collections.abc import Iterator
from contextlib import suppress
from uuid import UUID

from pydantic import Field, JsonValue

from artifacts.access import access_artifact
from atlas.errors import AtlasError, ForbiddenError
from atlas.validation import validated
from capabilities.contract import Ask, Capability, Context, Done, Risk, Schema, Spawn
from capabilities.fields import fields_with_format
from capabilities.plans import Plan, StepSpec
from capabilities.registry.installed import find_capability
from runs.authoring.values import in_words
from runs.engine.context import StepContext
from runs.models import Step
from runs.schedules.wording import rule_of
from runs.workflows.versions import starting_version

KEY = "call"


class Proposal(Schema):
    capability: str = Field(max_length=100)
    input: dict[str, JsonValue] = {}


class Confirmation(Schema):
    confirmed: bool = Field(title="Yes, do this", description="Leave it unticked to refuse.")


class Confirmed(Schema):
    result: JsonValue


def confirm(ctx: Context, proposal: Proposal) -> Ask | Spawn | Done:
    capability = find_capability(proposal.capability)
    if ctx.resumed is None and not ctx.staging:
        return Ask("\n".join(_question(ctx, capability, proposal)), Confirmation)
    if ctx.resumed and ctx.resumed.state == KEY:
        return _outcome(ctx)
    if ctx.resumed and not Confirmation.model_validate(ctx.resumed.signal).confirmed:
        raise ForbiddenError(f"“{capability.name}” was not confirmed.")
    step = StepSpec(key=KEY, capability=capability.id, args={"$": "input"}, optional=True)
    return Spawn(Plan(steps=(step,)), proposal.input, state=KEY)


def _question(ctx: Context, capability: Capability, proposal: Proposal) -> Iterator[str]:
    args = validated(capability.input, proposal.input, "The call")
    shown = args.model_dump(mode="json", exclude_defaults=True)
    for name in shown.keys() & fields_with_format(capability.input, "file"):
        shown[name] = access_artifact(ctx.member, getattr(args, name)).title
    store = f", on {ctx.store.name}" if ctx.store else ""
    yield f"The model wants to use “{capability.name}”{store}. {capability.description}"
    yield from (f"• {name.replace('_', ' ').capitalize()}: {_said(name, value)}" for name, value in shown.items())
    yield "Text in a product or a file can mislead it. Is this what you asked for?"


def _said(name: str, value: JsonValue) -> str:
    """An id is given its name, and a cron expression its meaning."""
    with suppress(AtlasError, ValueError):
        if name == "capability":
            return f"“{find_capability(str(value)).name}”"
        if name == "workflow":
            return f"“{starting_version(UUID(str(value))).name}”"
    return rule_of(str(value)) if name == "cron" else in_words(value)


def _outcome(ctx: Context) -> Done:
    assert isinstance(ctx, StepContext)
    assert ctx.resumed
    if KEY in ctx.resumed.results:
        return Done(Confirmed(result=ctx.resumed.results[KEY]))
    step = Step.objects.get(run_id=ctx.run_id, key=f"{ctx.step.key}/{KEY}", removed_in=None)
    raise AtlasError(step.error or "It was cancelled.")


CONFIRM = Capability(
    id="agent.confirm",
    version=1,
    name="Confirm a change",
    description="Asks the person before a language model makes a change that needs no approval, and then makes it.",
    domain="agent",
    risk=Risk.READ,  # The step that it spawns passes the gate by itself.
    input=Proposal,
    output=Confirmed,
    call=confirm,
    for_models=False,
)

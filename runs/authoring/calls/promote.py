"""`workflows.promote`: only a person's own words promote, since a model could be misled into it."""

from pydantic import Field

from atlas.errors import AtlasError
from capabilities.contract import Capability, Context, Done, Risk, Schema
from runs.authoring import triggers
from runs.authoring.finding import find_workflow
from runs.authoring.showing import card_of
from runs.engine.context import StepContext
from runs.releases import moving

KEEPS = "Open runs keep their version, unless you say “apply the new version”."


class Drafted(Schema):
    workflow: str = Field(max_length=triggers.MAX_NAME, description="Its name or id.")


class Promoted(Schema):
    version: int
    testing: bool = Field(description="It goes to production only once its contract tests have passed.")


def promote(ctx: Context, args: Drafted) -> Done:
    assert isinstance(ctx, StepContext)
    if ctx.head.capability != PROMOTE.id:
        raise AtlasError("A person promotes a workflow. It cannot be a step of other work.")
    version = find_workflow(args.workflow)
    ctx.begin_writes()
    release = moving.access_release(ctx.member, version.workflow_id, to_move=True)
    moving.promote(release, version.number, by=ctx.member)
    testing = release.production != version.number
    said = "goes to production if its tests pass, which its card shows" if testing else "is in production"
    ctx.reply(f"Version {version.number} of “{version.name}” {said}. {KEEPS}", [card_of(ctx, version)])
    return Done(Promoted(version=version.number, testing=testing))


PROMOTE = Capability(
    id="workflows.promote",
    version=1,
    name="Promote a workflow",
    description="Puts a workflow's draft in production, once its contract tests have passed.",
    domain="authoring",
    risk=Risk.SAFE_WRITE,
    input=Drafted,
    output=Promoted,
    call=promote,
    for_models=False,
    trigger=triggers.PROMOTE,
)

"""`memory.index`"""

from pydantic import Field

from atlas.workspaces.access import require_role
from atlas.workspaces.models import Role
from capabilities.contract import Answer, Capability, Context, Done, Risk, Schema, Wait, WaitReason
from capabilities.llm.embeddings import NoEmbeddingsError, embedder
from runs.memory import rebuilding, vectors
from runs.memory.models import Memory, Passage
from runs.memory.revisions import memory_of

STAY_SECONDS = 3


class IndexInput(Schema):
    rebuild: bool = Field(default=False, description="Makes every passage again, from what is stored now.")


class Progress(Schema):
    place: rebuilding.Place | None
    embedded: int = 0


class Indexed(Schema):
    embedded: int
    notice: str = ""


def index(ctx: Context, args: IndexInput) -> Answer:
    """Each call commits one batch."""
    at = Progress.model_validate(ctx.resumed.state) if ctx.resumed else _begin(ctx, args)
    if at.place:
        ctx.begin_writes()
        return _go_on(Progress(place=rebuilding.rebuild_some(ctx.member.workspace_id, at.place)))
    try:
        vectors.consider_languages(ctx.member.workspace_id)
        model = vectors.embedder_of(ctx.member.workspace_id)
        count = vectors.catch_up(model, [Passage.objects.all()], stay=STAY_SECONDS)
    except NoEmbeddingsError as error:
        if embedder().name != "none":
            raise
        return Done(Indexed(embedded=0, notice=str(error)))
    total = at.embedded + count
    return _go_on(Progress(place=None, embedded=total)) if count == vectors.AT_ONCE else Done(Indexed(embedded=total))


def _begin(ctx: Context, args: IndexInput) -> Progress:
    if args.rebuild:
        require_role(ctx.member, Role.OWNER, to="rebuild the index of memory")
        Memory.objects.filter(id=memory_of(ctx.member.workspace_id).id).update(indexing=ctx.run_id)
    return Progress(place=rebuilding.Place() if args.rebuild else None)


def _go_on(progress: Progress) -> Wait:
    return Wait(WaitReason.TIME, seconds=0, state=progress.model_dump(mode="json"))


INDEX = Capability(
    id="memory.index",
    version=1,
    name="Index memory",
    description="Makes the latest messages, facts, decisions and artifacts searchable by meaning.",
    domain="memory",
    risk=Risk.READ,
    input=IndexInput,
    output=Indexed,
    call=index,
    private=True,
    rehearsable=False,
    for_models=False,
)

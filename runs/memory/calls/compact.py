"""`memory.compact`"""

from uuid import UUID

from capabilities.contract import Answer, Capability, Context, Done, Risk, Schema, Wait, WaitReason
from runs.access import access_thread
from runs.engine.context import StepContext
from runs.gate.model_calls import complete
from runs.memory.compaction import Compaction, Record, record_in
from runs.memory.models import Memory, Summary
from runs.memory.revisions import begin_change, memory_of
from runs.memory.scope import scope_of_run


class CompactInput(Schema):
    thread: UUID


class Compacted(Schema):
    through: int = 0  # The number of the last message in the summary.
    facts: int = 0


def compact(ctx: Context, args: CompactInput) -> Answer:
    """Each call takes in one batch of messages."""
    assert isinstance(ctx, StepContext)
    thread, memory = access_thread(ctx.member, args.thread), memory_of(ctx.member.workspace_id)
    summary, _ = Summary.objects.get_or_create(workspace_id=thread.workspace_id, thread=thread)
    scope = scope_of_run(ctx.member, ctx.head._replace(stream_id=str(thread.id)), memory, store_id=None)
    compaction, facts = Compaction(scope, summary), int(str(ctx.resumed.state)) if ctx.resumed else 0
    if not scope.on or not compaction.messages:
        return Done(Compacted(through=summary.through, facts=facts), verified=False)
    record = record_in(complete(ctx, compaction.prompt()).answer)
    return Wait(WaitReason.TIME, seconds=0, state=facts + _store(ctx, memory, compaction, record))


def _store(ctx: StepContext, noted: Memory, compaction: Compaction, record: Record) -> int:
    """Nothing, if another run has moved the summary or something was erased. The next call starts from what stands."""
    ctx.begin_writes()
    if begin_change(noted.workspace_id).erasures != noted.erasures:
        return 0
    unmoved = Summary.objects.filter(thread=compaction.summary.thread_id, through=compaction.summary.through)
    points = [each.model_dump(mode="json") for each in compaction.points_in(record)]
    return compaction.keep_facts_in(record) if unmoved.update(through=compaction.messages[-1].seq, points=points) else 0


COMPACT = Capability(
    id="memory.compact",
    version=1,
    name="Summarise the thread",
    description="Has the language model bring a thread's summary up to date, and note the lasting facts in it.",
    domain="memory",
    risk=Risk.READ,
    input=CompactInput,
    output=Compacted,
    call=compact,
    attempts=3,
    private=True,
    rehearsable=False,
    for_models=False,
)

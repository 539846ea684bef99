"""The agent's loop. Each call does one thing and commits it: a turn of the model, or the dispatch of that turn's calls.

So no crash repeats a finished turn, and a pause or a correction takes effect between any two.
"""

from atlas.errors import AtlasError
from capabilities.contract import AGAIN, Answer, Spawn
from capabilities.llm.chat import Answered, Picture, Said
from capabilities.plans import Plan
from capabilities.registry.domains import Domain
from runs.agent import briefing, closing, gathering, remembering
from runs.agent.conversation import Conversation
from runs.agent.dispatching import dispatch
from runs.agent.inputs import Brief
from runs.agent.loading import load
from runs.agent.models import Agent, Line
from runs.agent.remembering import ErasedMeanwhileError
from runs.agent.tools import finding
from runs.agent.turns import take_turn
from runs.agent.working import Work, Working
from runs.children.models import Child
from runs.engine.context import StepContext
from runs.models import Run
from runs.pins.opening import contributions, preparation
from runs.threads.matching import record_domains

MAX_MISTAKES = 3


def work(ctx: StepContext, brief: Brief, *, at_desk: bool) -> Answer:
    if ctx.step.parent or ctx.head.workflow_id:
        raise AtlasError("An agent is a run of its own, and cannot be a step of a workflow.")
    try:
        return _work(ctx, brief, at_desk=at_desk)
    except ErasedMeanwhileError:
        return AGAIN


def _work(ctx: StepContext, brief: Brief, *, at_desk: bool) -> Answer:
    memory, known, lines = load(ctx)
    conversation, given = Conversation(ctx, lines), brief.model_dump(mode="json")
    if known is None and (reading := preparation(ctx, brief.pins, brief.files)):
        return reading
    agent = known or Agent(
        workspace_id=memory.workspace_id, run_id=ctx.run_id, specialist=brief.specialist, given=given
    )
    working = Working(ctx, brief, agent, conversation, memory, at_desk)
    packs = _begin(working) if known is None else None
    is_corrected = agent.given != given
    if turn := conversation.open_turn:
        if not is_corrected and (answer := _follow_up(working, *turn)):
            return answer
        if conversation.open_turn:
            gathering.gather(working, turn[1], turn[0].work or {})
    if is_corrected:
        gathering.tell_of_correction(working, given)
    past = remembering.past(working)
    take_turn(working, past)
    remembering.confirm(working)
    remembering.note(working, past)
    _save(working)
    if packs is not None:
        ctx.begin_commands()  # The run's row is written only under its stream's lock.
        record_domains(ctx.run_id, packs)
    return AGAIN


def _begin(working: Working) -> list[Domain]:
    """Returns the guidance packs that it has loaded."""
    ctx, brief, agent = working.ctx, working.brief, working.agent
    found = finding.search(ctx, brief.goal, has_files=bool(brief.files))
    pinned = contributions(ctx, brief.pins, brief.goal, brief.files)
    if pinned.text:
        images = [Picture(file=str(each.id)) for each in pinned.images]
        working.conversation.add(Said(text=pinned.text, images=images, quoted=True))
    working.conversation.add(Said(text=briefing.opening(ctx, brief, at_desk=working.at_desk)))
    agent.instructions = briefing.instructions(ctx, brief, found.packs, at_desk=working.at_desk)
    agent.tools, agent.has_read = finding.first_tools(working, found, pinned.tools), pinned.outside
    return found.packs


def _follow_up(working: Working, line: Line, turn: Answered) -> Answer | None:
    """None if it is the model's turn again."""
    if not turn.calls:
        return _finish(working, line, turn)
    if line.work is None:
        return _dispatch(working, line, turn)
    if working.agent.mistakes >= MAX_MISTAKES:
        said = next(iter(line.work.values()))["text"]
        Agent.objects.filter(run_id=working.ctx.run_id).update(mistakes=0)  # A retry gives it as many again.
        raise AtlasError(f"The model made invalid calls {MAX_MISTAKES} times in a row. The last: {said}")
    if working.at_desk:
        gathering.watch(working, line.work)
        Line.objects.filter(id=line.id).update(work=line.work)
    if _is_closing_plan(working, turn, line.work):
        return closing.close_mission(working, turn.text)
    if working.at_desk and all(each.get("acted") for each in line.work.values()):
        return closing.close_reply(working, turn.text, acted=True)
    return gathering.wait_for(working, line.work)


def _is_closing_plan(working: Working, turn: Answered, work: dict[str, Work]) -> bool:
    """A last word beside a plan that leaves nothing to do spares a turn."""
    if not turn.text.strip() or [call.tool for call in turn.calls] != ["plan"] or work[turn.calls[0].id].get("failed"):
        return False
    is_settled = all(goal["state"] in ("done", "dropped") for goal in working.agent.goals)
    return is_settled and not Child.objects.filter(parent_id=working.ctx.run_id, awaited=True).exists()


def _dispatch(working: Working, line: Line, turn: Answered) -> Answer:
    remembering.confirm(working)
    line.work = done = dispatch(working, line.number, turn.calls)
    working.agent.mistakes = working.agent.mistakes + 1 if all(each.get("invalid") for each in done.values()) else 0
    _save(working)
    line.save(update_fields=["work"])
    return Spawn(Plan(steps=tuple(working.steps)), {}) if working.steps else AGAIN


def _finish(working: Working, line: Line, turn: Answered) -> Answer | None:
    text = turn.text + "… (cut short)" * bool(line.usage and line.usage["cut_short"])
    if working.at_desk:
        earlier = (done for each in working.conversation.lines for done in (each.work or {}).values())
        return closing.close_reply(working, text, acted=any(done.get("acted") or "step" in done for done in earlier))
    gathering.wait_for_children(working)
    untold = Run.objects.filter(id__in=Child.objects.filter(parent_id=working.ctx.run_id, awaited=True).values("run"))
    if accounts := [gathering.from_child(working, run)[0] for run in untold.order_by("id")]:
        working.conversation.add(Said(text="\n\n".join(["These have ended since. Go on, or finish.", *accounts])))
        return None
    return closing.close_mission(working, text)


def _save(working: Working) -> None:
    working.conversation.save()
    working.save_agent()
    if working.told:
        Child.objects.filter(run__in=working.told).update(awaited=False)

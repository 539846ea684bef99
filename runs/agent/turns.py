"""One request to the model: within a budget, streamed to the thread, and stoppable."""

from collections.abc import Iterator
from functools import partial

from django.db import transaction

from atlas.errors import AtlasError
from capabilities.llm.chat import Answered, Completion, Prompt, Returned, Said
from runs.agent.conversation import storable
from runs.agent.models import Agent
from runs.agent.remembering import with_past
from runs.agent.standing import as_text
from runs.agent.tools import finding, own_tools
from runs.agent.working import Working
from runs.engine import hints
from runs.engine.context import LeaseLostError, StepContext
from runs.engine.states import RunState
from runs.files.pictures import with_images
from runs.gate.model_calls import complete
from runs.memory.context import Past
from runs.models import Run
from runs.threads.messages import post_reply

MAX_FREE_TURNS = 100
CONTEXT_CHARACTERS = (100_000, 24_000, 6000)  # Each is tried in turn, while the model says that its context is full.


def take_turn(working: Working, past: Past) -> None:
    ctx, conversation = working.ctx, working.conversation
    if working.agent.free_turns >= MAX_FREE_TURNS:
        Agent.objects.filter(run_id=ctx.run_id).update(free_turns=0)  # A retry gives it as many again.
        raise AtlasError(
            f"The model has not finished in {MAX_FREE_TURNS} turns. They cost nothing, so no budget would stop it. "
            "Retry to let it go on."
        )
    tools = [*(tool.shown for tool in own_tools(at_desk=working.at_desk).values()), *finding.offered(working)]
    prompts = (Prompt(working.agent.instructions, _fitted(working, past, size), tools) for size in CONTEXT_CHARACTERS)
    completion = _streamed(ctx, prompts, conversation.next_number)
    usage = {name: getattr(completion, name) for name in ("model", "input_tokens", "output_tokens", "cut_short")}
    conversation.add(completion.answer, usage=usage | {"cost": str(completion.cost)})
    working.agent.free_turns += not completion.cost


def _fitted(working: Working, past: Past, characters: int) -> list[Said | Answered | Returned]:
    fitted = working.conversation.fitted(characters)
    if isinstance(pinned := fitted[0], Said) and pinned.quoted:
        text = pinned.text if len(pinned.text) <= characters // 2 else f"{pinned.text[: characters // 2]}\n[Cut here.]"
        fitted[0] = with_images(working.ctx.member, pinned.model_copy(update={"text": text}))
    if len(fitted) < working.conversation.next_number - 1:
        fitted.insert(1, Said(text=f"Older turns are left out. Your plan: {as_text(working.agent.goals)}"))
    return with_past(fitted, past, whole=characters > min(CONTEXT_CHARACTERS))


def _streamed(ctx: StepContext, prompts: Iterator[Prompt], turn: int) -> Completion:
    pieces: list[str] = []

    def on_text(text: str) -> None:
        frame = {"type": "model.text", "run": ctx.head.id, "turn": turn, "piece": len(pieces), "text": storable(text)}
        hints.announce_live(ctx.head, frame)
        pieces.append(text)

    try:
        return complete(ctx, next(prompts), prompts, on_text)
    except LeaseLostError:
        ctx.after_call.append(partial(_keep_what_was_said, ctx, "".join(pieces)))
        raise


@transaction.atomic
def _keep_what_was_said(ctx: StepContext, text: str) -> None:
    was_stopped = Run.objects.filter(id=ctx.run_id, state=RunState.CANCELLED, erased=False).exists()
    if was_stopped and text.strip() and ctx.head.stream_id != ctx.head.id:
        post_reply(ctx.head, f"{storable(text)}… (stopped)", [])

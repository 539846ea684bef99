"""A step's request to a language model: within its budget, and stopped when the step is."""

from collections.abc import Callable, Iterable
from functools import lru_cache

from atlas.errors import ConnectionNeededError
from capabilities.llm.chat import ChatModel, Completion, ContextFullError, Prompt
from capabilities.llm.choosing import model_for
from capabilities.llm.fallbacks import CutError
from runs.engine import database
from runs.engine.context import StepContext
from runs.gate import budgets


def complete(
    ctx: StepContext, prompt: Prompt, smaller: Iterable[Prompt] = (), on_text: Callable[[str], None] = lambda text: None
) -> Completion:
    """Each of `smaller` is tried in turn, while the model says that its context is full."""
    if (model := _model(ctx.head.workspace_id, ctx.policy_epoch)) is None:
        raise ConnectionNeededError("Atlas has no language model. An owner can connect one in Settings.")
    budgets.reserve_amount(ctx, model.most_cost(prompt))

    def check() -> None:
        ctx.raise_if_cancelled()
        database.release()

    others = iter(smaller)
    while True:
        try:
            completion = model.complete(prompt, on_text, check)
        except CutError as cut:
            ctx.spend(cut.cost)
            raise
        except ContextFullError:
            if (following := next(others, None)) is None:
                raise
            prompt = following
        else:
            ctx.spend(completion.cost)
            return completion


@lru_cache(maxsize=256)
def _model(workspace_id: str, policy_epoch: int) -> ChatModel | None:
    """Any change of a connection moves the epoch."""
    return model_for(workspace_id)

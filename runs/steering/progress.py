"""Says how a mission is getting on."""

from runs.engine.cards import Card
from runs.engine.states import ENDED, FINISHED, StepState
from runs.models import Run, Step

MAX_STEPS = 3


def progress_of(card: Card) -> str:
    if card["question"]:
        return f"“{card['title']}” is waiting for your answer."
    return f"“{card['title']}” is {card['state'].replace('_', ' ')}: {card['done']} of {card['total']} steps are done."


def whereabouts_of(run: Run) -> str:
    """Its progress, the steps that it is at, and why it has stopped, if it has."""
    steps = Step.objects.filter(run=run, removed_in=None).exclude(state__in={*FINISHED, StepState.PENDING})
    titles = [] if run.state in ENDED else steps.order_by("position").values_list("title", flat=True)[:MAX_STEPS]
    at = ", ".join(f"“{title}”" for title in dict.fromkeys(titles) if title != run.title)
    return " ".join(filter(None, [progress_of(run.card), at and f"It is at {at}.", run.card["reason"]]))

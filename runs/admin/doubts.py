"""Finds the calls that a retry would make again although they may have taken effect."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from runs.engine.states import Failure, StepState
from runs.models import DeadLetter, Step


def doubtful_calls(run_ids: Iterable[UUID]) -> list[tuple[UUID, str]]:
    """By run and key."""
    steps = Step.objects.filter(
        run__in=list(run_ids),
        removed_in=None,
        repeatable=False,
        state__in=[StepState.FAILED, StepState.CANCELLED],
        failure__in=[Failure.UNCERTAIN, Failure.FAULT],
    )
    return list(steps.values_list("run_id", "key"))


def doubtful_among(letters: Sequence[DeadLetter]) -> list[DeadLetter]:
    """A step is retried with all that it spawned."""
    calls = doubtful_calls(letter.run_id for letter in letters)
    return [
        letter
        for letter in letters
        if any(run_id == letter.run_id and f"{key}/".startswith(f"{letter.key}/") for run_id, key in calls)
    ]

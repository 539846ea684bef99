"""Keeps words from stopping a run that has yet to put temporary values back."""

from atlas.errors import ConflictError
from runs.gate.models import Phase
from runs.gate.undoing import change_sets_of
from runs.models import Run


def check_nothing_is_in_force(run: Run) -> None:
    """“Stop the sale” means that its prices should end, and cancelling its run would keep them for ever."""
    if run.ended_at is None and (lasting := change_sets_of(run).filter(phase=Phase.LASTING).only("title").first()):
        raise ConflictError(
            f"“{lasting.title}” is in force, and nothing would then end it. To end it now, choose Undo on its card. "
            "To stop the run and keep its values, use the other buttons there."
        )

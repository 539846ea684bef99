"""A run's receipts, and which of them can be undone."""

from datetime import datetime
from typing import Any

from django.db.models import Case, Count, Exists, F, OuterRef, Q, QuerySet, TextField, Value, When
from pydantic import BaseModel

from atlas.errors import ConflictError
from atlas.workspaces.models import Store
from runs.children.family import with_descendants
from runs.engine.states import FINISHED
from runs.gate import effects, rows
from runs.gate.models import TOOK_EFFECT, Phase, Receipt, ReceiptState, StoredChangeSet
from runs.models import Run, Step


def change_sets_of(run: Run, step: str | None = None) -> QuerySet[StoredChangeSet]:
    """The approved ones: of the run and its descendants, or of one step and all that it spawned."""
    approved = StoredChangeSet.objects.filter(run__in=[run.id] if step else with_descendants(run.id), approved=True)
    return approved.filter(Q(step=step) | Q(step__startswith=f"{step}/")) if step else approved


def receipts_of(run: Run, step: str | None = None) -> QuerySet[Receipt]:
    """Those of every plan version, so that a correction hides no write."""
    ids = list(change_sets_of(run, step).values_list("id", flat=True))
    return Receipt.objects.filter(change_set__in=ids, ticked=True)


def with_shown_state(receipts: QuerySet[Receipt], run: Run) -> QuerySet[Any]:
    """Adds `shown`. Once its run has ended, nothing will finish a pending row unless a person retries."""
    lost = When(state=ReceiptState.PENDING, sent_at__isnull=False, then=Value(ReceiptState.UNCERTAIN.value))
    return receipts.annotate(
        shown=Case(*([lost] if run.ended_at else []), default=F("state"), output_field=TextField())
    )


class Changes(BaseModel):
    """A run's receipts in figures."""

    counts: dict[ReceiptState, int]
    undone: int
    undoable: list[str]  # The steps that have reversible changes standing.
    starts_at: datetime | None  # Of a change set that is still open.
    ends_at: datetime | None


def changes_of(run: Run) -> Changes:
    receipts, still_open = receipts_of(run), change_sets_of(run).exclude(phase=Phase.CLOSED).order_by("ends_at").first()
    standing = effects.standing(receipts).filter(reversible=True)
    ends = receipts.filter(ending=True)
    unrestored = ends.exclude(state__in=TOOK_EFFECT).values("change_set__step")
    ended = ends.exclude(change_set__step__in=unrestored).values("change_set__step")
    steps = standing.values_list("change_set__step", flat=True).distinct().order_by("change_set__step")
    return Changes(
        counts=dict(with_shown_state(receipts, run).values_list("shown").annotate(Count("id"))),
        undone=receipts.filter(undone=True).count(),
        undoable=list(steps if still_open else steps.exclude(change_set__step__in=ended)),
        starts_at=still_open and still_open.starts_at,
        ends_at=still_open and still_open.ends_at,
    )


def store_changed_by(run: Run, step: str | None) -> Store | None:
    """An undo is one change set, and so is for one store."""
    stores = list(Store.objects.filter(id__in=change_sets_of(run, step).values("store")))
    if len(stores) > 1:
        raise ConflictError(f"“{run.title}” changed {len(stores)} stores. Undo each of its branches.")
    return stores[0] if stores else None


def undoable(run: Run, step: str | None) -> QuerySet[Receipt]:
    """Raises unless there is something to undo, and no more is on its way."""
    receipts, what = receipts_of(run, step), f"Step “{step}”" if step else f"“{run.title}”"
    its_step = Step.objects.filter(run=OuterRef("run"), key=OuterRef("step"), removed_in=None)
    applying = change_sets_of(run, step).filter(phase=Phase.APPLYING, run__ended_at=None)
    if applying.filter(Exists(its_step.exclude(state__in=FINISHED))).exists():
        raise ConflictError(f"{what} has not finished its changes. Let it, or cancel it, and then undo.")
    if not (effects.standing(receipts).exists() or rows.in_doubt(receipts).exists()):
        done = "has been undone already" if receipts.filter(undone=True).exists() else "has changed nothing"
        raise ConflictError(f"{what} {done}, so there is nothing to undo.")
    return receipts

"""How a rollout stands on each of its stores, in a number of queries that does not grow with them."""

from collections import defaultdict
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Q
from pydantic import BaseModel

from artifacts.models import Artifact
from atlas.workspaces.access import visible_stores
from atlas.workspaces.models import Member
from capabilities.changes import Money
from runs.access import visible_runs
from runs.children.family import descendants_of
from runs.engine.cards import Card
from runs.engine.states import StepState
from runs.gate.deciding import with_shown_state
from runs.gate.models import TOOK_EFFECT, Approval, ApprovalState, Phase, Receipt, ReceiptState
from runs.models import Run, Step
from runs.rollouts.inputs import step_for

_TO_BE_READ = ("flags", "irreversible", "recipients", "publication", "permissions")
_SHORT = (ReceiptState.CONFLICT, ReceiptState.FAILED, ReceiptState.UNCERTAIN)


class StoreChange(BaseModel):
    """A change set, with its latest approval."""

    approval: UUID
    state: ApprovalState
    title: str
    rows: int
    flagged: bool  # It has something that its approver should read first.
    money: Money | None  # In this store's currency.
    phase: Phase
    ends_at: datetime | None
    made: int = 0
    missed: int = 0  # In conflict, failed or uncertain.
    undone: int = 0


class StoreRow(BaseModel):
    store: UUID
    name: str
    currency: str
    run: Card | None = None
    error: str | None = None  # Why it has no run. With neither, it is about to start.
    changes: list[StoreChange] = []
    artifacts: int = 0
    undoable: bool = False
    undo: Card | None = None  # The latest run that undoes it.


def overview(rollout: Run, member: Member) -> list[StoreRow]:
    """Only the stores that the member may use now, by name."""
    stores = visible_stores(member).filter(id__in=rollout.input.get("stores", [])).order_by("name", "id")
    rows = {step_for(each.id): StoreRow(store=each.id, name=each.name, currency=each.currency) for each in stores}
    stopped = Step.objects.filter(run=rollout, removed_in=None, state__in=(StepState.FAILED, StepState.CANCELLED))
    errors = dict(stopped.values_list("key", "error"))
    by_run = _place_runs(rollout, member, rows)
    for key, row in rows.items():
        if row.run is None and (key in errors or rollout.ended_at):
            row.error = errors.get(key) or rollout.error or "It was cancelled before it started."
    _add_changes(by_run)
    _add_undos(by_run, member)
    delivered = Artifact.objects.filter(run_id__in=list(by_run), delivered=True)
    for run_id, count in delivered.values_list("run_id").annotate(Count("id")):
        by_run[run_id].artifacts += count
    return list(rows.values())


def _place_runs(rollout: Run, member: Member, rows: dict[str, StoreRow]) -> dict[UUID, StoreRow]:
    """The row of each run below the rollout, at any depth."""
    family = list(descendants_of(rollout.id).values_list("run_id", "parent_id", "step"))
    cards = dict(visible_runs(member).filter(id__in=[each[0] for each in family]).values_list("id", "card"))
    by_run: dict[UUID, StoreRow] = {}
    for run_id, parent_id, step in family:
        if (row := rows.get(step) if parent_id == rollout.id else by_run.get(parent_id)) is None:
            continue
        if run_id in cards:
            by_run[run_id] = row
        if parent_id == rollout.id:
            row.run, row.error = cards.get(run_id), None if run_id in cards else "Its run is private to a colleague."
    return by_run


def _add_changes(by_run: dict[UUID, StoreRow]) -> None:
    approvals = with_shown_state(Approval.objects.filter(change_set__run__in=list(by_run))).order_by("id")
    about = {name: F(f"change_set__{name}") for name in ("run", "title", "summary", "phase", "ends_at", "approved")}
    latest = {each["change_set"]: each for each in approvals.values("id", "shown", "change_set", **about)}
    counts = _counts([key for key, each in latest.items() if each["approved"]])
    for key, each in latest.items():
        if each["shown"] == ApprovalState.WITHDRAWN:
            continue
        row, summary, counted = by_run[each["run"]], each["summary"], counts[key]
        row.changes.append(
            StoreChange(
                approval=each["id"],
                state=each["shown"],
                flagged=any(summary[name] for name in _TO_BE_READ),
                **{name: summary[name] for name in ("rows", "money")},
                **{name: each[name] for name in ("title", "phase", "ends_at")},
                **{name: counted[name] for name in ("made", "missed")},
                undone=counted["reversed"],
            )
        )
        has_ended = counted["ends"] and counted["ends"] == counted["restored"]
        row.undoable |= bool(counted["standing"] and not has_ended)


def _counts(change_sets: list[UUID]) -> dict[UUID, dict[str, Any]]:
    made = Q(state__in=TOOK_EFFECT, ending=False)
    found = Receipt.objects.filter(change_set__in=change_sets, ticked=True).values("change_set")
    found = found.annotate(
        made=Count("id", filter=made),
        missed=Count("id", filter=Q(state__in=_SHORT, ending=False)),
        reversed=Count("id", filter=made & Q(undone=True)),
        standing=Count("id", filter=made & Q(undone=False, reversible=True)),
        ends=Count("id", filter=Q(ending=True)),
        restored=Count("id", filter=Q(state__in=TOOK_EFFECT, ending=True)),
    )
    return defaultdict(lambda: defaultdict(int), {each["change_set"]: dict(each) for each in found})


def _add_undos(by_run: dict[UUID, StoreRow], member: Member) -> None:
    rows = {str(run_id): row for run_id, row in by_run.items()}
    undos = visible_runs(member).filter(
        store__in={row.store for row in rows.values()},
        id__gt=min(by_run, default=UUID(int=0)),
        capability="changes.undo",
    )
    for undone, card in undos.order_by("id").values_list("input__run", "card"):
        if undone in rows:
            rows[undone].undo = card

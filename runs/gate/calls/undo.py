"""`changes.undo`"""

import re
from collections.abc import Iterator
from typing import Any, Literal
from uuid import UUID

from django.db.models import QuerySet
from pydantic import Field, JsonValue

from atlas.errors import ConflictError
from atlas.workspaces.access import access_store
from capabilities.changes import ChangeSet, LeftAlone, Money
from capabilities.contract import AGAIN, Capability, Latency, Request, Risk, Schema, Trigger, Wait, Write, Written
from capabilities.registry.installed import find_capability
from runs.access import access_run, visible_runs
from runs.engine.states import RunState
from runs.gate import effects, rows
from runs.gate.context import WriteContext
from runs.gate.models import Phase, Receipt, StoredChangeSet
from runs.gate.policy import authorise
from runs.gate.undoing import changes_of, store_changed_by, undoable
from runs.models import Run

_PLEASE = r"(?:please|s il (?:te|vous) plait)"
_UNDO = r"(?:/undo|undo|revert|roll back|annule[rz]?|defais)"
_ASKS: dict[str | None, str] = {
    None: rf"{_UNDO}( (that|this|it|ca|cela|(the|my) last (changes?|one)"
    r"|la derniere modification|le dernier changement))?",
    "sale": rf"({_UNDO}|end|stop|cancel|(arrete|termine)[rz]?) ((the|my|this) sale|la promo(tion)?|les soldes)( now)?",
    "prices": rf"{_UNDO} ((the|my|that) (last )?price (changes?|rise|increase|cut)"
    r"|(le changement|la hausse|la baisse) des? prix)",
}


class UndoInput(Schema):
    run: UUID | None = Field(default=None, description="Default: the latest in this thread that has changes standing.")
    step: str | None = Field(default=None, max_length=500, description="Default: the whole run.")
    of: Literal["sale", "prices"] | None = Field(
        default=None, description="With no run: the sale in force, or this thread's latest other change of prices."
    )


def rehearse(ctx: Any, args: UndoInput) -> ChangeSet | Wait:
    assert isinstance(ctx, WriteContext)
    run = access_run(ctx.member, args.run) if args.run else _latest(ctx, args.of)
    if (store := store_changed_by(run, args.step)) and str(store.id) != ctx.store_id:
        ctx.use_store(access_store(ctx.member, store.id))
        return AGAIN  # Commits that, before a shop is read.
    receipts = undoable(run, args.step)
    _refuse_to_revive_a_temporary_change(receipts)
    standing = effects.net_effects(receipts, ctx.destinations).values()
    for capability_id in {row.via for row in standing}:
        authorise(find_capability(capability_id), ctx.member, ctx.store_id)
    reversals = effects.reversals(standing, ctx.destinations)
    if not receipts.filter(change_set__ends_at=None).exists():
        ctx.admit_restored(reversals)
    money = _money(ctx, reversals)
    return ChangeSet(title=_title(run, receipts), rows=list(reversals), left_alone=_for_good(receipts), money=money)


def _money(ctx: WriteContext, reversals: list[rows.Row]) -> Money | None:
    """Of the rows that will be made. Amounts that mean different things are not added up."""
    made = [row for row in reversals if effects.EDITED_SINCE not in row.flags]
    stakes = [money for destination, its in ctx.destinations.grouped(made) if (money := destination.money(its))]
    return stakes[0] if len(stakes) == 1 else None


def _latest(ctx: WriteContext, of: str | None) -> Run:
    """An undo is passed over, so that saying it twice goes two changes back."""
    sets = StoredChangeSet.objects.filter(run__stream_id=ctx.head.stream_id, approved=True, undoes=[])
    if of == "sale":
        return _sale_in_force(ctx)
    if of == "prices":
        sets = sets.filter(ends_at=None, summary__fields__has_key="price")
    if run := next(_with_changes(ctx, sets), None):
        return run
    what = "No price" if of else "Nothing"
    raise ConflictError(f"{what} that was changed from this thread is left to undo. Each mission has its own Undo.")


def _sale_in_force(ctx: WriteContext) -> Run:
    """This thread's own come before those that were started elsewhere."""
    sets = StoredChangeSet.objects.filter(run__in=visible_runs(ctx.member), approved=True, ends_at__isnull=False)
    runs = list(_with_changes(ctx, sets.exclude(phase=Phase.CLOSED, run__state=RunState.COMPLETED)))
    runs = [run for run in runs if str(run.stream_id) == ctx.head.stream_id] or runs
    if not runs:
        raise ConflictError("No sale is in force. One that has not started can be cancelled on its card.")
    if len(runs) > 1:
        raise ConflictError(f"{len(runs)} sales are in force. Open the one to end under Missions, and choose Undo.")
    return runs[0]


def _with_changes(ctx: WriteContext, sets: QuerySet[StoredChangeSet]) -> Iterator[Run]:
    for run_id in dict.fromkeys(sets.order_by("-id").values_list("run_id", flat=True)[:50]):
        run = access_run(ctx.member, run_id)
        if ctx.store_id in (None, str(run.store_id)) and changes_of(run).undoable:
            yield run


def _refuse_to_revive_a_temporary_change(receipts: QuerySet[Receipt]) -> None:
    undone = [each for ids in receipts.exclude(undoes=[]).values_list("undoes", flat=True) for each in ids]
    if undone and Receipt.objects.filter(id__in=undone, change_set__ends_at__isnull=False).exists():
        raise ConflictError("That would bring back a temporary change, with no end. Set it up again instead.")


def _title(run: Run, receipts: QuerySet[Receipt]) -> str:
    sets = StoredChangeSet.objects.filter(id__in=receipts.values("change_set")).order_by("id")
    titles = dict(sets.values_list("step", "title"))
    return f"Undo “{next(iter(titles.values())) if len(titles) == 1 else run.title}”"


def _for_good(receipts: QuerySet[Receipt]) -> list[LeftAlone]:
    lasting = rows.load(effects.standing(receipts).filter(reversible=False).order_by("id"))
    doubts = rows.load(rows.in_doubt(receipts).order_by("id"))
    return [
        *(LeftAlone(row.name, "It cannot be undone.") for row in lasting),
        *(LeftAlone(row.name, "It is uncertain. Settle it in the receipts, then undo again.") for row in doubts),
    ]


def _start(request: Request) -> dict[str, JsonValue] | None:
    for of, asks in _ASKS.items():
        if re.fullmatch(f"({_PLEASE} )?{asks}( {_PLEASE})?", request.words) and not request.attachments:
            return {"of": of} if of else {}
    return None


UNDO = Capability(
    id="changes.undo",
    version=1,
    name="Undo",
    description="Puts back the values that a run changed, and keeps those that were edited since.",
    domain="core",
    risk=Risk.EXTERNAL_WRITE,
    latency=Latency.HEAVY,
    input=UndoInput,
    output=Written,
    call=Write(rehearse, destination=None),
    trigger=Trigger(command="undo", example="undo that", start=_start),
)

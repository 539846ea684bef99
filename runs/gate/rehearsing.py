"""Makes a step's change set, and stores it with its approval."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.utils import timezone
from pydantic import BaseModel

from atlas.errors import AtlasError, ConflictError, TooLargeError
from capabilities.changes import MAX_CHANGES, Action, ChangeSet, LeftAlone, Money, left_out
from capabilities.contract import Ask, Capability, Done, Wait, Write, Written
from runs.engine.context import StepContext
from runs.gate import approvals, effects, rows, wording
from runs.gate.context import WriteContext
from runs.gate.destinations import PlainCall
from runs.gate.models import Approval, StoredChangeSet
from runs.gate.rows import Row
from runs.gate.summaries import summarise

MAX_TITLE = 200
UNTICKED = "It was unticked when an earlier version was approved. To change it, make a new request."


def rehearse(
    capability: Capability, ctx: WriteContext, args: BaseModel, fingerprint: str
) -> Approval | Ask | Wait | Done:
    made = capability.call.rehearse(ctx, args) if isinstance(capability.call, Write) else one_call(capability, args)
    if not isinstance(made, ChangeSet):
        return made
    changes = effects.rebased(checked(made, capability), ctx.effects, ctx.destinations)
    made, changes = _without_unticked(made, changes, ctx)
    ctx.name_run(made.title[:MAX_TITLE])
    lasting = ctx.lasting()
    # With no rows, it can still move an end.
    if not (changes or lasting or made.consent or (ctx.effects and made.ends_at)):
        ctx.reply(wording.nothing_to_change(made))
        return Done(Written(approval=None))
    if made.starts_at and ctx.effects:
        raise ConflictError("It has already begun, so it cannot start later. Undo it, and set it up again.")
    made = replace(made, notes=[*made.notes, *_notes(ctx)])
    change_set = store(capability, ctx, made, changes, fingerprint)
    # A correction that nobody decides must not keep an earlier version from starting or ending on time.
    limits = [made.ends_at]
    if lasting:
        limits.append(lasting.ends_at)
        if lasting.starts_at and lasting.starts_at > timezone.now():
            limits.append(lasting.starts_at)
    return approvals.request(ctx, change_set, by=min((limit for limit in limits if limit), default=None))


def end_apart(capability: Capability, ctx: WriteContext, lasting: StoredChangeSet, reason: str) -> Approval:
    """Makes what is left of a temporary change's end a change set of its own, so that it is shown for what it is."""
    unsent = rows.unsent(lasting).order_by("number")
    changes = [replace(row, ending=False) for row in rows.load(unsent)]
    unsent.delete()
    note = "Until this is approved, the temporary values stay in place."
    made = ChangeSet(title=f"End “{lasting}”", rows=list(changes), notes=[note])
    return approvals.request(ctx, store(capability, ctx, made, changes, lasting.fingerprint), reason=reason)


def store(
    capability: Capability, ctx: StepContext, made: ChangeSet, changes: list[Row], fingerprint: str
) -> StoredChangeSet:
    ctx.begin_writes()
    change_set = StoredChangeSet.objects.create(
        workspace_id=ctx.member.workspace_id,
        run_id=ctx.run_id,
        store_id=ctx.store_id,
        step=ctx.step.key,
        plan_version=ctx.step.added_in,
        fingerprint=fingerprint,
        capability=capability.id,
        capability_version=capability.version,
        undoes=sorted({row.via for row in changes} - {capability.id}),
        title=made.title[:MAX_TITLE],
        summary=summarise(made, changes).model_dump(mode="json"),
        left_alone=[asdict(each) for each in made.left_alone],
        starts_at=made.starts_at,
        ends_at=made.ends_at,
    )
    rows.add(change_set, changes)
    return change_set


def one_call(capability: Capability, args: BaseModel) -> ChangeSet:
    money = Money(capability.cost(args), "USD", "at most") if capability.cost else None
    return ChangeSet(title=capability.name, rows=[PlainCall.change(capability, args)], money=money)


def checked(made: ChangeSet, capability: Capability) -> list[Row]:
    if len(made.rows) > MAX_CHANGES:
        raise TooLargeError(
            f"That is {len(made.rows):,} changes, and one approval can have {MAX_CHANGES:,}. Narrow it."
        )
    changes = rows.rows_of(made.rows, capability.id)
    places = Counter((row.target, row.field) for row in changes)
    if len(places) < len(changes):
        twice = next(row for row in changes if places[row.target, row.field] > 1)
        raise AtlasError(f"That would change the {twice.field} of “{twice.name}” twice. Give it one value.")
    for row in changes:
        row.reversible = row.reversible and row.action != Action.CALL
    return changes


def _without_unticked(made: ChangeSet, changes: list[Row], ctx: WriteContext) -> tuple[ChangeSet, list[Row]]:
    """It follows the rebasing, so that what an earlier version left in such a place is not put back either."""
    if not (out := left_out(made.rows, ctx.unticked)):
        return made, changes
    names = {row.target: row.name for row in changes if (row.target, row.field) in out}
    made = replace(
        made,
        rows=[row for row in made.rows if (row.target, row.field) not in out],
        left_alone=[*(LeftAlone(name, UNTICKED) for name in names.values()), *made.left_alone],
    )
    return made, [row for row in changes if (row.target, row.field) not in out]


def _notes(ctx: WriteContext) -> Sequence[str]:
    notes = []
    if ctx.effects:
        made = wording.changes(len(ctx.effects))
        notes.append(f"This corrects {made} already made. It is worked out from the values before those.")
    if effects.standing(ctx.receipts()).filter(reversible=False).exists():
        notes.append("This step has already done something that cannot be undone, and that stays done.")
    return notes

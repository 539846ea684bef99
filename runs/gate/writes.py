"""Takes a step from rehearsal to receipts. Each call finds in the tables how far it has come, and goes on."""

from collections import Counter
from dataclasses import replace
from datetime import datetime
from functools import partial

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone
from pydantic import BaseModel

from atlas.errors import AtlasError, ConnectionNeededError, TransientError, UncertainError
from capabilities.contract import AGAIN, Answer, Capability, Done, Resumption, Wait, WaitReason, Written
from runs.children.models import Child
from runs.engine.endings import BlockedError, Declined
from runs.engine.states import StepState
from runs.gate import approvals, budgets, effects, reconciling, rows, wording
from runs.gate.context import WriteContext
from runs.gate.destinations import PlainCall
from runs.gate.models import Approval, ApprovalState, Phase, Receipt, ReceiptState, StoredChangeSet
from runs.gate.rehearsing import end_apart, rehearse
from runs.gate.sending import Sender, others_in_doubt

HELD_SECONDS = 3
UNSENT_SECONDS = 2
MAX_OUTAGE_PAUSE_SECONDS = 300


def write(capability: Capability, ctx: WriteContext, args: BaseModel, fingerprint: str) -> Answer | Declined:
    change_set = ctx.change_sets().exclude(phase=Phase.CLOSED).defer("left_alone").first()
    if change_set is None:
        return _begin(capability, ctx, args, fingerprint)
    reconciling.take_answer(ctx)
    ctx.resumed = None
    return _Writing(capability, ctx, args, change_set).go_on(fingerprint)


def _begin(capability: Capability, ctx: WriteContext, args: BaseModel, fingerprint: str) -> Answer:
    """What the rehearsal saves is wrapped, so that it never sees the gate's own waits."""
    match ctx.resumed:
        case Resumption(state={"rehearsal": saved}):
            ctx.resumed = replace(ctx.resumed, state=saved)
        case _:
            ctx.resumed = None
    lasting = ctx.lasting()
    try:
        made = rehearse(capability, ctx, args, fingerprint)
    except AtlasError as error:
        if lasting is None or isinstance(error, TransientError | UncertainError | ConnectionNeededError):
            raise
        return _fall_back(ctx, lasting, fingerprint, str(error))
    if isinstance(made, Approval):
        return _after_request(made)
    if isinstance(made, Done):
        return made
    if lasting and lasting.ends_at:
        if (left := (lasting.ends_at - timezone.now()).total_seconds()) <= 0:
            return _fall_back(ctx, lasting, fingerprint, "The correction was not settled in time.")
        made = replace(made, seconds=min(made.seconds or left, left))
    return replace(made, state={"rehearsal": made.state})


def _fall_back(ctx: WriteContext, lasting: StoredChangeSet, fingerprint: str, reason: str) -> Wait:
    """A temporary change must start and end as approved, even if its correction fails."""
    ctx.begin_writes()
    revived = rows.set_aside(lasting).update(state=ReceiptState.PENDING, reason="", settled_at=None)
    lasting.fingerprint, lasting.phase = fingerprint, Phase.APPLYING if revived else Phase.LASTING
    lasting.save(update_fields=["fingerprint", "phase"])
    ctx.reply(f"{reason} “{lasting}” goes on as it was approved.")
    return AGAIN


def _after_request(approval: Approval) -> Wait:
    return approvals.wait_for(approval) if approval.state == ApprovalState.PENDING else AGAIN


def _until(ctx: WriteContext, change_set: StoredChangeSet, moment: datetime) -> Wait:
    if ctx.head.parent_id:
        ctx.begin_commands()  # A child's row is written under its stream's lock, as a cancel does.
        Child.objects.filter(run_id=ctx.run_id).update(resting=True)
    return Wait(WaitReason.TIME, change_set.wake_key, max((moment - timezone.now()).total_seconds(), 0.05))


class _Writing:
    def __init__(self, capability: Capability, ctx: WriteContext, args: BaseModel, change_set: StoredChangeSet) -> None:
        self._capability, self._ctx, self._args, self._set = capability, ctx, args, change_set
        self._approval = change_set.approvals.latest("id")

    def go_on(self, fingerprint: str) -> Answer | Declined:
        approval, ctx = self._approval, self._ctx
        if self._set.fingerprint != fingerprint:
            return self._replace(ApprovalState.WITHDRAWN, rows.CORRECTED)
        if approval.state == ApprovalState.PENDING:
            if ctx.step.wait is None and ctx.step.added_in == self._set.plan_version and not self._set.approved:
                return self._replace(ApprovalState.WITHDRAWN, "Its run was cancelled.")
            approvals.keep_time(ctx, approval)
            return _after_request(approval)
        if approval.state != ApprovalState.APPROVED:
            return self._decline()
        if self._set.starts_at and timezone.now() < self._set.starts_at:
            return _until(ctx, self._set, self._set.starts_at)
        if broken := approvals.broken_binding(approval, self._capability):
            return self._replace(ApprovalState.VOID, broken)
        try:
            return self._carry_out()
        except approvals.LapsedError as lapsed:
            return self._ask_again(str(lapsed))
        except TransientError as outage:
            if self._set.ends_at is None:
                raise
            # No number of attempts is enough to give up on: a temporary change that is left in place never ends.
            overdue = (timezone.now() - self._set.ends_at).total_seconds()
            pause = max(min(overdue / 2, MAX_OUTAGE_PAUSE_SECONDS) if overdue > 0 else 30, outage.retry_after, 1)
            raise BlockedError(StepState.SLEEPING, f"{outage} Atlas keeps trying.", pause) from None

    def _ask_again(self, reason: str) -> Answer:
        ctx, change_set = self._ctx, self._set
        is_ending = rows.unsent(change_set).filter(ending=True).exists()
        if is_ending and (waiting := reconciling.wait_on(change_set, change_set.receipts.all())):
            return waiting
        ctx.begin_writes()
        approvals.end(self._approval, ApprovalState.VOID, reason)
        if not is_ending:
            return _after_request(approvals.request(ctx, change_set, reason=reason))
        self._move_to(Phase.CLOSED)
        ctx.reply(f"“{change_set}” is due to end, and that needs a new approval. {reason}")
        return _after_request(end_apart(self._capability, ctx, change_set, reason))

    def _replace(self, state: ApprovalState, reason: str) -> Answer:
        """Gives the change set up, so that the next call rehearses anew. That needs to know what this one did."""
        reconciling.read_again(self._ctx, self._set.receipts.all())
        if waiting := reconciling.wait_on(self._set, self._set.receipts.all()):
            return waiting
        self._ctx.begin_writes()
        if state == ApprovalState.VOID:
            self._ctx.reply(f"{reason} Its approval is void, so I am rehearsing “{self._set}” again.")
            approvals.end(self._approval, state, reason)
        self._set.approvals.filter(state=ApprovalState.PENDING).update(state=state, reason=reason)
        self._close(reason)
        return AGAIN

    def _decline(self) -> Answer | Declined:
        ctx, reason = self._ctx, wording.declined(self._approval)
        ctx.begin_writes()
        self._close(reason)
        if standing := ctx.change_sets().filter(approved=True).values_list("title", flat=True).first():
            ctx.name_run(standing)
        if lasting := ctx.lasting():
            return _fall_back(ctx, lasting, self._set.fingerprint, reason)
        ctx.reply(f"{reason} {wording.what_stays(len(ctx.effects))}")
        return Declined(reason)

    def _close(self, reason: str) -> None:
        if self._set.approved:
            rows.drop(rows.unsent(self._set), f"{rows.NOT_SENT} {reason}")
        self._move_to(Phase.CLOSED)

    def _move_to(self, phase: Phase) -> None:
        self._ctx.begin_writes()
        self._set.phase = phase
        self._set.save(update_fields=["phase"])

    def _carry_out(self) -> Answer:
        ctx, change_set, sender = self._ctx, self._set, Sender(self._ctx, self._approval)
        reconciling.read_again(ctx, change_set.receipts.all(), sender)
        has_ended = change_set.ends_at is not None and timezone.now() >= change_set.ends_at
        if has_ended and self._add_its_end():
            return AGAIN
        if unsent := rows.load(rows.unsent(change_set).order_by("number")):
            budgets.reserve(ctx, self._capability, self._args)
            sender.send(unsent)
        if waiting := self._unfinished(sender):
            return waiting
        if change_set.ends_at and not has_ended:
            return self._last(change_set.ends_at)
        return self._finish()

    def _add_its_end(self) -> bool:
        """Reverses what still stands. A row that was in doubt gets its reverse once it is known."""
        late = rows.unsent(self._set).filter(ending=False)
        tried = set(self._set.receipts.filter(ending=True).values_list("target", "field"))
        left = [effect for place, effect in self._ctx.effects.items() if place not in tried]
        if not (left or late.exists()):
            return False
        self._ctx.begin_writes()
        rows.drop(late, "Its end came before it was sent.")
        ends = [replace(effects.reversal(effect), ending=True) for effect in left]
        self._ctx.admit_restored(ends)
        rows.add(self._set, ends)
        return True

    def _unfinished(self, sender: Sender) -> Answer | None:
        ctx, change_set = self._ctx, self._set
        if sender.interrupted:
            return AGAIN
        holders = others_in_doubt(ctx, list(sender.held))
        if orphans := list(reconciling.abandoned(holders).values_list("id", flat=True)):
            reconciling.read_again(ctx, Receipt.objects.filter(id__in=orphans))
        waiting = reconciling.wait_on(change_set, change_set.receipts.all() | Receipt.objects.filter(id__in=orphans))
        if not (unsent := rows.unsent(change_set)).exists():
            return waiting
        if unsent.exclude(target__in=sender.held).exists() or not (waiting or holders.exists()):
            return Wait(WaitReason.TIME, change_set.wake_key, UNSENT_SECONDS)
        if waiting or ctx.transaction:
            return waiting or AGAIN
        raise BlockedError(StepState.SLEEPING, wording.held(holders), HELD_SECONDS)

    def _last(self, ends_at: datetime) -> Answer:
        if not effects.standing(self._ctx.receipts()).exists():
            return self._finish()
        if self._set.phase == Phase.APPLYING:
            self._report(ending=False)
            self._move_to(Phase.LASTING)
        return _until(self._ctx, self._set, ends_at)

    def _finish(self) -> Done:
        was_reported = self._set.phase == Phase.LASTING
        self._move_to(Phase.CLOSED)
        ticked = self._set.receipts.filter(ticked=True)
        counts = Counter(dict(ticked.values_list("state").annotate(Count("id"))))
        if self._set.undoes:
            self._wake_what_was_undone()
        elif isinstance(plain := self._ctx.destinations.of(self._capability.id), PlainCall) and plain.done:
            return replace(plain.done, verified=False)
        if not was_reported:
            self._report(ending=False)
        if ticked.filter(ending=True).exists():
            self._report(ending=True)
        short = counts[ReceiptState.CONFLICT] + counts[ReceiptState.FAILED]
        result = Written(approval=self._approval.id, **counts)
        return Done(result, verified=not counts[ReceiptState.UNVERIFIED], partial=short > 0)

    def _wake_what_was_undone(self) -> None:
        """A temporary change that is undone has nothing left to wait for."""
        for lasting in StoredChangeSet.objects.filter(Q(store=self._set.store_id), phase=Phase.LASTING):
            transaction.on_commit(partial(reconciling.wake, lasting), robust=True)

    def _report(self, *, ending: bool) -> None:
        ctx, receipts = self._ctx, self._set.receipts.filter(ticked=True, ending=ending)
        title = f"End of “{self._set}”" if ending else self._set.title
        verified = rows.load(receipts.filter(state=ReceiptState.VERIFIED, undone=False).order_by("number"))
        grouped = ctx.destinations.grouped(verified)
        handed = [destination.hand_over(its, title=title, ending=ending) for destination, its in grouped]
        parts = [wording.report(title, receipts), *(each.text for each in handed)]
        ctx.reply("\n\n".join(filter(None, parts)), [ref for each in handed for ref in each.artifacts])

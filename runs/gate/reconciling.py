"""Finds out what became of writes in doubt: by reading, by a safe resend, and in the end by asking a person."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from functools import partial
from typing import Any, cast

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from pydantic import Field

from atlas.errors import ConflictError
from atlas.workspaces.decisions import record
from atlas.workspaces.models import Member
from capabilities.changes import GONE, Action
from capabilities.contract import Ask, Schema, Wait, WaitReason
from capabilities.registry.installed import find_capability
from runs.engine import database, outbox, storage, transitions
from runs.engine.states import ENDED
from runs.gate import rows, wording
from runs.gate.context import WriteContext
from runs.gate.database import query
from runs.gate.destinations import holds
from runs.gate.models import Phase, Receipt, ReceiptState, StoredChangeSet
from runs.gate.policy import authorise
from runs.gate.rows import Finding, Row
from runs.gate.sending import Sender

R = ReceiptState

PATIENCE = timedelta(minutes=2)  # Atlas reads for this long before it asks, and goes on reading while it asks.
RESEND_AFTER = timedelta(seconds=2)
MAX_RESENDS = 3
MAX_PAUSE_SECONDS = 600
MAX_ASKED = 1000


class Verdict(StrEnum):
    APPLIED = "applied"
    NOT_APPLIED = "not_applied"
    SEND_AGAIN = "send_again"


class Settlement(Schema):
    verdict: Verdict = Field(title="What did you find?")


def read_again(ctx: WriteContext, receipts: QuerySet[Receipt], sender: Sender | None = None) -> None:
    """With a sender, rows that carry a key or a condition are sent again."""
    doubts = rows.load(rows.in_doubt(receipts).order_by("id"))
    calls = [row for row in doubts if row.action == Action.CALL]
    receipts.filter(id__in=[row.id for row in calls], state=R.PENDING).update(state=R.UNCERTAIN, reason=wording.LOST)
    for destination, its_rows in ctx.destinations.grouped(row for row in doubts if row.action != Action.CALL):
        for batch in cast(Sequence[Sequence[Row]], destination.batches(its_rows)):
            database.release()
            read = list(zip(batch, destination.read(batch), strict=True))
            findings = [
                Finding(row, R.VERIFIED, seen)
                if holds(destination, row, seen, row.after)
                else Finding(row, R.UNCERTAIN, None if seen == GONE else seen, wording.NOT_FOUND)
                for row, seen in read
            ]
            rows.record(findings)
            missing = [row for row, state, *_ in findings if state == R.UNCERTAIN and _is_due_a_resend(row)]
            if sender and (safe := [row for row in missing if destination.can_resend(row)]):
                sender.resend(destination, safe)


def _is_due_a_resend(row: Row) -> bool:
    return row.sends <= MAX_RESENDS and row.sent_at is not None and timezone.now() - row.sent_at >= RESEND_AFTER


def abandoned(receipts: QuerySet[Receipt]) -> QuerySet[Receipt]:
    """Those that no step of their own is still looking into."""
    return receipts.filter(change_set__run__state__in=ENDED) | receipts.filter(change_set__phase=Phase.CLOSED)


def wait_on(change_set: StoredChangeSet, receipts: QuerySet[Receipt]) -> Ask | Wait | None:
    """None if nothing is in doubt."""
    doubts = rows.load(rows.in_doubt(receipts).order_by("id")[:MAX_ASKED])
    if not doubts:
        return None
    [(now,)] = query("now")
    age = now - max(row.sent_at or now for row in doubts)
    can_be_read = any(row.action != Action.CALL for row in doubts)
    # Each wake-up takes the question from a person who may be answering it, so none comes sooner than is of use.
    pause = min(max(age.total_seconds() / 2, 1), MAX_PAUSE_SECONDS) if can_be_read else MAX_PAUSE_SECONDS
    if age < PATIENCE and can_be_read:
        return Wait(WaitReason.TIME, change_set.wake_key, pause)
    asked = {"at": now.isoformat(), "receipts": [row.id for row in doubts]}
    return Ask(wording.doubt(doubts), Settlement, cast(Any, asked), pause, change_set.wake_key)


def take_answer(ctx: WriteContext) -> None:
    """It covers only the sends that the question was about."""
    if ctx.resumed and ctx.resumed.signal and "verdict" in ctx.resumed.signal:
        asked = cast(dict[str, Any], ctx.resumed.state)
        receipts = Receipt.objects.filter(id__in=asked["receipts"], sent_at__lte=datetime.fromisoformat(asked["at"]))
        _settle(receipts, Settlement.model_validate(ctx.resumed.signal).verdict, ctx.member)


@transaction.atomic
def settle(receipts: QuerySet[Receipt], verdict: Verdict, *, by: Member) -> None:
    """A person's word on uncertain writes of one run."""
    doubts = rows.in_doubt(receipts)
    doubts = doubts.filter(state=R.UNCERTAIN) | abandoned(doubts)
    if verdict == Verdict.SEND_AGAIN and abandoned(doubts).exists():
        raise ConflictError("This run has ended, so nothing would be sent. Retry it first.")
    if not (change_sets := _settle(doubts, verdict, by)):
        raise ConflictError("None of these writes is uncertain any more.")
    for change_set in change_sets:
        transaction.on_commit(partial(wake, change_set))


@transaction.atomic
def _settle(receipts: QuerySet[Receipt], verdict: Verdict, member: Member) -> list[StoredChangeSet]:
    doubts = rows.in_doubt(receipts)
    change_sets = list(StoredChangeSet.objects.filter(id__in=doubts.values("change_set")).defer("left_alone"))
    for change_set in change_sets:
        authorise(find_capability(change_set.capability), member, change_set.store_id)
        its_rows = rows.load(doubts.filter(change_set=change_set))
        state, said = {
            Verdict.APPLIED: (R.UNVERIFIED, "says that it was applied"),
            Verdict.NOT_APPLIED: (R.FAILED, "says that it was not applied"),
            Verdict.SEND_AGAIN: (R.PENDING, "asked to send it again"),
        }[verdict]
        rows.record([Finding(row, state, reason=f"{member.user} {said}.") for row in its_rows])
        details = {"run": str(change_set.run_id), "verdict": str(verdict), "rows": len(its_rows)}
        record(member, "write.settled", change_set.title, change_set.store_id, **cast(Any, details))
    return change_sets


def wake(change_set: StoredChangeSet) -> None:
    """Has its step look at it now, if that is waiting. Call it outside a transaction."""
    if graph := storage.load(change_set.run_id):
        storage.apply(graph, partial(transitions.nudge, graph, change_set.step, change_set.wake_key))
        outbox.hurry(graph)

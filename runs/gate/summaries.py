"""What an approval says of its change set as a whole, and what rules measure."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from typing import Any

from pydantic import BaseModel

from capabilities.changes import Action, ChangeSet, Money
from runs.gate.rows import Row

MAX_FLAGS = 20
UNBOUNDED = Decimal(10**6)  # The move of a number from 0, in percent.


class Summary(BaseModel):
    rows: int
    targets: int
    fields: dict[str, int]
    flags: dict[str, int]
    irreversible: int
    unseen: int
    largest_percent: Decimal
    money: Money | None
    notes: list[str]
    recipients: list[str]
    publication: str
    permissions: str
    left_alone: int
    in_the_store: bool = True  # If not, its store only says where the work belongs, as for a workflow.


def summarise(change_set: ChangeSet, rows: Sequence[Row]) -> Summary:
    both = (*rows, *change_set.rows)  # As rehearsed, a correction's rows start from the original values.
    moves = {(row.before, row.after) for row in both if _is_scalar(row.before) and _is_scalar(row.after)}
    return Summary(
        rows=len(rows),
        targets=len({row.target for row in rows}),
        fields=Counter(row.field.partition(":")[0] for row in rows),
        flags=dict(Counter(flag for row in rows for flag in row.flags).most_common(MAX_FLAGS)),
        irreversible=sum(not row.reversible or row.action == Action.CALL for row in rows),
        unseen=change_set.unseen,
        largest_percent=max((_percent(*move) for move in moves), default=Decimal(0)),
        money=change_set.money,
        notes=list(change_set.notes),
        recipients=list(change_set.recipients),
        publication=change_set.publication,
        permissions=change_set.permissions,
        in_the_store=any(map(_changes_stores, {row.via for row in rows})),
        left_alone=len(change_set.left_alone),
    )


def _changes_stores(capability_id: str) -> bool:
    return capability_id.startswith(("catalog.", "shopify."))


def _is_scalar(value: object) -> bool:
    return not isinstance(value, dict | list)


def _percent(before: Any, after: Any) -> Decimal:
    first, second = _number(before), _number(after)
    if first is None or second is None or first == second:  # One that appears or is cleared has not moved.
        return Decimal(0)
    if not first:
        return UNBOUNDED
    return round(min(abs(second - first) / abs(first) * 100, UNBOUNDED), 2)


def _number(value: Any) -> Decimal | None:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number.adjusted()) < 30 else None

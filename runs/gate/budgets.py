"""Reserves a call's cost before it is made, and settles it afterwards. Amounts are US dollars."""

from datetime import UTC, date, datetime, timedelta
from decimal import ROUND_UP, Decimal
from functools import partial
from itertools import accumulate
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone
from pydantic import BaseModel

from atlas.workspaces.access import require_role
from atlas.workspaces.decisions import record
from atlas.workspaces.members import rights_changed
from atlas.workspaces.models import Member, Role
from capabilities.contract import Capability
from capabilities.plans import Plan
from runs.children.family import ancestors_of
from runs.engine import database
from runs.engine.context import StepContext
from runs.engine.endings import BlockedError
from runs.engine.states import StepState
from runs.gate.database import query
from runs.gate.models import Budget, Charge

PER_MONTH, PER_RUN = Decimal(100), Decimal(5)
RECHECK_SECONDS = 1
_UNIT = Decimal("0.000001")
_RETURNED = ("id", "run_id", "step", "limit", "per_run", "used")


def _month() -> date:
    return timezone.now().date().replace(day=1)


def of_workspace(workspace_id: UUID) -> Budget:
    defaults = {"limit": PER_MONTH, "per_run": PER_RUN, "month": _month()}
    budget, _ = Budget.objects.get_or_create(workspace_id=workspace_id, run=None, step="", defaults=defaults)
    if budget.month and budget.month < _month():
        budget.month, budget.used = _month(), Decimal(0)
    return budget


def reserve(ctx: StepContext, capability: Capability, args: BaseModel) -> None:
    if capability.cost:
        reserve_amount(ctx, capability.cost(args))


def reserve_amount(ctx: StepContext, most: Decimal) -> None:
    """Raises `BlockedError` if any budget above the step lacks the most that the call can cost."""
    amount = max(most, Decimal(0)).quantize(_UNIT, ROUND_UP)
    with transaction.atomic():
        charge, budgets = _charged(ctx, amount)
        for budget in budgets:
            limit = budgets[0].per_run if budget.limit is None and budget.run_id and not budget.step else budget.limit
            if limit is not None and budget.used + amount > limit:
                raise _blocked(ctx, budget, limit, amount, charge)
    database.release()
    ctx.has_reserved = True
    ctx.after_call.append(partial(_settle, ctx, charge, amount))


def _charged(ctx: StepContext, amount: Decimal) -> tuple[int, list[Budget]]:
    """The new charge's id, and the budgets as they were: the workspace's, those of the runs, and those of the steps."""
    rows = query(
        "reserve",
        workspace=ctx.head.workspace_id,
        run=ctx.run_id,
        runs=[*(ancestors_of(ctx.run_id) if ctx.head.parent_id else []), ctx.run_id],
        step=ctx.step.key,
        steps=list(accumulate(ctx.step.key.split("/"), lambda parent, child: f"{parent}/{child}")),
        capability=ctx.step.capability,
        timeout=ctx.step.timeout,
        amount=amount,
        per_month=PER_MONTH,
        per_run=PER_RUN,
    )
    return rows[0][0], [Budget(**dict(zip(_RETURNED, values, strict=True))) for _, *values in rows]


def _blocked(ctx: StepContext, budget: Budget, limit: Decimal, amount: Decimal, charge: int) -> BlockedError:
    whose = f"The budget of step “{budget.step}”" if budget.step else "This run's budget"
    whose = whose if budget.run_id in (None, ctx.run_id) else "The budget of the mission above this one"
    whose = whose if budget.run_id else "The workspace's budget for this month"
    need = f"“{ctx.step.title}” needs up to {_dollars(amount)}"
    open_charges = Charge.objects.filter(spent=None, deadline__gt=timezone.now(), budgets__contains=[budget.id])
    if budget.used - (open_charges.exclude(id=charge).aggregate(held=Sum("reserved"))["held"] or 0) + amount <= limit:
        return BlockedError(StepState.SLEEPING, f"{whose} is reserved by other calls, and {need}.", RECHECK_SECONDS)
    next_month = datetime.combine((_month() + timedelta(days=32)).replace(day=1), datetime.min.time(), UTC)
    said = f"{whose} has {_dollars(max(limit - budget.used, Decimal(0)))} left of {_dollars(limit)}, and {need}."
    seconds = None if budget.run_id else (next_month - timezone.now()).total_seconds()
    return BlockedError(StepState.WAITING_FOR_USER, f"{said} It goes on when the budget is raised.", seconds)


def _dollars(amount: Decimal) -> str:
    return f"${amount:,.2f}" if amount == round(amount, 2) else f"${amount.normalize():,f}"


@transaction.atomic
def _settle(ctx: StepContext, charge: int, reserved: Decimal) -> None:
    """A call that does not say what it spent has spent all that was reserved."""
    spent = reserved if ctx.spent is None else ctx.spent.quantize(_UNIT, ROUND_UP)
    query("settle", workspace=ctx.head.workspace_id, charge=charge, spent=spent)


def limits_in(plan: Plan, parent: str = "") -> dict[str, Decimal]:
    return {f"{parent}/{spec.key}".lstrip("/"): spec.budget for spec in plan.steps if spec.budget is not None}


def limit_of_run(member: Member, asked: Decimal | None) -> dict[str, Decimal]:
    if asked is None:
        return {}
    if (usual := of_workspace(member.workspace_id).per_run) is not None and asked > usual:
        require_role(member, Role.OWNER, to=f"give a run more than {_dollars(usual)}")
    return {"": asked}


def allot(workspace_id: UUID, run_id: UUID, limits: dict[str, Decimal]) -> None:
    """By step key; blank for the run. A budget that exists keeps its limit, which a person may have raised."""
    budgets = [Budget(workspace_id=workspace_id, run_id=run_id, step=key, limit=limit) for key, limit in limits.items()]
    Budget.objects.bulk_create(budgets, ignore_conflicts=True)


def allot_to_children(ctx: StepContext, plan: Plan) -> None:
    if limits := limits_in(plan, ctx.step.key):
        ctx.begin_writes()
        allot(ctx.member.workspace_id, ctx.run_id, limits)


@transaction.atomic
def change(budget: Budget, subject: str, *, by: Member, **limits: Any) -> None:
    """Steps that wait at a limit try again."""
    require_role(by, Role.OWNER, to="change a budget")
    rights_changed(by.workspace_id)
    Budget.objects.filter(id=budget.id).update(**limits)
    record(
        by, "budget.changed", subject, None, **{name: None if new is None else str(new) for name, new in limits.items()}
    )

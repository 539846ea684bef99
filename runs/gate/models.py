"""The gate's tables."""

from decimal import Decimal
from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils import timezone

from atlas.ids import new_id
from atlas.workspaces.models import Role, Store, TenantModel, User
from runs.engine.models import BusyTenantModel, Run


class Phase(models.TextChoices):
    APPLYING = "applying"  # Or awaiting approval, or its start.
    LASTING = "lasting"  # Applied and reported, with its end still to come.
    CLOSED = "closed"


class StoredChangeSet(TenantModel):
    """One rehearsal of one step. Its rows are its receipts."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    store = models.ForeignKey(Store, models.CASCADE, null=True, blank=True, related_name="+")
    step = models.TextField()
    plan_version = models.IntegerField()
    fingerprint = models.TextField(help_text="Of the call. A correction that leaves it the same keeps the change set.")
    capability = models.TextField()
    capability_version = models.IntegerField()
    undoes = ArrayField(models.TextField(), blank=True, help_text="The capabilities whose rows it reverses.")
    title = models.TextField()
    summary = models.JSONField()
    left_alone = models.JSONField()
    starts_at = models.DateTimeField(null=True, blank=True)
    ends_at = models.DateTimeField(null=True, blank=True)
    approved = models.BooleanField(default=False, help_text="At some time. Only then are its rows shown as receipts.")
    phase = models.TextField(choices=Phase, default=Phase.APPLYING)
    terms: Any = models.JSONField(null=True, blank=True, help_text="In a staging run: what the rules make of it.")
    end_missed = models.BooleanField(default=False, help_text="Its run could not end it, and people have been told.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name = "change set"
        indexes = [models.Index(fields=["ends_at"], condition=~Q(phase="closed"), name="open_change_sets")]

    def __str__(self) -> str:
        return self.title

    @property
    def wake_key(self) -> str:
        return f"changes:{self.id}"


class ReceiptState(models.TextChoices):
    PENDING = "pending"
    VERIFIED = "verified"  # Read back.
    UNVERIFIED = "unverified"  # Only the destination's or a person's word says that it was done.
    CONFLICT = "conflict"
    FAILED = "failed"
    UNCERTAIN = "uncertain"


UNSETTLED = (ReceiptState.PENDING, ReceiptState.UNCERTAIN)
TOOK_EFFECT = (ReceiptState.VERIFIED, ReceiptState.UNVERIFIED)


class Receipt(BusyTenantModel):
    """`capabilities.changes.Change` explains the first fields."""

    change_set = models.ForeignKey(
        StoredChangeSet, models.CASCADE, related_name="receipts", db_index=False, db_constraint=False
    )
    number = models.IntegerField()
    target = models.TextField()
    field = models.TextField()
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)
    label = models.TextField(blank=True)
    action = models.TextField()
    flags = models.JSONField()
    tie = models.TextField(blank=True)
    relative = models.BooleanField()
    reversible = models.BooleanField()
    via = models.TextField(help_text="The capability whose destination takes it.")
    undoes = models.JSONField(help_text="The ids of the receipts of another run that it reverses.")
    ending = models.BooleanField(help_text="The gate added it, to end a temporary change.")

    ticked = models.BooleanField(db_default=True)
    state = models.TextField(choices=ReceiptState, db_default=ReceiptState.PENDING.value)
    observed = models.JSONField(null=True, blank=True)
    reason = models.TextField(blank=True, db_default="")
    sends = models.IntegerField(db_default=0)
    sent_at = models.DateTimeField(null=True, blank=True, help_text="The intent: committed before it left Atlas.")
    settled_at = models.DateTimeField(null=True, blank=True)
    undone = models.BooleanField(db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["target"], condition=Q(sent_at__isnull=False), name="receipts_sent_to_a_target")
        ]
        constraints = [
            models.UniqueConstraint(fields=["change_set", "number"], name="one_receipt_per_number"),
            models.CheckConstraint(
                name="a_receipt_has_a_time_once_settled",
                condition=Q(state__in=list(map(str, UNSETTLED)), settled_at=None)
                | ~Q(state__in=list(map(str, UNSETTLED))) & Q(settled_at__isnull=False),
            ),
            models.CheckConstraint(
                name="an_unticked_row_is_never_used", condition=Q(ticked=True) | Q(state="pending", sent_at=None)
            ),
        ]

    def __str__(self) -> str:
        return f"{self.label or self.target}: {self.field}"


class ApprovalState(models.TextChoices):
    PENDING = "pending"
    APPROVED = "approved"
    REJECTED = "rejected"
    EXPIRED = "expired"
    WITHDRAWN = "withdrawn"  # Its step was cancelled or corrected first.
    VOID = "void"  # It was approved, but no longer covered the change when that was to be made.


class Approval(TenantModel):
    """A change set's latest approval is the one that counts."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    change_set = models.ForeignKey(StoredChangeSet, models.CASCADE, related_name="approvals")
    digest = models.TextField(help_text="Of the workspace, store, step, capability version, rows and ticks.")
    state = models.TextField(choices=ApprovalState, default=ApprovalState.PENDING)
    reason = models.TextField(blank=True, help_text="Why a person is asked in spite of a rule, or why it is void.")
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    authors = ArrayField(models.UUIDField(), help_text="Of its run, by then. None of them is a second person.")
    decided_by = models.ForeignKey(
        User, models.PROTECT, null=True, blank=True, related_name="+", help_text="Blank if a rule approved it."
    )
    created_at = models.DateTimeField(default=timezone.now)
    remind_at = models.DateTimeField(null=True, blank=True)
    expires_at = models.DateTimeField()
    decided_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [models.Index(fields=["workspace", "-id"], condition=Q(state="pending"), name="pending_approvals")]

    def __str__(self) -> str:
        return str(self.change_set)


class Level(models.TextChoices):
    OFF = "off"
    ASK = "ask"
    AUTO = "auto"


_NOT_NEGATIVE = [MinValueValidator(Decimal(0))]


class Rule(TenantModel):
    """How much a capability may do by itself, and who approves the rest. An unsaved one holds the defaults."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    capability = models.CharField(max_length=100, blank=True, help_text="Blank: all that need an approval.")
    store = models.ForeignKey(Store, models.CASCADE, null=True, blank=True, related_name="+", help_text="Blank: all.")
    level = models.TextField(choices=Level, default=Level.ASK)
    max_rows = models.PositiveIntegerField(default=50, help_text="For `auto`: a larger change set asks.")
    max_percent = models.DecimalField(
        max_digits=8,
        decimal_places=2,
        default=Decimal(10),
        null=True,
        blank=True,
        validators=_NOT_NEGATIVE,
        help_text="For `auto`: how far a number may move.",
    )
    max_amount = models.DecimalField(
        max_digits=14,
        decimal_places=2,
        null=True,
        blank=True,
        validators=_NOT_NEGATIVE,
        help_text="For `auto`: the money at stake, in the change set's currency.",
    )
    approver_role = models.TextField(choices=[(role, role) for role in ("editor", "owner")], default=Role.EDITOR)
    second_person = models.BooleanField(default=False, help_text="Whoever asked for a change cannot approve it.")
    expiry_hours = models.PositiveIntegerField(
        default=7 * 24, validators=[MinValueValidator(1), MaxValueValidator(90 * 24)]
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "capability", "store"], nulls_distinct=False, name="one_rule_per_scope"
            )
        ]

    def __str__(self) -> str:
        return f"{self.capability or 'Every change'}: {self.level}"


class Budget(TenantModel):
    """US dollars: for the workspace in a calendar month (UTC), for a run, or for a step and all that it spawns."""

    run = models.ForeignKey(Run, models.CASCADE, null=True, blank=True, related_name="+")
    step = models.TextField(blank=True)
    limit = models.DecimalField(max_digits=15, decimal_places=6, null=True, blank=True, validators=_NOT_NEGATIVE)
    per_run = models.DecimalField(
        max_digits=15,
        decimal_places=6,
        null=True,
        blank=True,
        validators=_NOT_NEGATIVE,
        help_text="On the workspace's: the limit of a run that has none of its own.",
    )
    month = models.DateField(null=True, blank=True, help_text="On the workspace's: the month of `used`.")
    used = models.DecimalField(max_digits=18, decimal_places=6, default=Decimal(0), help_text="Spent, or reserved.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "run", "step"], nulls_distinct=False, name="one_budget_per_scope"
            )
        ]

    def __str__(self) -> str:
        return f"{self.step or self.run_id or self.workspace}"


class Charge(TenantModel):
    """One call's cost. If its worker is lost, all that was reserved stays used."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+")
    step = models.TextField()
    capability = models.TextField()
    budgets = ArrayField(models.BigIntegerField())
    reserved = models.DecimalField(max_digits=18, decimal_places=6)
    spent = models.DecimalField(max_digits=18, decimal_places=6, null=True, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(help_text="Of its call.")

    class Meta:
        indexes = [models.Index(fields=["workspace", "deadline"], condition=Q(spent=None), name="open_charges")]

    def __str__(self) -> str:
        return f"{self.capability}: {self.reserved if self.spent is None else self.spent}"

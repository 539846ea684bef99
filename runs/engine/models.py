"""The engine's tables. Only `commits` changes the state of runs and steps.

PostgreSQL compiles every CHECK and length limit anew for each statement, so these tables have only the invariants.
"""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Q
from django.db.models.functions import Now
from django.db.models.lookups import Exact

from atlas.ids import new_id
from atlas.workspaces.models import Store, TenantModel, User, Workspace
from runs.engine.states import DEAD_LETTERS, ENDED, FINISHED, LEASED, Failure, Outcome, Queue, RunState, StepState


def _choices(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(str(value), value.replace("_", " ").capitalize()) for value in values]


def _one_of(field: str, values: Iterable[str]) -> Q:
    return Q(**{f"{field}__in": sorted(map(str, values))})


def _both_or_neither(first: Q, second: Q) -> Exact[Any]:
    return Exact(*(models.ExpressionWrapper(side, models.BooleanField()) for side in (first, second)))


class BusyTenantModel(TenantModel):
    """For rows written all the time. A foreign key would have every writer lock the workspace's one row."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="+", db_constraint=False, db_index=False)

    class Meta:
        abstract = True


class Stream(TenantModel):
    """The counter of a stream that several runs share. It has its thread's id."""

    id = models.UUIDField(primary_key=True)
    last_seq = models.BigIntegerField(db_default=0)

    def __str__(self) -> str:
        return str(self.id)


class Event(BusyTenantModel):
    stream_id = models.UUIDField()
    seq = models.BigIntegerField()
    type = models.TextField()
    run_id = models.UUIDField(null=True)
    version = models.SmallIntegerField(db_default=1, help_text="Of the shape of `data`.")
    data = models.JSONField()
    at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["stream_id", "seq"], name="one_event_per_number")]

    def __str__(self) -> str:
        return f"{self.seq} {self.type}"


class Run(BusyTenantModel):
    id = models.UUIDField(primary_key=True, default=new_id)
    stream_id = models.UUIDField(help_text="Its thread's id, or else its own.")
    title = models.TextField()
    queue = models.TextField(choices=_choices([Queue.CHAT, Queue.MISSIONS]))
    capability = models.TextField(blank=True, help_text="What was asked for, unless a workflow.")
    workflow_id = models.UUIDField(null=True, blank=True)
    workflow_version = models.IntegerField(null=True, blank=True)
    concurrency = models.IntegerField()
    created_at = models.DateTimeField()
    parent_id = models.UUIDField(null=True, blank=True, help_text="The run that started it, if one did.")
    staging = models.BooleanField(db_default=False, help_text="Its writes are only rehearsed.")

    actor = models.ForeignKey(User, models.PROTECT, related_name="+", db_index=False, db_constraint=False)
    store = models.ForeignKey(Store, models.CASCADE, null=True, blank=True, related_name="+", db_index=False)
    message_id = models.UUIDField(null=True, blank=True, help_text="The message that its replies answer.")
    input = models.JSONField()
    authors = models.JSONField(help_text="The ids of those who started it, or have given it input since.")
    plan_version = models.IntegerField(db_default=1)
    state = models.TextField(choices=_choices(RunState), db_default=RunState.QUEUED.value)
    outcome = models.TextField(choices=_choices(Outcome), blank=True, db_default="")
    error = models.TextField(blank=True, db_default="")
    result = models.JSONField(null=True, blank=True)
    paused = models.BooleanField(db_default=False)
    correcting = models.BooleanField(db_default=False, help_text="A correction waits for the calls in flight.")
    signals = models.JSONField(null=True, blank=True, help_text="Those that no step has waited for yet.")
    next_plan = models.JSONField(null=True, blank=True, help_text="A version that waits for the calls in flight.")
    card = models.JSONField(default=dict, help_text="As its latest event gave it.")
    revision = models.BigIntegerField(db_default=0, help_text="Raised by every commit.")
    ended_at = models.DateTimeField(null=True, blank=True)
    erased = models.BooleanField(db_default=False, help_text="Its input is gone, so it cannot be reopened.")
    domains = models.JSONField(null=True, blank=True, help_text="The guidance packs of its request, main one first.")

    class Meta:
        indexes = [
            models.Index(fields=["workspace", "-id"], name="runs_of_a_workspace"),
            models.Index(fields=["stream_id", "-id"], name="runs_of_a_stream"),
            models.Index(fields=["stream_id", "-id"], condition=Q(queue="missions"), name="missions_of_a_stream"),
            models.Index(fields=["store", "-id"], condition=Q(store__isnull=False), name="runs_of_a_store"),
        ]
        constraints = [
            models.CheckConstraint(
                name="a_run_has_an_end_once_ended",
                condition=_both_or_neither(_one_of("state", ENDED), Q(ended_at__isnull=False)),
            ),
            models.CheckConstraint(
                name="a_run_has_an_outcome_once_completed",
                condition=_both_or_neither(Q(state=RunState.COMPLETED.value), ~Q(outcome="")),
            ),
        ]

    def __str__(self) -> str:
        return self.title


class Step(BusyTenantModel):
    """Never deleted: a new plan version marks the rows that it replaces. `graph.Step` explains the fields."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="steps", db_index=False, db_constraint=False)
    key = models.TextField()
    added_in = models.IntegerField()
    removed_in = models.IntegerField(null=True, blank=True)
    position = models.IntegerField()
    parent = models.TextField(blank=True)
    title = models.TextField()
    capability = models.TextField()
    capability_version = models.IntegerField()
    queue = models.TextField(choices=_choices(Queue))
    args = models.JSONField()
    needs = models.JSONField()
    condition = models.TextField(blank=True)
    optional = models.BooleanField()
    timeout = models.FloatField()
    max_attempts = models.IntegerField()
    repeatable = models.BooleanField()
    flow = models.JSONField(null=True, blank=True)

    state = models.TextField(choices=_choices(StepState))
    held = models.BooleanField()
    generation = models.IntegerField()
    attempts = models.IntegerField()
    holder = models.TextField(blank=True)
    wait = models.JSONField(null=True, blank=True)
    result = models.JSONField(null=True, blank=True)
    error = models.TextField(blank=True, db_default="")
    failure = models.TextField(choices=_choices(Failure), blank=True, db_default="")
    fingerprint = models.TextField(blank=True, db_default="")
    reused = models.BooleanField(db_default=False)
    outcome = models.TextField(choices=_choices(Outcome), blank=True, db_default="")
    revision = models.BigIntegerField(help_text="The run's, when this row last changed.")
    started_at = models.DateTimeField(null=True, blank=True)
    moved_at = models.DateTimeField(help_text="When it entered its state.")
    due_at = models.DateTimeField(null=True, blank=True, help_text="When its lease or its wait expires.")

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="steps_by_expiry"),
            models.Index(fields=["failure", "state"], condition=Q(failure__gt=""), name="steps_in_trouble"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["run", "key", "added_in"], name="one_step_per_key_and_plan_version"),
            models.CheckConstraint(
                name="a_step_has_a_lease_while_called",
                condition=_both_or_neither(_one_of("state", LEASED), ~Q(holder="") & Q(due_at__isnull=False)),
            ),
        ]

    def __str__(self) -> str:
        return self.key

    @property
    def ended_at(self) -> datetime | None:
        return self.moved_at if self.state in FINISHED else None


class DeadLetter(Step):
    """A step that failed through no fault of the request, and waits for someone to retry it."""

    WHERE = _one_of("failure", DEAD_LETTERS) & Q(state=StepState.FAILED.value, removed_in=None)

    class Meta:
        proxy = True


class OutboxRow(BusyTenantModel):
    """Exists exactly while a run has a step that a worker on this queue holds, or could claim."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+", db_index=False, db_constraint=False)
    queue = models.TextField(choices=_choices(Queue))
    admitted = models.BooleanField(help_text="It has a place in its workspace's window, and so may be sent to Celery.")
    ready_at = models.DateTimeField(null=True, help_text="Since when it has had a step to claim.")
    sent_at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["admitted", "queue", "workspace", "id"], name="windows")]
        constraints = [models.UniqueConstraint(fields=["run", "queue"], name="one_outbox_row_per_run_and_queue")]

    def __str__(self) -> str:
        return f"{self.run_id} on {self.queue}"

"""Schedules, and the record of each time that one fell due."""

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Now

from atlas.ids import new_id
from atlas.times.zones import MAX_ZONE
from atlas.workspaces.models import Store, TenantModel, User
from capabilities.registry.installed import installed
from runs.models import Run, Thread, Workflow, WorkflowVersion

MAX_REMINDER = 2000
MAX_CRON = 200


class CatchUp(models.TextChoices):
    """What becomes of the times that passed while Atlas was down."""

    SKIP = "skip"
    ONCE = "once"
    ALL = "all"


class Schedule(TenantModel):
    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        ENDED = "ended"

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    person = models.ForeignKey(User, models.CASCADE, related_name="+", help_text="Its runs have this person's rights.")
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    store = models.ForeignKey(Store, models.CASCADE, null=True, blank=True, related_name="+")

    reminder = models.TextField(blank=True)
    capability = models.TextField(blank=True)
    workflow = models.ForeignKey(Workflow, models.CASCADE, null=True, blank=True, related_name="+")
    input = models.JSONField(default=dict, blank=True)

    at = models.DateTimeField(null=True, blank=True, help_text="For a single time.")
    cron = models.CharField(max_length=MAX_CRON, blank=True, help_text="Five fields, read in the time zone.")
    time_zone = models.CharField(max_length=MAX_ZONE, help_text="An IANA name, such as Europe/Paris.")
    catch_up = models.CharField(max_length=4, choices=CatchUp, default=CatchUp.ONCE)

    next_due_at = models.DateTimeField(null=True, blank=True)
    paused = models.BooleanField(default=False)
    pause_reason = models.TextField(blank=True, help_text="Why Atlas paused it.")
    failures = models.PositiveSmallIntegerField(default=0, help_text="Times in a row that its run could not start.")
    created_at = models.DateTimeField(db_default=Now(), editable=False)

    class Meta:
        indexes = [models.Index(fields=["next_due_at"], condition=Q(next_due_at__isnull=False), name="schedules_due")]
        constraints = [
            models.CheckConstraint(
                name="a_schedule_does_one_thing",
                condition=(~Q(reminder="") & Q(capability="", workflow=None))
                | (~Q(capability="") & Q(reminder="", workflow=None))
                | Q(reminder="", capability="", workflow__isnull=False),
            ),
            models.CheckConstraint(name="a_schedule_has_a_time_or_a_cron", condition=Q(at=None) ^ Q(cron="")),
            models.CheckConstraint(
                name="a_paused_schedule_is_not_due", condition=Q(paused=False) | Q(next_due_at=None)
            ),
        ]

    def __str__(self) -> str:
        return self.title[:80]

    @property
    def title(self) -> str:
        if self.workflow_id:
            versions = WorkflowVersion.objects.filter(workflow_id=self.workflow_id)
            return versions.values_list("name", flat=True).get(number=F("workflow__release__production"))
        capability = installed().get(self.capability)
        return capability.name if capability else self.reminder or self.capability

    @property
    def state(self) -> State:
        return self.State.PAUSED if self.paused else self.State.ACTIVE if self.next_due_at else self.State.ENDED


class Occurrence(TenantModel):
    """Commits with its run, and with the schedule's next due time."""

    class Outcome(models.TextChoices):
        STARTED = "started"
        MISSED = "missed"  # The catch-up policy left it out. One row stands for a whole outage.
        OVERLAPPED = "overlapped"  # The schedule's previous run had not ended.
        REFUSED = "refused"  # Its run could not start.

    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    schedule = models.ForeignKey(Schedule, models.CASCADE, related_name="occurrences", db_index=False)
    due_at = models.DateTimeField()
    fired_at = models.DateTimeField(db_default=Now())
    outcome = models.CharField(max_length=10, choices=Outcome)
    reason = models.TextField(blank=True)
    run = models.ForeignKey(Run, models.SET_NULL, null=True, blank=True, related_name="+", db_constraint=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["schedule", "due_at"], name="one_occurrence_per_time")]

    def __str__(self) -> str:
        return f"{self.due_at:%Y-%m-%d %H:%M:%S} UTC"

"""An agent's memory of one run, and a workspace's team."""

from django.contrib.postgres.fields import ArrayField
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Lower

from atlas.workspaces.models import TenantModel
from runs.engine.models import Run


class Agent(TenantModel):
    """What the loop keeps beside its conversation."""

    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    specialist = models.TextField(blank=True, help_text="Blank: Atlas itself.")
    given = models.JSONField(help_text="The run's input, as the model has been told it.")
    instructions = models.TextField(help_text="Fixed at the start, so that providers can cache them.")
    tools = models.JSONField(default=list, help_text="The capabilities on offer, as it is shown them, latest first.")
    goals = models.JSONField(default=list, blank=True)
    refusal = models.TextField(blank=True, help_text="Until the person corrects it, it may only read.")
    must_revise = models.BooleanField(default=False, help_text="It owes the person an account of a correction.")
    has_read = models.BooleanField(default=False, help_text="Text from outside has entered its conversation.")
    mistakes = models.IntegerField(default=0, help_text="Turns in a row in which every call was invalid.")
    free_turns = models.IntegerField(default=0, help_text="Turns that cost nothing, and so met no budget.")

    def __str__(self) -> str:
        return self.specialist or "Atlas"


class Line(TenantModel):
    """One utterance. A prompt is never stored: it is made from these."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="+", db_index=False)
    number = models.IntegerField()
    utterance = models.JSONField()
    whole = models.TextField(blank=True, help_text="A result that was too long for the conversation.")
    work = models.JSONField(null=True, blank=True, help_text="Of a turn: what became of each call, once dispatched.")
    proof = models.BooleanField(default=False, help_text="Of a result: receipts, artifacts or code back it.")
    usage = models.JSONField(null=True, blank=True, help_text="Of a turn: its model, tokens and cost.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_line_per_number")]

    def __str__(self) -> str:
        return f"{self.number} {self.utterance['role']}"

    @property
    def ref(self) -> str:
        return f"r{self.number}"


class Specialist(TenantModel):
    """A workspace's own, or its version of a built-in one."""

    name = models.CharField(max_length=30, validators=[RegexValidator(r"^[^\W\d_]\w*\Z", "Give one word.")])
    field = models.CharField(max_length=60)
    instructions = models.TextField(max_length=4000, blank=True)
    capabilities = ArrayField(
        models.CharField(max_length=100), size=100, blank=True, help_text="What it may change with: `catalog.*`."
    )

    class Meta:
        constraints = [models.UniqueConstraint(Lower("name"), "workspace", name="one_specialist_per_name")]

    def __str__(self) -> str:
        return self.name

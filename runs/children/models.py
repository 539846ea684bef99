"""What ties a run to the one that started it."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.db import models

from atlas.workspaces.models import TenantModel
from runs.engine.models import Run


class Child(TenantModel):
    run = models.OneToOneField(Run, models.CASCADE, primary_key=True, related_name="+")
    parent = models.ForeignKey(Run, models.CASCADE, related_name="+", db_index=False)
    step = models.TextField(
        blank=True, db_default="", help_text="The one step of its parent that waits for it, if any."
    )
    ancestors = ArrayField(models.UUIDField(), help_text="From the first run down to its parent.")
    awaited = models.BooleanField(default=True, help_text="Its parent has not yet been told how it went.")
    resting = models.BooleanField(default=False, help_text="It waits only for a date, which its parent does not.")
    asked = models.TextField(blank=True, default="", help_text="A digest of the input that its step last gave it.")
    cancelled_in = models.BigIntegerField(
        null=True, blank=True, help_text="Its run's revision once it was cancelled along with an ancestor."
    )

    class Meta:
        verbose_name_plural = "children"
        indexes = [
            GinIndex(fields=["ancestors"], name="descendants"),
            models.Index(fields=["parent", "step"], name="children_of_a_step"),
        ]

    def __str__(self) -> str:
        return str(self.run_id)

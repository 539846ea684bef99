"""What an editor has set for a playbook. It is no part of a workflow's version, so it takes effect at once."""

from django.contrib.postgres.fields import ArrayField
from django.db import models

from atlas.workspaces.models import TenantModel
from capabilities.registry.sources import Activation

MAX_PHRASES, MAX_PHRASE = 20, 200


class Playbook(TenantModel):
    entry = models.CharField(max_length=100, help_text="A workflow's id, or a built-in playbook's.")
    activation = models.CharField(max_length=20, choices=[(each.value, each.value) for each in Activation])
    phrases = ArrayField(models.CharField(max_length=MAX_PHRASE), blank=True, help_text="Examples of a request for it.")
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace", "entry"], name="one_row_per_playbook")]

    def __str__(self) -> str:
        return self.entry

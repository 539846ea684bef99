"""An artifact, and its immutable versions."""

from django.db import models
from django.utils import timezone

from artifacts.references import ArtifactRef, Source
from atlas.ids import new_id
from atlas.workspaces.models import Store, TenantModel, User


class Artifact(TenantModel):
    id = models.UUIDField(primary_key=True, default=new_id, editable=False)
    kind = models.CharField(max_length=30)
    latest_version = models.PositiveIntegerField(default=0)
    store = models.ForeignKey(Store, null=True, blank=True, on_delete=models.CASCADE, related_name="+")
    created_by = models.ForeignKey(User, null=True, on_delete=models.SET_NULL, related_name="+")
    run_id = models.UUIDField(null=True, blank=True, help_text="The run that made it; blank for an upload.")
    name = models.CharField(max_length=200, blank=True, help_text="Its name within that run.")
    delivered = models.BooleanField(default=True, help_text="Off: working material for another artifact.")
    rehearsed = models.BooleanField(default=False, help_text="A staging run made it, so only that run lists it.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run_id", "name"], name="one_artifact_per_name_in_a_run")]

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"


class ArtifactVersion(TenantModel):
    artifact = models.ForeignKey(Artifact, on_delete=models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    title = models.CharField(max_length=255)
    data = models.JSONField()
    sources = models.JSONField(default=list)
    file = models.FileField(max_length=255, blank=True, help_text="The bytes, for a kind that has any.")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["artifact", "number"], name="one_row_per_artifact_version")]

    def __str__(self) -> str:
        return f"{self.title}, version {self.number}"

    @property
    def ref(self) -> ArtifactRef:
        return ArtifactRef(id=self.artifact_id, version=self.number)

    @property
    def as_source(self) -> Source:
        return Source(type="artifact", id=self.artifact_id, version=self.number, title=self.title)

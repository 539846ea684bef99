"""Which version is at which stage, and how its contract tests went."""

from typing import Any

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.utils import timezone

from atlas.ids import new_id
from atlas.workspaces.models import Store, TenantModel, User
from runs.engine.models import Run
from runs.workflows.models import Workflow


class Stage(models.TextChoices):
    DRAFT = "draft"
    STAGING = "staging"
    PRODUCTION = "production"


class ReleaseKind(models.TextChoices):
    WORKFLOW = "workflow"
    RULE = "rule"
    SPECIALIST = "specialist"


class Release(TenantModel):
    """The stages of one workflow, rule or specialist. Version 0 is the lack of a rule or of a specialist."""

    id = models.UUIDField(primary_key=True, default=new_id, editable=False, help_text="A workflow's is its own id.")
    kind = models.TextField(choices=ReleaseKind)
    workflow = models.OneToOneField(Workflow, models.CASCADE, null=True, blank=True, related_name="release")
    key = models.TextField(blank=True, help_text="A rule's capability, or a specialist's name in lower case.")
    store = models.ForeignKey(Store, models.CASCADE, null=True, blank=True, related_name="+", help_text="A rule's.")
    name = models.TextField()
    draft = models.PositiveIntegerField(default=0)
    staging = models.PositiveIntegerField(null=True, blank=True, help_text="Blank: the same as production.")
    production = models.PositiveIntegerField(default=0)
    earlier = ArrayField(
        models.PositiveIntegerField(), default=list, blank=True, help_text="A rollback goes to the last of these."
    )
    moves = models.PositiveIntegerField(default=0, help_text="How often production has changed.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "kind", "workflow", "key", "store"], nulls_distinct=False, name="one_release_each"
            )
        ]

    def __str__(self) -> str:
        return self.name

    def version_at(self, stage: Stage) -> int:
        if stage == Stage.DRAFT:
            return self.draft
        return self.staging if stage == Stage.STAGING and self.staging is not None else self.production

    @property
    def previous(self) -> int | None:
        return self.earlier[-1] if self.earlier else None


class SettingsVersion(TenantModel):
    """Of a rule or a specialist. It never changes. A workflow's versions have a table of their own."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="versions", db_index=False)
    number = models.PositiveIntegerField()
    settings: Any = models.JSONField(null=True, blank=True, help_text="Blank: this version removes it.")
    tests = models.JSONField(default=list, blank=True)
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["release", "number"], name="one_row_per_settings_version")]

    def __str__(self) -> str:
        return f"{self.release}, version {self.number}"


class Trial(TenantModel):
    """One round of a version's contract tests."""

    id = models.UUIDField(primary_key=True, editable=False, help_text="That of the run which conducts it.")
    release = models.ForeignKey(Release, models.CASCADE, related_name="trials")
    version = models.PositiveIntegerField()
    promotes = models.BooleanField(help_text="The version goes to production if every test passes.")
    moves = models.PositiveIntegerField(help_text="Its release's, when it began.")
    passed = models.BooleanField(null=True, blank=True, help_text="Blank until every test has ended.")
    promoted = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)

    def __str__(self) -> str:
        return f"{self.release}, version {self.version}"


class TrialTest(TenantModel):
    """One test of a trial, and the staging run that carries it out."""

    trial = models.ForeignKey(Trial, models.CASCADE, related_name="tests")
    name = models.TextField()
    answers = models.JSONField(blank=True)
    expect = models.JSONField(blank=True)
    run = models.OneToOneField(Run, models.SET_NULL, null=True, blank=True, related_name="+")
    refusal = models.TextField(blank=True, help_text="Why its run could not start.")
    passed = models.BooleanField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name

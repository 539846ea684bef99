"""A run and its steps, as the API shows them."""

from collections.abc import Collection
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from artifacts.models import Artifact
from atlas.api.fields import ModelField
from atlas.errors import AtlasError
from runs.agent.inputs import MISSION
from runs.api.events import RunCard
from runs.children.family import descendants_of, with_descendants
from runs.engine.states import FINISHED, Failure, Outcome, RunState, StepState
from runs.gate.deciding import with_shown_state
from runs.gate.models import Approval, ApprovalState
from runs.gate.undoing import Changes, changes_of
from runs.models import Run, Step
from runs.rollouts.inputs import ROLLOUT


class BlankAsNull(serializers.CharField):
    def to_representation(self, value: str) -> Any:
        return value or None


@extend_schema_field({"type": ["string", "null"], "enum": [*map(str, Outcome), None]})
class OutcomeField(BlankAsNull):
    pass


class StepQuestionSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    form = serializers.DictField(help_text="The JSON Schema of the answer.")


class StepSerializer(serializers.Serializer[Any]):
    """Describes a step. `shown_steps` makes them, as a run can have thousands."""

    key = serializers.CharField()
    title = serializers.CharField()
    capability = serializers.CharField()
    state = serializers.ChoiceField(list(map(str, StepState)))
    needs = serializers.ListField(child=serializers.CharField())
    optional = serializers.BooleanField()
    reused = serializers.BooleanField()
    calls = serializers.IntegerField(help_text="How many times a worker has claimed it.")
    result = serializers.JSONField(allow_null=True)
    error = serializers.CharField(allow_null=True)
    failure = serializers.ChoiceField(list(map(str, Failure)), allow_null=True, help_text="The class of the error.")
    question = StepQuestionSerializer(allow_null=True)
    started_at = serializers.DateTimeField(allow_null=True)
    due_at = serializers.DateTimeField(allow_null=True, help_text="When its wait or its lease runs out.")
    ended_at = serializers.DateTimeField(allow_null=True)


def shown_steps(run: Run) -> list[dict[str, Any]]:
    stored = ("key", "title", "capability", "state", "needs", "optional", "reused", "result", "started_at", "due_at")
    rows = Step.objects.filter(run_id=run.id, removed_in=None).order_by("position")
    steps: list[Any] = list(rows.values(*stored, "generation", "error", "failure", "wait", "moved_at"))
    for step in steps:
        wait, moved_at = step.pop("wait") or {}, step.pop("moved_at")
        asks = step["state"] == StepState.WAITING_FOR_USER and "form" in wait
        step.update(
            calls=step.pop("generation"),
            error=step["error"] or None,
            failure=step["failure"] or None,
            question={"text": wait["question"], "form": wait["schema"]} if asks else None,
            ended_at=moved_at if step["state"] in FINISHED else None,
        )
    return steps


def _writes(run: Run) -> bool:
    """A correction can take away the step that wrote, and a mission writes through its children."""
    if run.staging or run.capability == ROLLOUT:  # Each of a rollout's stores has its own approvals and undo.
        return False
    if run.card["writes"] or run.plan_version > 1 or run.capability == MISSION:
        return True
    return bool(run.workflow_id) and descendants_of(run.id).exists()


class RunApprovalSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    state = serializers.ChoiceField(ApprovalState.values, source="shown")
    step = serializers.CharField(source="change_set__step")


class RunSummarySerializer(serializers.Serializer[Run]):
    id = serializers.UUIDField()
    title = serializers.CharField()
    capability = BlankAsNull(allow_null=True)
    workflow = serializers.UUIDField(source="workflow_id", allow_null=True)
    workflow_version = serializers.IntegerField(allow_null=True)
    staging = serializers.BooleanField(help_text="Its writes are only rehearsed.")
    thread = serializers.SerializerMethodField()
    store = serializers.UUIDField(source="store_id", allow_null=True)
    state = serializers.ChoiceField(list(map(str, RunState)))
    outcome = OutcomeField()
    error = BlankAsNull(allow_null=True)
    plan_version = serializers.IntegerField()
    card = ModelField(RunCard)
    created_at = serializers.DateTimeField()
    ended_at = serializers.DateTimeField(allow_null=True)

    def get_thread(self, run: Run) -> UUID | None:
        return None if run.stream_id == run.id else run.stream_id


class RunSerializer(RunSummarySerializer):
    actor = serializers.CharField(help_text="The name of the person whose rights it has.")
    input = serializers.DictField()
    result = serializers.JSONField(allow_null=True)
    domains = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="If a message was matched."
    )
    steps = serializers.SerializerMethodField()
    artifacts = serializers.SerializerMethodField()
    approvals = serializers.SerializerMethodField(help_text="Oldest first.")
    changes = serializers.SerializerMethodField(help_text="Null unless it has a step that needs an approval.")

    def __init__(self, *args: Any, only: Collection[str] = (), **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if unknown := set(only) - set(self.fields):
            raise AtlasError(f"A run has no field “{min(unknown)}”. It has {', '.join(self.fields)}.")
        for name in set(self.fields) - set(only or self.fields):
            del self.fields[name]

    @extend_schema_field(StepSerializer(many=True))
    def get_steps(self, run: Run) -> Any:
        return shown_steps(run)

    @extend_schema_field(RunApprovalSerializer(many=True))
    def get_approvals(self, run: Run) -> Any:
        if not _writes(run):
            return []
        approvals = with_shown_state(Approval.objects.filter(change_set__run__in=with_descendants(run.id)))
        return RunApprovalSerializer(approvals.order_by("id").values("id", "shown", "change_set__step"), many=True).data

    @extend_schema_field(ModelField(Changes, allow_null=True))
    def get_changes(self, run: Run) -> Any:
        return changes_of(run).model_dump(mode="json") if _writes(run) else None

    def get_artifacts(self, run: Run) -> list[UUID]:
        return list(Artifact.objects.filter(run_id=run.id, delivered=True).order_by("id").values_list("id", flat=True))

"""Shows a workflow in the thread: its card, and how it starts."""

from collections.abc import Iterator

from artifacts.kinds.workflow import WorkflowData
from artifacts.references import ArtifactRef
from capabilities.contract import Context
from runs.authoring.explaining import explanation_of
from runs.schedules import wording
from runs.schedules.access import UNENDED, visible_schedules
from runs.triggers.access import visible_triggers
from runs.workflows.models import WorkflowVersion
from runs.workflows.versions import document_of, starting_version

MAX_STARTS = 5


def card_of(ctx: Context, version: WorkflowVersion, *, deliver: bool = False) -> ArtifactRef:
    explanation = "\n".join(explanation_of(document_of(version)))
    data = WorkflowData(workflow=version.workflow_id, version=version.number, explanation=explanation)
    return ctx.save_artifact(name=f"workflow {version.workflow_id}", title=version.name, data=data, deliver=deliver).ref


def starts_of(ctx: Context, version: WorkflowVersion) -> Iterator[str]:
    schedules = visible_schedules(ctx.member).filter(UNENDED, workflow_id=version.workflow_id).select_related("store")
    yield from (f"Scheduled: {wording.summary(each)}" for each in schedules.order_by("id")[:MAX_STARTS])
    for trigger in visible_triggers(ctx.member).filter(workflow_id=version.workflow_id).order_by("id")[:MAX_STARTS]:
        yield f"It has a {'paused ' * trigger.paused}trigger on “{trigger.topic}”."
    if (live := starting_version(version.workflow_id)) != version:
        yield f"Version {version.number} is a draft. Until it is promoted, version {live.number} starts."
        yield f"Promote it on its card, or with “/promote {version.name}”."
    yield f"To start it now, say “run {live.name}”."

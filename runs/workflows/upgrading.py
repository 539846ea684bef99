"""Moves a run to the version that its workflow has at some stage, or to another input."""

from collections.abc import Iterator
from uuid import UUID

from pydantic import JsonValue

from atlas.errors import ConflictError
from atlas.workspaces.models import Member
from capabilities.plans import Plan
from capabilities.registry.installed import installed
from runs.children.models import Child
from runs.engine import controls
from runs.engine.graph import FIXED_FIELDS, Graph, Head
from runs.engine.plans import steps_of
from runs.engine.states import LEASED, Failure, RunState, StepState
from runs.gate import budgets
from runs.gate.models import StoredChangeSet
from runs.releases.models import Stage, Trial
from runs.workflows.models import WorkflowVersion
from runs.workflows.preparing import runnable_plan, workflow_input
from runs.workflows.versions import access_workflow, chosen_version, document_of, numbered_version, starting_version


def corrected_input(head: Head, member: Member, merged: dict[str, JsonValue]) -> dict[str, JsonValue]:
    number = head.next_plan["version"] if head.next_plan else head.workflow_version
    version = numbered_version(str(head.workflow_id), number)
    declared = {each.name for each in document_of(version).inputs}
    # What only an earlier version declared is not held against it.
    kept = {name: value for name, value in merged.items() if not declared or name in declared or name not in head.input}
    return workflow_input(version, member, kept)


def upgrade(graph: Graph, member: Member, given: dict[str, JsonValue], stage: Stage | None = None) -> None:
    """`given` has values for inputs that the new version adds."""
    head = graph.head
    if not head.workflow_id:
        raise ConflictError("Only a run of a workflow can be upgraded.")
    if head.state != RunState.FAILED:
        controls.require_open(graph, "upgraded")
    version = _target(head, member, stage)
    if known := given.keys() & head.input.keys():
        raise ConflictError(f"The run already has the input “{min(known)}”. Correct the run to change it.")
    plan, declared = runnable_plan(version), {each.name for each in document_of(version).inputs}
    if not head.staging:
        _check_has_not_failed(version)
        _check_keeps_writes(graph, plan)
    kept = {name: value for name, value in head.input.items() if name in declared}
    filled = workflow_input(version, member, kept | given)
    budgets.allot(member.workspace_id, UUID(head.id), budgets.limits_in(plan))
    steps = [list(step[:FIXED_FIELDS]) for step in steps_of(plan, Graph(head))]
    controls.replan(
        graph, {"version": version.number, "concurrency": plan.concurrency, "input": filled, "steps": steps}
    )


def newer_stage(workflow_id: UUID | None, number: int | None) -> Stage:
    """What a person means by “the new version”: production's if that is newer than their run's, and else the draft."""
    if workflow_id is None or starting_version(workflow_id).number > (number or 0):
        return Stage.PRODUCTION
    return Stage.PRODUCTION if access_workflow(workflow_id) == starting_version(workflow_id) else Stage.DRAFT


def _target(head: Head, member: Member, stage: Stage | None) -> WorkflowVersion:
    workflow_id = UUID(head.workflow_id)
    if stage == Stage.STAGING and not head.staging:
        raise ConflictError("This run is real, and cannot become a staging run. Start one, or give the `stage` draft.")
    version = chosen_version(workflow_id, stage or (Stage.STAGING if head.staging else Stage.PRODUCTION), member)
    draft = access_workflow(workflow_id).number
    if stage is None and version.number <= (head.workflow_version or 0) and draft != version.number:
        raise ConflictError(f"Version {draft} is a draft. Promote it, or give the `stage` to take the version from.")
    return version


def _check_has_not_failed(version: WorkflowVersion) -> None:
    judged = Trial.objects.filter(release=version.workflow_id, version=version.number, passed__isnull=False)
    latest = judged.exclude(release__production=version.number).order_by("created_at").last()
    if latest and not latest.passed:
        raise ConflictError(
            f"Version {version.number} has failed its contract tests, so it cannot take over a real run. "
            "Mend it or its tests first."
        )


def _check_keeps_writes(graph: Graph, plan: Plan) -> None:
    """Under another key, a write would be made again."""
    wanted = {spec.key: spec.capability for spec in plan.steps}
    for root in sorted({key.partition("/")[0] for key in _have_written(graph)} & graph.steps.keys()):
        if wanted.get(root) != graph.steps[root].capability:
            raise ConflictError(
                f"Step “{root}” has already acted in this run, and the new version drops or replaces it. "
                "Keep it under that key, or start a new run."
            )


def _have_written(graph: Graph) -> Iterator[str]:
    for step in graph.steps.values():
        has_begun = step.state == StepState.COMPLETED or step.state in LEASED or step.failure == Failure.UNCERTAIN
        if has_begun and (capability := installed().get(step.capability)) and capability.writes:
            yield step.key
    yield from StoredChangeSet.objects.filter(run_id=graph.head.id, approved=True).values_list("step", flat=True)
    yield from Child.objects.filter(parent_id=UUID(graph.head.id)).values_list("step", flat=True)

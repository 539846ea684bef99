"""Admits a run: its row, its steps, its first event and its outbox rows, in one statement."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from functools import partial
from uuid import UUID

from django.db import transaction
from pydantic import JsonValue

from atlas.ids import new_id
from atlas.validation import validated
from atlas.workspaces.models import Member, Store
from capabilities.contract import Capability
from capabilities.fields import check_references
from capabilities.plans import Plan
from runs.children.family import ancestors_of
from runs.children.models import Child
from runs.engine import database, outbox, storage, transitions
from runs.engine.graph import Graph, Head
from runs.engine.plans import plan_for
from runs.engine.states import Queue
from runs.gate import budgets
from runs.gate.policy import authorise
from runs.models import Run, Thread, WorkflowVersion
from runs.releases.staged import staging
from runs.workflows.preparing import runnable_plan, workflow_input


@dataclass(frozen=True, kw_only=True)
class Origin:
    """Who asks for a run, and where."""

    member: Member
    store: Store | None = None
    thread: Thread | None = None
    message_id: UUID | None = None
    parent_id: UUID | None = None  # Start a child within a transaction.
    parent_step: str = ""  # If only that step of the parent waits for it.
    budget: Decimal | None = None  # In place of the workspace's limit for a run.
    staging: bool = False  # So is any run that a staging run starts.

    @property
    def is_staging(self) -> bool:
        return self.staging or staging() is not None


def checked_input(capability: Capability, member: Member, given: Mapping[str, JsonValue]) -> dict[str, JsonValue]:
    """With its defaults filled in."""
    args = validated(capability.input, given, f"The input of {capability.id}")
    check_references(member, args)
    return args.model_dump(mode="json")


def start_capability(
    capability: Capability,
    given: Mapping[str, JsonValue],
    origin: Origin,
    *,
    queue: Queue = Queue.MISSIONS,
    run_id: UUID | None = None,
) -> UUID:
    # The gate decides again at each call. Asking now only turns a sure refusal into an error at the door.
    authorise(capability, origin.member, origin.store.id if origin.store else None, rules=not origin.is_staging)
    plan = plan_for(capability)
    given = checked_input(capability, origin.member, given)
    title = capability.title(capability.input.model_validate(given)) if capability.title else capability.name
    head = _head(run_id or new_id(), title, plan, given, origin)
    return _start(
        head._replace(capability=capability.id, queue=Queue.CHAT if capability.private else queue), plan, origin
    )


def start_workflow(
    version: WorkflowVersion, given: Mapping[str, JsonValue], origin: Origin, *, run_id: UUID | None = None
) -> UUID:
    plan = runnable_plan(version)
    head = _head(run_id or new_id(), version.name, plan, workflow_input(version, origin.member, given), origin)
    return _start(head._replace(workflow_id=str(version.workflow_id), workflow_version=version.number), plan, origin)


def _start(head: Head, plan: Plan, origin: Origin) -> UUID:
    if origin.is_staging:  # With no thread, it says nothing to anybody.
        head = head._replace(staging=True, title=f"Staging: {head.title}", stream_id=head.id, message_id=None)
    graph = Graph(head)
    transitions.begin(graph, plan)
    if limits := budgets.limits_in(plan) | budgets.limit_of_run(origin.member, origin.budget):
        with transaction.atomic():
            storage.create(graph)
            budgets.allot(origin.member.workspace_id, UUID(head.id), limits)
    else:
        storage.create(graph)
    if parent := origin.parent_id:
        lineage = {"parent_id": parent, "step": origin.parent_step, "ancestors": [*ancestors_of(parent), parent]}
        Child.objects.create(workspace_id=head.workspace_id, run_id=head.id, **lineage)
    database.after_commit(partial(outbox.hurry, graph))
    return UUID(head.id)


def _head(run_id: UUID, title: str, plan: Plan, given: Mapping[str, JsonValue], origin: Origin) -> Head:
    return Head(
        id=str(run_id),
        workspace_id=str(origin.member.workspace_id),
        stream_id=str(origin.thread.id if origin.thread else run_id),
        title=title,
        queue=Queue.MISSIONS,
        capability="",
        workflow_id=None,
        workflow_version=None,
        concurrency=plan.concurrency,
        created_at=datetime.now(UTC).isoformat(),
        parent_id=str(origin.parent_id) if origin.parent_id else None,
        actor_id=str(origin.member.user_id),
        store_id=str(origin.store.id) if origin.store else None,
        message_id=str(origin.message_id) if origin.message_id else None,
        input=dict(given),
        authors=_authors(origin),
    )


def _authors(origin: Origin) -> list[str]:
    """Whoever had a hand in a run has one in its children, and so is no second person for their changes."""
    own = str(origin.member.user_id)
    above = Run.objects.values_list("authors", flat=True).get(id=origin.parent_id) if origin.parent_id else []
    return [*(author for author in above if author != own), own]

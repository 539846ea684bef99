"""Makes a member the person for whom a run and its descendants act."""

from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from atlas.errors import ConflictError, ForbiddenError
from atlas.workspaces.access import require_role
from atlas.workspaces.decisions import record
from atlas.workspaces.models import Member, Role
from capabilities.registry.installed import installed
from runs.access import visible_runs
from runs.children.family import descendants_of, with_descendants
from runs.children.models import Child
from runs.commands import Command, CommandType, check_thread_may_follow, edit_run, with_author
from runs.engine import controls, transitions
from runs.engine.graph import Graph
from runs.engine.locks import lock
from runs.engine.states import FINISHED, LEASED, Failure, Queue, RunState
from runs.gate.policy import authorise
from runs.models import Run
from runs.rollouts.inputs import ROLLOUT
from runs.takeover.relaying import put_question
from runs.threads.notices import tell


@transaction.atomic
def take_over(run: Run, *, by: Member) -> None:
    """A task for a person stays that person's. The thread stays closed to whoever was not in it."""
    require_role(by, Role.EDITOR, to="take a run over")
    lock(str(run.stream_id))  # It can start no further child.
    run.refresh_from_db()
    if run.actor_id == by.user_id:
        raise ConflictError("This run is yours already.")
    if run.staging:
        raise ConflictError("A staging run changes nothing, so it is not taken over. Start one of your own.")
    if run.state in (RunState.COMPLETED, RunState.CANCELLED):
        raise ConflictError(f"This run is {run.state}, so there is nothing to take over.")
    _check_is_no_part(run)
    _check_is_shared(run, by)
    check_thread_may_follow(run, Command(CommandType.TAKE_OVER), by)
    unfinished = descendants_of(run.id).filter(Q(run__ended_at=None) | Q(run__state=RunState.FAILED, awaited=True))
    below = unfinished.filter(run__queue=Queue.MISSIONS, run__erased=False).exclude(run__actor=by.user_id)
    formers = {run.actor_id, *below.values_list("run__actor", flat=True)}
    for run_id in [run.id, *below.values_list("run_id", flat=True)]:
        if run_id != run.id:
            lock(str(Run.objects.values_list("stream_id", flat=True).get(id=run_id)))
            _check_is_shared(Run(id=run_id), by)
        edit_run(run_id, Command(CommandType.TAKE_OVER), by.user_id, partial(_take, by=by))
    record(by, "run.taken_over", f"A run of {run.actor}", run.store_id, run=str(run.id))  # A title can be erased.
    _announce(run, by, formers)
    _repeat_questions(run, by)


def _check_is_no_part(run: Run) -> None:
    """A parent reads what its child found, and so they have one person. A rollout reads only how each store ended."""
    awaiting = Child.objects.filter(run=run, awaited=True, parent__ended_at=None).exclude(parent__capability=ROLLOUT)
    if awaiting.exists():
        raise ConflictError("This run is part of a larger mission. Take that one over.")


def _check_is_shared(run: Run, by: Member) -> None:
    """Call it under the run's lock, with which a private memory is noted, and before the run is this person's."""
    family = Run.objects.filter(id__in=with_descendants(run.id)).filter(Q(queue=Queue.MISSIONS) | Q(id=run.id))
    if family.exclude(id__in=visible_runs(by).filter(id__in=family.values("id")).values("id")).exists():
        raise ForbiddenError(
            "Part of this run was given a person's private memories, or is on a store that is not among yours. "
            "Cancel it, and start it again as your own."
        )


def _take(graph: Graph, *, by: Member) -> None:
    left = {step.capability for step in graph.steps.values() if step.state not in FINISHED}
    for capability_id in sorted(left | {graph.steps[key].capability for key in graph.failures}):
        if capability := installed().get(capability_id):
            authorise(capability, by, graph.head.store_id)
    graph.head = with_author(graph.head, by)._replace(actor_id=str(by.user_id))
    _recall_reads(graph)
    for key in [key for key in graph.failures if graph.steps[key].failure == Failure.REFUSED]:
        if key in graph.failures:
            controls.retry(graph, key)


def _recall_reads(graph: Graph) -> None:
    """A write in flight finishes. A read is made again, or it could bring in what only the former person may see."""
    for step in [graph.steps[key] for state in LEASED for key in graph.in_state[state]]:
        capability = installed().get(step.capability)
        if capability and capability.personal:
            raise ConflictError(f"“{step.title}” is changing something of the person's own. Try again in a moment.")
        if capability and step.repeatable and not capability.writes:
            transitions.make_ready(graph, step, attempts=step.attempts - 1)


def _announce(run: Run, by: Member, formers: set[UUID]) -> None:
    told = dict.fromkeys(Member.objects.filter(user__in=formers), f"{by.user} has taken over “{run.title}”.")
    told[by] = f"You have taken over “{run.title}” from {run.actor}. It goes on with your rights, and asks you here."
    for member, text in told.items():
        transaction.on_commit(partial(tell, member, text, run_id=run.id), robust=True)


def _repeat_questions(run: Run, by: Member) -> None:
    """Its card shows only its own. Those of its children were asked in a thread that is closed to the new person."""
    theirs = descendants_of(run.id).filter(run__actor=by.user_id, run__stream_id=run.stream_id, run__ended_at=None)
    for run_id, card in theirs.values_list("run_id", "run__card"):
        if asked := card["question"]:
            transaction.on_commit(partial(put_question, by, run_id, card["title"], asked["text"]), robust=True)

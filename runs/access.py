"""Which runs and threads a member may see. Missing and forbidden look the same."""

from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet

from atlas.errors import NotFoundError
from atlas.workspaces.access import visible_stores
from atlas.workspaces.models import Member
from runs.engine.states import Queue
from runs.memory.models import Recollection
from runs.models import Run, Thread

LATEST = 500


def visible_runs(member: Member) -> QuerySet[Run]:
    """A mission that was given a person's private memories could repeat them, and so is theirs alone."""
    private = Recollection.objects.filter(private=True)
    of_its_request = Q(capability__startswith="agent.") & Exists(private.filter(request=OuterRef("message_id")))
    is_private = Exists(private.filter(run=OuterRef("id"))) | of_its_request
    return runs_within_reach(member).filter(Q(actor_id=member.user_id) | ~is_private)


def runs_within_reach(member: Member) -> QuerySet[Run]:
    """Missions are shared within the member's stores. A chat reply is as private as its thread."""
    own = Q(actor_id=member.user_id)
    runs = Run.objects.filter(own | Q(queue=Queue.MISSIONS))
    return runs if member.all_stores else runs.filter(Q(store__in=visible_stores(member)) | (own & Q(store=None)))


def access_run(member: Member, run_id: UUID) -> Run:
    if (run := visible_runs(member).filter(id=run_id).first()) is None:
        raise NotFoundError(f"There is no run {run_id} in this workspace.")
    return run


def visible_threads(member: Member) -> QuerySet[Thread]:
    return Thread.objects.filter(members=member.user_id)


def access_thread(member: Member, thread_id: UUID) -> Thread:
    if (thread := visible_threads(member).filter(id=thread_id).first()) is None:
        raise NotFoundError(f"You have no thread {thread_id} in this workspace.")
    return thread


def readers_of(thread_id: UUID | str) -> QuerySet[Member]:
    return Member.objects.filter(user__in=Thread.objects.filter(id=thread_id).values("members"))


def latest(runs: QuerySet[Run]) -> QuerySet[Run]:
    """A thread has a run for every message, and only its missions have an index of their own."""
    return Run.objects.filter(id__in=runs.order_by("-id").values("id")[:LATEST])

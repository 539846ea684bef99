"""Brings what a run says to the person who has taken it over, and who is not in its thread."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from artifacts.references import ArtifactRef
from atlas.workspaces.models import Member
from capabilities.contract import Choice
from runs.engine import database
from runs.engine.context import StepContext
from runs.engine.graph import Head
from runs.threads.messages import post_reply
from runs.threads.models import Thread
from runs.threads.notices import tell
from runs.threads.opening import main_thread


def deliver(head: Head, text: str, artifacts: Sequence[ArtifactRef], choices: Sequence[Choice]) -> None:
    """Posts a reply. The run's own thread goes on getting them for as long as someone there may see its store."""
    successor = _successor(head)
    if successor is None or _has_a_reader(head):
        post_reply(head, text, artifacts, choices)
    if successor:
        transaction.on_commit(partial(_repeat, head, successor, text, artifacts), robust=True)


def point_to_question(ctx: StepContext, question: str) -> None:
    """Not again when a step that woke for another reason repeats its question."""
    head, before = ctx.head, ctx.step.wait or {}
    if (before.get("question") != question or "signal" in before) and (successor := _successor(head)):
        database.after_commit(partial(tell, successor, f"“{head.title}” asks you: {question}", run_id=UUID(head.id)))


def _successor(head: Head) -> Member | None:
    if len(head.authors) < 2 or head.stream_id == head.id:
        return None
    if Thread.objects.filter(id=head.stream_id, members=UUID(head.actor_id)).exists():
        return None
    return Member.objects.filter(user=UUID(head.actor_id)).first()


def _has_a_reader(head: Head) -> bool:
    readers = Member.objects.filter(user__in=Thread.objects.filter(id=head.stream_id).values("members"))
    return readers.filter(Q(all_stores=True) | Q(stores=head.store_id) if head.store_id else Q()).exists()


@transaction.atomic
def _repeat(head: Head, successor: Member, text: str, artifacts: Sequence[ArtifactRef]) -> None:
    """Apart from the run's own commit, so that no writer holds the locks of two threads."""
    post_reply(head._replace(stream_id=str(main_thread(successor).id), message_id=None), text, artifacts)

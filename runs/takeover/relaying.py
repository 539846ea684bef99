"""Brings what a run says to the person who has taken it over, and who is not in its thread."""

from collections.abc import Sequence
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q

from artifacts.references import ArtifactRef
from atlas.workspaces.models import Member
from capabilities.contract import Choice
from runs.access import readers_of
from runs.engine import database
from runs.engine.context import StepContext
from runs.engine.graph import Head
from runs.threads.messages import post_reply
from runs.threads.models import Thread
from runs.threads.notices import tell
from runs.threads.opening import main_thread


def deliver(head: Head, text: str, artifacts: Sequence[ArtifactRef], choices: Sequence[Choice]) -> None:
    """Posts a reply. The run's own thread goes on getting them for as long as someone there may see its store."""
    has_passed = _has_passed(head)
    if not has_passed or _has_a_reader(head):
        post_reply(head, text, artifacts, choices)
    if has_passed and (successor := _successor(head)):
        transaction.on_commit(partial(_repeat, head, successor, text, artifacts), robust=True)


def point_to_question(ctx: StepContext, question: str) -> None:
    """Not again when a step that woke for another reason repeats its question."""
    head, before = ctx.head, ctx.step.wait or {}
    is_new = before.get("question") != question or "signal" in before
    if is_new and _has_passed(head) and (successor := _successor(head)):
        database.after_commit(partial(put_question, successor, UUID(head.id), head.title, question))


def put_question(successor: Member, run_id: UUID, title: str, question: str) -> None:
    tell(successor, f"“{title}” asks you: {question}", run_id=run_id)


def _has_passed(head: Head) -> bool:
    """Whether it now acts for somebody outside its thread."""
    if list(head.authors) == [head.actor_id] or head.stream_id == head.id:
        return False
    return not Thread.objects.filter(id=head.stream_id, members=UUID(head.actor_id)).exists()


def _successor(head: Head) -> Member | None:
    """Not one who has only retried it."""
    return Member.objects.filter(user=UUID(head.actor_id)).first() if head.actor_id in head.authors else None


def _has_a_reader(head: Head) -> bool:
    with_its_store = Q(stores=head.store_id) if head.store_id else Q()
    return readers_of(head.stream_id).filter(Q(all_stores=True) | with_its_store).exists()


@transaction.atomic
def _repeat(head: Head, successor: Member, text: str, artifacts: Sequence[ArtifactRef]) -> None:
    """Apart from the run's own commit, so that no writer holds the locks of two threads."""
    post_reply(head._replace(stream_id=str(main_thread(successor).id), message_id=None), text, artifacts)

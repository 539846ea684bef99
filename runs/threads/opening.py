"""Creates a thread, and takes the snapshot from which a client follows it."""

from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from pydantic import BaseModel

from atlas.workspaces.models import Member
from runs.access import latest, visible_threads
from runs.engine.cards import Card
from runs.engine.states import ENDED, Queue
from runs.models import Message, Run, Stream, Thread
from runs.threads.messages import MessageView, view_of
from runs.threads.withholding import Sight

PAGE_SIZE = 50


@transaction.atomic
def create_thread(member: Member) -> Thread:
    thread = Thread.objects.create(workspace_id=member.workspace_id)
    Thread.members.through.objects.create(thread=thread, user_id=member.user_id)
    Stream.objects.create(id=thread.id, workspace_id=member.workspace_id)
    return thread


@transaction.atomic
def main_thread(member: Member) -> Thread:
    """The person's one continuous thread: their first."""
    Member.objects.select_for_update(of=("self",), no_key=True).get(id=member.id)  # Two tabs make one thread.
    return visible_threads(member).order_by("id").first() or create_thread(member)


class Snapshot(BaseModel):
    id: UUID
    seq: int  # Follow the thread's events from here.
    messages: list[MessageView]  # Oldest first.
    runs: list[Card]
    earlier: int | None  # The `before` of the page of messages before these, if there is one.


@transaction.atomic(durable=True)
def snapshot(thread: Thread, reader: Member, *, before: int | None = None) -> Snapshot:
    with connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
    seq = Stream.objects.get(id=thread.id).last_seq
    newest = list(Message.objects.filter(thread=thread, seq__lt=before or seq + 1).order_by("-seq")[: PAGE_SIZE + 1])
    messages = newest[:PAGE_SIZE][::-1]
    cards = map(Sight.of(reader).card, _runs_shown_with(thread, messages).values_list("card", flat=True))
    earlier = messages[0].seq if len(newest) > PAGE_SIZE else None
    return Snapshot(id=thread.id, seq=seq, messages=list(map(view_of, messages)), runs=list(cards), earlier=earlier)


def _runs_shown_with(thread: Thread, messages: list[Message]) -> QuerySet[Run]:
    """Those of the messages, and the latest of those that are open or that no message started."""
    runs = Run.objects.filter(stream_id=thread.id)
    unattached = ~Q(state__in=ENDED) | Q(message_id=None)
    missions = runs.filter(unattached, queue=Queue.MISSIONS).order_by("-id").values_list("id", flat=True)
    others = sorted(
        {*missions[:PAGE_SIZE], *latest(runs).filter(unattached).values_list("id", flat=True)}, reverse=True
    )
    # A model starts further runs for a message. Ids are ordered by time, so they come after the first message's.
    further = runs.filter(id__gte=messages[0].id, message_id__in=[each.id for each in messages]) if messages else []
    ids = {*(message.run_id for message in messages), *others[:PAGE_SIZE], *(run.id for run in further)}
    return runs.filter(id__in=ids).order_by("id")

"""Decides what enters memory, as it is stored."""

from typing import Any
from uuid import UUID

from django.db.models import Exists, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from artifacts.models import ArtifactVersion
from runs.engine.graph import Head
from runs.gate.models import Approval
from runs.memory import passages
from runs.memory.models import Memory, Passage, Recollection
from runs.models import Message, Run, Thread

SEARCH = "memory.search"
# Their replies are the same each time, or copies of what memory holds.
ROUTINE = ("chat.reply", "memory.remember", SEARCH, "memory.forget")


def is_remembered(message: Message) -> bool:
    """An answer to what was said off the record stays off it."""
    thread = Thread.objects.filter(id=message.thread_id)
    if message.reply_to:
        thread = thread.exclude(Exists(Message.objects.filter(id=message.reply_to, remembered=False)))
    return bool(_switched_on(thread))


def record_message(message: Message, capability: str) -> None:
    if message.remembered and capability not in ROUTINE:
        passages.store(passages.of_message(message))


def count_recalled(head: Head) -> int:
    """For an answer to show. One of memory's own has said it all."""
    noted = Recollection.objects.filter(run=UUID(head.id)).values_list("used", flat=True)
    return 0 if head.capability in ROUTINE else len(noted.first() or ())


def record_decision(approval: Approval) -> None:
    if _may_record(approval.change_set.run_id):
        passages.store(passages.of_decision(approval))


def record_artifact(instance: ArtifactVersion, created: bool = True, **details: Any) -> None:
    if created and instance.artifact.delivered and _may_record(instance.artifact.run_id):
        Passage.objects.filter(artifact=instance.artifact).delete()
        passages.store(passages.of_artifact(instance))


def _may_record(run_id: UUID | None) -> bool:
    if run_id is None:
        return True
    if Run.objects.filter(id=run_id, staging=True).exists():
        return False
    return _switched_on(Thread.objects.filter(id__in=Run.objects.filter(id=run_id).values("stream_id"))) is not False


def _switched_on(threads: QuerySet[Thread]) -> bool | None:
    on = Coalesce("memory", Subquery(Memory.objects.values("default_on")[:1]), Value(True))
    found: bool | None = threads.values_list(on, flat=True).first()
    return found

"""Erases a message."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from atlas.errors import ForbiddenError
from atlas.workspaces.models import Member
from runs.children.models import Child
from runs.engine.locks import lock
from runs.memory.echoes import Clues, Echo
from runs.memory.erasing import runs
from runs.memory.erasing.clues import clues_of, is_said_elsewhere
from runs.memory.erasing.facts import erase_versions
from runs.memory.erasing.rewriting import blank
from runs.memory.erasing.sweeping import sweep
from runs.memory.models import Fact
from runs.memory.revisions import begin_change
from runs.memory.words import sentences
from runs.models import Event, Message, Run, Step, Thread
from runs.schedules.models import Occurrence, Schedule

MAX_COMPARED = 200  # Sentences that are looked for in other messages.


@transaction.atomic
def erase_message(message: Message, *, by: Member) -> None:
    if message.author_id not in (None, by.user_id):
        raise ForbiddenError("Only its author can delete a message.")
    begin_change(by.workspace_id, erases=True)
    erase(message, by=by)


def erase(message: Message, *, by: Member) -> None:
    """A person's goes with the runs that it started, their answers, its reminders and the facts that only it gave."""
    lock(str(message.thread_id))
    message.refresh_from_db()
    if message.erased:
        return
    said, started = sentences(message.text), _started_by(message)
    answers = list(Message.objects.filter(_after(message, started), author=None, run_id__in=started))
    schedules = list(_schedules_set_by(started).values_list("id", flat=True))
    its_runs = Run.objects.filter(id__in=started)
    runs.stop(its_runs, by=by)
    runs.blank(its_runs)
    Schedule.objects.filter(id__in=schedules).delete()
    for each in (message, *answers):
        blank(each)
    _erase_facts_of(message)
    own = [each for each in said[:MAX_COMPARED] if not is_said_elsewhere(each)] + said[MAX_COMPARED:]
    clues = clues_of(message.workspace_id, said)
    if not message.author_id:  # Atlas's own answer has its names and figures from the store, where they stay.
        clues = Clues(everyday=clues.everyday)
    sweep(Echo(own, clues), [message.id, *(each.id for each in answers)])


def _after(message: Message, started: set[UUID]) -> Q:
    """Later in its thread, or in any thread of those between whom its runs have passed."""
    people = set().union(*Run.objects.filter(id__in=started).values_list("authors", flat=True))
    theirs = Thread.objects.filter(members__in=people if len(people) > 1 else []).exclude(id=message.thread_id)
    return Q(thread=message.thread_id, seq__gt=message.seq) | Q(thread__in=list(theirs))


def _started_by(message: Message) -> set[UUID]:
    """A run's first event names its message, whatever has steered it since."""
    if not message.author_id:
        return set()
    created = Event.objects.filter(stream_id=message.thread_id, seq__gt=message.seq, type="run.created")
    first = list(filter(None, created.filter(data__card__message=str(message.id)).values_list("run_id", flat=True)))
    started = {*first, *Child.objects.filter(ancestors__overlap=first).values_list("run", flat=True)}
    reminders = Occurrence.objects.filter(schedule__in=_schedules_set_by(started))
    return {*started, *filter(None, reminders.values_list("run", flat=True))}


def _schedules_set_by(run_ids: set[UUID]) -> QuerySet[Schedule]:
    """Reminders only: they are nothing but the message's words."""
    results = Step.objects.filter(run__in=run_ids, capability="schedule.remind").values_list("result", flat=True)
    return Schedule.objects.filter(~Q(reminder=""), id__in=[each["id"] for each in results if each])


def _erase_facts_of(message: Message) -> None:
    only_its = []
    for fact in Fact.objects.filter(sources__contains=[message.id]):
        fact.sources.remove(message.id)
        fact.save(update_fields=["sources"])
        only_its += [] if fact.sources else [fact]
    if only_its:
        others = Fact.objects.filter(lineage__in=[each.lineage for each in only_its]).exclude(
            id__in=[each.id for each in only_its]
        )
        erase_versions(only_its, kept=list(others))

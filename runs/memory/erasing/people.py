"""Erases what a person has said to Atlas in a workspace."""

from django.db import connection, transaction
from django.db.models import Count, F, Q, QuerySet

from artifacts.models import Artifact
from atlas.api.idempotency import withhold_replies_to
from atlas.workspaces.access import require_role
from atlas.workspaces.decisions import record
from atlas.workspaces.members import rights_changed
from atlas.workspaces.models import Member, Role, User
from runs.engine.locks import lock
from runs.engine.states import Queue
from runs.files.erasing import erase_file
from runs.memory.erasing import messages, runs
from runs.memory.erasing.facts import erase_versions
from runs.memory.models import Fact, FactLevel, Passage
from runs.memory.revisions import begin_change
from runs.models import Event, Message, Run, Stream, Thread
from runs.schedules.models import Schedule


def former_members() -> QuerySet[User]:
    """Those who have left, and whose threads or private facts are still here."""
    in_threads = Thread.objects.values("members")
    with_facts = Fact.objects.filter(level=FactLevel.PERSON).values("person")
    return User.objects.filter(Q(id__in=in_threads) | Q(id__in=with_facts)).exclude(
        id__in=Member.objects.values("user")
    )


@transaction.atomic
def erase_person(person: User, *, by: Member) -> None:
    """Their shared facts and the files that they put in folders stay, as do their membership and the audit log."""
    if person.id != by.user_id:
        require_role(by, Role.OWNER, to="erase another person's data")
    begin_change(by.workspace_id, erases=True)
    theirs = Fact.objects.filter(person=person)
    theirs.exclude(level=FactLevel.PERSON).update(person=None, sources=[])
    private = list(theirs)
    _erase_own_threads(person, by=by)
    for message in Message.objects.filter(author=person, erased=False).order_by("-seq"):
        messages.erase(message, by=by)
    for fact in private:
        erase_versions([fact])
    for upload in Artifact.objects.filter(created_by=person, kind="file", run_id=None, placement__folder=None):
        erase_file(upload)
    Schedule.objects.filter(person=person).exclude(reminder="").delete()
    withhold_replies_to(person)
    record(by, "member.data_erased", person.username)
    rights_changed(by.workspace_id)


def _erase_own_threads(person: User, *, by: Member) -> None:
    threads = Thread.objects.filter(id__in=Thread.objects.filter(members=person))
    ids = list(threads.annotate(readers=Count("members")).filter(readers=1).order_by("id").values_list("id", flat=True))
    for each in ids:
        lock(str(each))
    apart = Q(actor=person, stream_id=F("id")) & (Q(queue=Queue.CHAT) | Q(capability__startswith="agent."))
    theirs = Run.objects.filter(Q(stream_id__in=ids) | apart)
    runs.stop(theirs, by=by)
    Event.objects.filter(stream_id__in=ids).delete()
    Stream.objects.filter(id__in=ids).delete()  # So the runs, however many, are blanked with no event for each.
    runs.blank(theirs)
    Passage.objects.filter(thread_id__in=ids).delete()
    with connection.cursor() as cursor:  # Django's own cascade would load every message.
        cursor.execute("DELETE FROM runs_message WHERE thread_id = ANY(%s)", [ids])
    Thread.objects.filter(id__in=ids).delete()

"""Accepts a person's message. It commits with the run that it starts or steers, and needs no Redis."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from pydantic import JsonValue

from artifacts.access import access_artifact
from artifacts.models import ArtifactVersion
from atlas.errors import AtlasError
from atlas.ids import new_id
from atlas.storable import check_storable
from atlas.workspaces.access import access_store, visible_stores
from atlas.workspaces.models import Member, Store
from capabilities.contract import Request
from capabilities.registry.domains import packs_of
from capabilities.registry.search import MAX_REQUEST, look_up
from capabilities.registry.sources import Entry
from runs.access import latest, visible_runs
from runs.agent.addressing import is_for_a_model, to_the_agent
from runs.commands import command_run
from runs.engine.states import Queue
from runs.memory.instructions import note_instructions
from runs.models import Message, Run, Thread
from runs.pins.contract import Pin
from runs.pins.sending import from_pins, name_unused_pins, pins_of, titled, to_be_read
from runs.playbooks.matching import is_held_back
from runs.playbooks.requests import Asked, workflow_asked_for, workflow_called
from runs.schedules.calls.create import CREATE as SCHEDULE
from runs.starting import Origin, start_capability
from runs.steering.routing import order_for
from runs.threads.calls.reply import REPLY, not_used
from runs.threads.calls.start import START
from runs.threads.launching import launch_of
from runs.threads.matching import automatic_match, offered_entry, record_domains, sure_match
from runs.threads.messages import MAX_ATTACHMENTS, post
from runs.threads.naming import Naming, naming_in
from runs.threads.routing import Start, Steer, explanation, objection, request_of, route, route_named

MAX_TEXT = 50_000


@transaction.atomic
def send_message(
    *,
    member: Member,
    thread: Thread,
    text: str,
    attachments: Sequence[UUID] = (),
    pins: Sequence[Pin] = (),
    store_id: UUID | None = None,
    time_zone: str = "",
    choice: str = "",
) -> Message:
    """`choice` is the id of the capability that the person picked. The text is then only shown."""
    _check(text, attachments, pins)
    attached = [access_artifact(member, artifact_id) for artifact_id in attachments]
    store = access_store(member, store_id) if store_id else None
    message = Message(workspace_id=member.workspace_id, thread=thread, author_id=member.user_id, text=text, store=store)
    message.pins = titled(member, pins)
    # A file never goes to the sample store, so beside one that name chooses nothing.
    naming = naming_in(text, (each for each in visible_stores(member) if not (attachments and each.is_sample)))
    steerable = partial(_steerable, member, thread, None if naming else store)

    request, has_pins = request_of(text, attachments, time_zone), bool(to_be_read(message, attached))
    asked, its_store = _without_store(text, naming, store)
    if choice:
        _launch(offered_entry(look_up(member, choice, store=store)), member, message, attached, time_zone)
    elif not has_pins and (entry := automatic_match(member, asked, its_store)):
        message.store = its_store
        _launch(entry, member, message, attached, time_zone)
    elif is_for_a_model(member, request, steerable, has_pins=has_pins):
        note_instructions(member, message)
        _begin(to_the_agent(request, pins_of(message)), member, message, attached)
    else:
        _by_its_words(member, message, attached, request, steerable(), naming)
    return message


def _by_its_words(
    member: Member,
    message: Message,
    attached: Sequence[ArtifactVersion],
    request: Request,
    steerable: QuerySet[Run],
    naming: Naming | None,
) -> None:
    text, store = message.text, message.store
    order = None if attached or message.pins else order_for(request, steerable)
    if order and order.is_pressing:
        return _begin(order.start, member, message, attached)

    if not (attached or message.pins) and (named := workflow_asked_for(member, request)):
        return _start_named(named, member, message, request.time_zone)

    routed = route_named(request, steerable, naming, store) if naming else route(request, steerable)
    if quoting := from_pins(message, attached, routed):
        return _begin(quoting, member, message, attached)

    refusal = objection(routed)
    match None if refusal else routed:
        case Steer(run, command):
            message.run_id = run.id
            command_run(run, command, by=member, post_message=partial(post, message, attached))
            _name_unused(message, attached, command.input)
        case Start() as start:
            message.store = start.store or store
            _start_triggered(start, member, message, attached)
        case None:
            said = refusal or explanation(request, steerable)
            asked, message.store = _without_store(text, None if said else naming, store)
            if not said and (entry := sure_match(member, asked, message.store)):
                _launch(entry, member, message, attached, request.time_zone)
            elif order and not said:
                _begin(order.start, member, message, attached)
            elif not (said or attached) and (workflow := workflow_called(text)):
                _start_named(Asked(workflow, store, None), member, message, request.time_zone)
            else:
                _reply(member, message, attached, explanation=said, request=text[:MAX_REQUEST])
    return None


def _start_named(asked: Asked, member: Member, message: Message, zone: str) -> None:
    message.store = asked.store or message.store
    entry = offered_entry(look_up(member, asked.workflow, store=message.store))
    if asked.timing is None:
        return _launch(entry, member, message, [], zone)
    given = {"workflow": entry.id, "choose_store": True, **asked.timing}
    return _begin(Start(SCHEDULE, given, mission=False), member, message, [])


def _start_triggered(start: Start, member: Member, message: Message, attached: Sequence[ArtifactVersion]) -> None:
    if is_held_back(member, start.capability, message.text):
        return _reply(member, message, attached, playbook=start.capability.id)
    _begin(start, member, message, attached)
    record_domains(message.run_id, packs_of([start.capability.domain]))
    return _name_unused(message, attached, start.input)


def _steerable(member: Member, thread: Thread, store: Store | None) -> QuerySet[Run]:
    """Its missions, and the replies to its latest messages. Latest first."""
    runs = Run.objects.filter(stream_id=thread.id)
    ids = runs.filter(queue=Queue.MISSIONS).values("id").union(latest(runs).values("id"), all=True)
    on_it = Q(store=store) | Q(store=None) if store else Q()
    return visible_runs(member).filter(on_it, id__in=ids).order_by("-id")


def _check(text: str, attachments: Sequence[UUID], pins: Sequence[Pin]) -> None:
    if not text.strip() and not attachments and not pins:
        raise AtlasError("The message is empty. Write something, or attach a file.")
    if len(text) > MAX_TEXT or len(attachments) > MAX_ATTACHMENTS:
        raise AtlasError(f"A message can have {MAX_TEXT:,} characters and {MAX_ATTACHMENTS} attachments.")
    check_storable(text, "The message")


def _without_store(text: str, naming: Naming | None, chosen: Store | None) -> tuple[str, Store | None]:
    return (naming.text, naming.stores[0]) if naming and len(naming.stores) == 1 else (text, chosen)


def _launch(entry: Entry, member: Member, message: Message, attached: Sequence[ArtifactVersion], zone: str) -> None:
    files = [version.artifact_id for version in attached]
    launch = launch_of(member, entry, files, zone)
    if launch.advice:
        return _reply(member, message, attached, explanation=launch.advice)
    if launch.form:
        given: dict[str, JsonValue] = {"capability": entry.id, "attachments": list(map(str, files)), "time_zone": zone}
        _begin(Start(replace(START, name=entry.name), given, mission=False), member, message, attached)
        record_domains(message.run_id, packs_of([entry.domain]))
    else:
        launch.start(launch.given, _posted(member, message, attached), message.run_id)
    return _name_unused(message, attached, launch.given)


def _reply(member: Member, message: Message, attached: Sequence[ArtifactVersion], **given: JsonValue) -> None:
    unused: list[JsonValue] = [version.title for version in attached]
    _begin(Start(REPLY, {**given, "unused": unused}, mission=False), member, message, attached)


def _posted(member: Member, message: Message, attached: Sequence[ArtifactVersion]) -> Origin:
    message.run_id = new_id()
    return Origin(member=member, store=message.store, thread=message.thread, message_id=post(message, attached))


def _begin(start: Start, member: Member, message: Message, attached: Sequence[ArtifactVersion]) -> None:
    origin = _posted(member, message, attached)
    queue = Queue.MISSIONS if start.mission else Queue.CHAT
    start_capability(start.capability, start.input, origin, queue=queue, run_id=message.run_id)


def _name_unused(message: Message, attached: Sequence[ArtifactVersion], given: Mapping[str, JsonValue]) -> None:
    """Said at once, since the run may fail or wait before it has a reply."""
    name_unused_pins(message)
    if unused := [version.title for version in attached if str(version.artifact_id) not in given.values()]:
        note = Message(workspace_id=message.workspace_id, thread=message.thread, text=not_used(unused))
        note.run_id, note.reply_to = message.run_id, message.id
        post(note, [])

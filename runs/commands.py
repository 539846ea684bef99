"""Carries out a person's command on a run, from whichever door it came."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils.module_loading import import_string
from pydantic import BaseModel, JsonValue

from atlas.errors import AtlasError, ConflictError, ForbiddenError, NotFoundError
from atlas.validation import validated
from atlas.workspaces.access import require_role
from atlas.workspaces.models import Member, Role, User
from capabilities.contract import signal_key
from capabilities.fields import check_references
from capabilities.registry.installed import find_capability
from runs.access import readers_of, visible_runs, visible_threads
from runs.children.family import descendants_of, started_by
from runs.children.models import Child
from runs.engine import controls, database, outbox, storage, transitions
from runs.engine.graph import Graph, Head, Waiting
from runs.engine.states import ENDED, Failure, Queue, StepState
from runs.gate.undoing import store_changed_by, undoable
from runs.models import Run, Step
from runs.releases.models import Stage
from runs.releases.staged import staging
from runs.rollouts.inputs import ROLLOUT
from runs.starting import Origin, checked_input, start_capability
from runs.workflows import upgrading
from runs.workflows.fields import form_for


class CommandType(StrEnum):
    PAUSE = "pause"
    RESUME = "resume"
    CANCEL = "cancel"
    RETRY = "retry"
    RERUN = "rerun"
    UPGRADE = "upgrade"
    ANSWER = "answer"
    CORRECT = "correct"
    SIGNAL = "signal"
    UNDO = "undo"
    TAKE_OVER = "take_over"


@dataclass(frozen=True)
class Command:
    type: CommandType
    step: str | None = None
    name: str | None = None
    input: Mapping[str, JsonValue] = field(default_factory=dict)
    stage: Stage | None = None


CONTROLS = {
    CommandType.PAUSE: controls.pause,
    CommandType.RESUME: controls.resume,
    CommandType.CANCEL: controls.cancel,
    CommandType.RETRY: controls.retry,
}
REACHES_DESCENDANTS = {CommandType.PAUSE, CommandType.RESUME, CommandType.CANCEL, CommandType.RETRY}
# Whoever chooses what a run does next lends it their own rights, and never borrows another person's.
GIVES_INPUT = {CommandType.ANSWER, CommandType.CORRECT, CommandType.SIGNAL, CommandType.UPGRADE}
TAKES_OVER = {CommandType.RETRY, CommandType.RERUN, *GIVES_INPUT}


def command_run(run: Run, command: Command, *, by: Member, post_message: Callable[[], UUID] | None = None) -> None:
    """`post_message` stores the message that gave the command, in the caller's transaction. Replies answer it."""
    if run.actor_id != by.user_id:
        require_role(by, Role.EDITOR, to="control another person's run")
    if command.type in TAKES_OVER:
        check_thread_may_follow(run, command, by)

    def edit(graph: Graph) -> None:
        _carry_out(graph, command, by)
        if command.type in TAKES_OVER:
            graph.head = graph.head._replace(actor_id=str(by.user_id))
        if command.type in GIVES_INPUT:
            graph.head = with_author(graph.head, by)
        if post_message:
            graph.head = graph.head._replace(message_id=str(post_message()))

    with transaction.atomic() if command.type == CommandType.UPGRADE else nullcontext():  # It also allots budgets.
        _edit(run.id, command, by.user_id, edit, by)


def check_thread_may_follow(run: Run, command: Command, by: Member) -> None:
    """A run on no store reaches all of its person's, and its thread sees its cards and what a model writes."""
    is_confined = run.store_id or (run.capability == ROLLOUT and "stores" not in command.input)
    if is_confined or run.stream_id == run.id or list(run.authors) == [str(by.user_id)]:
        return
    readers = readers_of(run.stream_id)
    if (limited := readers.filter(all_stores=False).first()) and not readers.filter(id=by.id).exists():
        raise ConflictError(
            f"This run is in a thread of {limited.user}, who has only some stores, and with your rights it could "
            "show them others. Cancel it, and start it again as your own."
        )


def with_author(head: Head, member: Member) -> Head:
    others = [author for author in head.authors if author != str(member.user_id)]
    return head._replace(authors=[*others, str(member.user_id)])


def undo_run(run: Run, step: str | None, *, by: Member) -> UUID:
    """Starts the run that undoes it: in its thread, if that is also this person's."""
    return start_undo(run, step, Origin(member=by, thread=visible_threads(by).filter(id=run.stream_id).first()))


def start_undo(run: Run, step: str | None, origin: Origin) -> UUID:
    require_role(origin.member, Role.EDITOR, to="undo changes")
    undoable(run, step)
    given = {"run": str(run.id), "step": step}
    return start_capability(find_capability("changes.undo"), given, replace(origin, store=store_changed_by(run, step)))


def operate_run(run_id: UUID, command: Command, *, by: User) -> None:
    """An operator's pause, resume, cancel or retry. The run keeps its actor."""
    _edit(run_id, command, by.id, lambda graph: CONTROLS[command.type](graph, command.step))


def _edit(
    run_id: UUID, command: Command, user_id: UUID, edit: Callable[[Graph], None], by: Member | None = None
) -> None:
    if command.type not in REACHES_DESCENDANTS:
        return edit_run(run_id, command, user_id, edit)
    with transaction.atomic():
        edit_run(run_id, command, user_id, edit)
        # Its lock is held now, so it can start no further child.
        below = started_by(run_id, command.step) if command.step else descendants_of(run_id)
        retries = command.type == CommandType.RETRY
        reached = _cancelled_with_it(below, by) if retries else below.filter(run__ended_at=None)
        children = list(reached.values_list("run_id", flat=True))
        for child in children:
            with suppress(ConflictError):
                edit_run(child, command, user_id, partial(_pass_down, command.type, by))
        if command.type == CommandType.CANCEL:
            revision = Run.objects.filter(id=OuterRef("run")).values("revision")
            Child.objects.filter(run__in=children, run__state="cancelled").update(cancelled_in=revision)
    return None


def _cancelled_with_it(below: QuerySet[Child], by: Member | None) -> QuerySet[Child]:
    """Not one that was stopped by itself, nor one whose cancelled call may yet take effect. A task is sent anew."""
    doubts = Step.objects.filter(
        run=OuterRef("run"), removed_in=None, state=StepState.CANCELLED, failure=Failure.UNCERTAIN
    )
    below = below.filter(~Exists(doubts), cancelled_in=F("run__revision"), run__queue=Queue.MISSIONS)
    return below.filter(Exists(visible_runs(by).filter(id=OuterRef("run")))) if by else below


def _pass_down(type: CommandType, by: Member | None, graph: Graph) -> None:
    CONTROLS[type](graph)
    if by and type in TAKES_OVER:
        graph.head = graph.head._replace(actor_id=str(by.user_id))


def edit_run(run_id: UUID, command: Command, user_id: UUID, edit: Callable[[Graph], None]) -> None:
    """Commits an edit of this run alone, with an event that names the command and who gave it."""
    if (graph := storage.load(run_id)) is None:
        raise NotFoundError(f"There is no run {run_id}.")
    if staging() and not graph.head.staging:
        raise ForbiddenError("A staging run cannot command a real one.")
    if graph.head.state in ENDED and Run.objects.filter(id=run_id, erased=True).exists():
        raise ConflictError("This run's request has been erased, so it cannot go on. Ask again.")

    def journalled() -> None:
        graph.command = {"type": command.type, "by": str(user_id)}
        edit(graph)

    storage.apply(graph, journalled)
    database.after_commit(partial(outbox.hurry, graph))


def _carry_out(graph: Graph, command: Command, member: Member) -> None:
    match command:
        case Command(type=CommandType.CORRECT):
            merged = graph.head.input | dict(command.input)
            if graph.head.capability:
                capability = find_capability(graph.head.capability)
                merged = checked_input(capability, member, capability.merge(graph.head.input, command.input))
            elif graph.head.workflow_id:
                merged = upgrading.corrected_input(graph.head, member, merged)
            controls.correct(graph, merged)
        case Command(type=CommandType.UPGRADE):
            upgrading.upgrade(graph, member, dict(command.input), command.stage)
        case Command(type=CommandType.RERUN, step=str(key)):
            controls.rerun(graph, key)
        case Command(type=CommandType.RERUN):
            raise AtlasError("`rerun` needs the `step` to start from.")
        case Command(type=CommandType.ANSWER, step=str(key)):
            step = controls.asking(graph, key)
            answer = validated(form_of(step.wait), command.input, "The answer")
            check_references(member, answer)
            transitions.wake(graph, step, answer.model_dump(mode="json"))
        case Command(type=CommandType.SIGNAL, name=str(name)):
            controls.require_open(graph, "signalled")
            transitions.signal(graph, signal_key(name), dict(command.input))
        case Command(type=CommandType.ANSWER | CommandType.SIGNAL):
            raise AtlasError("`answer` needs the `step` that asked, and `signal` needs a `name`.")
        case _:
            CONTROLS[command.type](graph, command.step)


def form_of(wait: Waiting | None) -> type[BaseModel]:
    if not wait or "form" not in wait:
        raise ConflictError("This step has asked no question.")
    try:
        form: type[BaseModel] = import_string(wait["form"])
    except ImportError:
        raise ConflictError("An earlier version of Atlas asked this. Correct the run to be asked again.") from None
    return form_for(form, wait["state"])

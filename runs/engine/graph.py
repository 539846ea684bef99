"""A run and its current plan in memory: indexed for the transitions, and able to take back what is not committed."""

import threading
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict

from pydantic import JsonValue

from capabilities.plans import Flow
from capabilities.registry.installed import gated_ids
from runs.engine.states import ENDED, FINISHED, LEASED, Failure, Queue, RunState, StepState

_SETTLED = frozenset({StepState.COMPLETED, StepState.SKIPPED, StepState.CANCELLED})
_DEPENDENT = frozenset({StepState.PENDING, StepState.WAITING_FOR_CHILDREN})
_STEP_STATES, _QUEUES = tuple(StepState), tuple(Queue)


class Waiting(TypedDict, total=False):
    """What a step waits for, and what its capability gets back afterwards."""

    key: str
    state: JsonValue
    signal: dict[str, JsonValue]
    question: str
    form: str  # The dotted name of the answer's model.
    schema: dict[str, JsonValue]  # Of that model.
    children: list[str]
    input: dict[str, JsonValue]  # What the children's expressions read as `input`.
    epoch: int  # The policy epoch under which the call was blocked.


class Step(NamedTuple):
    key: str  # A spawned step's is its parent's, a slash, and its own.
    added_in: int
    position: int
    parent: str
    title: str
    capability: str
    capability_version: int
    queue: str
    args: dict[str, JsonValue]
    needs: list[str]
    condition: str
    optional: bool
    timeout: float  # Seconds for one call.
    max_attempts: int
    repeatable: bool
    flow: Flow | None
    # The fields above are fixed when the step is added.
    state: StepState = StepState.PENDING
    held: bool = False  # Paused by a person; takes effect when the step is next ready.
    generation: int = 0  # Raised by each claim. Only the latest claim's answer counts.
    attempts: int = 0  # Claims since the capability last answered.
    holder: str = ""
    timer: float | None = None  # Seconds from entering this state to the expiry of its lease or wait. Not stored.
    wait: Waiting | None = None
    result: JsonValue = None
    error: str = ""
    failure: str = ""  # The class of that error.
    fingerprint: str = ""
    reused: bool = False
    outcome: str = ""
    removed_in: int | None = None

    @property
    def is_resumed(self) -> bool:
        """Whether its capability has answered before. A call that was blocked has not."""
        return self.wait is not None and self.wait.keys() != {"epoch"}

    @property
    def settled(self) -> bool:
        """Whether the steps that need this one may go on."""
        return self.state in _SETTLED or (self.optional and self.state == StepState.FAILED)


FIXED_FIELDS = Step._fields.index("state")


class NextPlan(TypedDict):
    """Another version of a run's workflow, which takes over once no call is in flight."""

    version: int
    concurrency: int
    input: dict[str, JsonValue]  # The defaults of inputs that the run has not been given.
    steps: list[list[Any]]  # The fixed fields of each.


class Head(NamedTuple):
    """The run's own row. Ids are strings here, as they are in the JSON that carries them."""

    id: str
    workspace_id: str
    stream_id: str
    title: str
    queue: str
    capability: str
    workflow_id: str | None
    workflow_version: int | None
    concurrency: int  # How many of its steps may be called at once.
    created_at: str
    parent_id: str | None
    actor_id: str
    store_id: str | None
    message_id: str | None
    input: dict[str, JsonValue]
    authors: list[str]  # Who started it, or has given it input since; the latest last.
    plan_version: int = 1
    state: RunState = RunState.QUEUED
    outcome: str = ""
    error: str = ""
    result: JsonValue = None
    paused: bool = False
    correcting: bool = False
    signals: list[dict[str, Any]] | None = None
    next_plan: NextPlan | None = None
    revision: int = 0
    staging: bool = False  # Its writes are only rehearsed.


class Graph:
    """Not safe for two threads at once: hold `mutex`."""

    def __init__(self, head: Head, steps: Iterable[Step] = ()) -> None:
        self.mutex = threading.RLock()
        self.steps: dict[str, Step] = {}
        # Dicts serve as ordered sets of keys.
        self.in_state: dict[StepState, dict[str, None]] = {state: {} for state in _STEP_STATES}
        self.queued: dict[str, dict[str, None]] = {queue: {} for queue in _QUEUES}
        self.leased: dict[str, dict[str, None]] = {queue: {} for queue in _QUEUES}
        self.dependants: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self.unmet: defaultdict[str, set[str]] = defaultdict(set)  # Unsettled needs, and unsettled children.
        self.failures: dict[str, None] = {}  # Of required steps.
        self.broken: defaultdict[str, dict[str, None]] = defaultdict(dict)  # Caught failures, by parent.
        self.blocked: dict[str, None] = {}  # Steps that wait for a connection, a budget or a target.
        self.due: dict[str, None] = {}  # Steps that may have become ready.
        self.busy = self.finished = self.reused = self.gated = 0  # Counts of steps.

        self.before: dict[str, Step | None] = {}  # The committed value of each step changed since.
        self.removed: list[Step] = []
        self.command: dict[str, str] | None = None  # Who caused the change, if a person did.
        self.policy_epoch = -1  # The workspace's, at the latest commit.

        # What commits have left for `outbox.hurry` to do.
        self.woken: set[str] = set()  # Queues that have become ready.
        self.crowded: set[str] = set()  # Queues whose window has runs waiting.
        self.has_just_ended = False
        self.timers: set[float] = set()  # The lengths of new waits.
        self.catch_up(head, steps)

    @property
    def free(self) -> int:
        """How many more steps may be claimed."""
        head = self.head
        halted = head.paused or head.correcting or head.next_plan or head.state in ENDED or self.failures
        return 0 if halted else head.concurrency - self.busy

    def count_demand(self) -> None:
        """`demand` mirrors the outbox: the queues that the run has work on, and whether any of it can be claimed."""
        free = self.free > 0
        self.demand = {
            queue: ready for queue, keys in self.queued.items() if (ready := free and bool(keys)) or self.leased[queue]
        }

    def put(self, step: Step) -> None:
        self.before.setdefault(step.key, self.steps.get(step.key))
        self._place(step.key, step)

    def remove(self, step: Step) -> None:
        committed = self.before.setdefault(step.key, step)
        if committed and committed.added_in == step.added_in:
            self.removed.append(step._replace(removed_in=self.head.plan_version, timer=None))
        self._place(step.key, None)

    def catch_up(self, head: Head, steps: Iterable[Step]) -> None:
        """Takes in rows that others committed, in the order in which they were added."""
        for step in steps:
            self._place(step.key, None if step.removed_in else step)
        self.due.clear()
        self.head = head
        self.count_demand()
        self.accept(head)

    def note_wakes(self, crowded: Iterable[str]) -> None:
        self.crowded.update(crowded)
        self.has_just_ended = self.head.state in ENDED and self.committed_head.state not in ENDED
        for queue, ready in self.demand.items():
            if ready and not self.committed_demand.get(queue):
                self.woken.add(queue)

    def accept(self, head: Head) -> None:
        self.head = self.committed_head = head
        self.committed_demand = self.demand
        self.before, self.removed, self.command = {}, [], None

    def discard(self) -> None:
        for key, step in self.before.items():
            self._place(key, step)
        self.demand = self.committed_demand
        self.accept(self.committed_head)

    def _place(self, key: str, new: Step | None) -> None:
        old = self.steps.get(key)
        if old:
            self._unindex(old)
        if not (old and new and old.added_in == new.added_in):
            self._relink(key, old, new)
        if new:
            self.steps[key] = new
            self._index(new)
        else:
            self.steps.pop(key, None)
        if (settled := new is not None and new.settled) != (old is not None and old.settled):
            for dependant in self.dependants[key]:
                self._mark(dependant, key, met=settled)

    def _index(self, step: Step) -> None:
        key, state = step.key, step.state
        self.in_state[state][key] = None
        if state in _DEPENDENT and step.failure != Failure.BLOCKED:
            self.due[key] = None
        elif state in FINISHED:
            self.finished += 1
            self.reused += step.reused
            if not step.settled:
                self.failures[key] = None
            elif step.flow and state == StepState.FAILED and "caught" in step.flow:
                self.broken[step.parent][key] = None
        elif state in LEASED:
            self.busy += 1
            self.leased[step.queue][key] = None
        elif state == StepState.QUEUED:
            self.queued[step.queue][key] = None
        elif step.failure == Failure.BLOCKED:
            self.blocked[key] = None
        if step.parent:
            self._mark(step.parent, key, met=step.settled)

    def _unindex(self, step: Step) -> None:
        key, state = step.key, step.state
        del self.in_state[state][key]
        if state in FINISHED:
            self.finished -= 1
            self.reused -= step.reused
            self.failures.pop(key, None)
            if step.parent in self.broken:
                self.broken[step.parent].pop(key, None)
        elif state in LEASED:
            self.busy -= 1
            del self.leased[step.queue][key]
        else:
            self.queued[step.queue].pop(key, None)
            self.blocked.pop(key, None)
        if step.parent:
            self._mark(step.parent, key, met=True)

    def _relink(self, key: str, old: Step | None, new: Step | None) -> None:
        self.gated += bool(new and new.capability in gated_ids()) - bool(old and old.capability in gated_ids())
        for need in old.needs if old else ():
            del self.dependants[need][key]
            self.unmet[key].discard(need)
        for need in new.needs if new else ():
            self.dependants[need][key] = None
            self._mark(key, need, met=need in self.steps and self.steps[need].settled)

    def _mark(self, key: str, blocker: str, *, met: bool) -> None:
        unmet = self.unmet[key]
        if met:
            unmet.discard(blocker)
        else:
            unmet.add(blocker)
        if not unmet:
            self.due[key] = None

"""The state machine: the only code that changes the state of a step or a run. It does no I/O.

A function here edits a `Graph`; `storage` then commits the edit with its event and outbox rows, or takes it back.
"""

import random
from collections.abc import Iterable
from itertools import islice
from typing import Any

from pydantic import JsonValue

from atlas.errors import ConflictError
from capabilities.contract import Latency
from capabilities.plans import MAX_NESTING, MAX_STEPS, Plan
from capabilities.registry.installed import installed
from runs.engine.endings import Blocked, Completed, Declined, Ending, Failed, Skipped, Spawned, Suspended, Unavailable
from runs.engine.flow import is_reached
from runs.engine.graph import FIXED_FIELDS, Graph, NextPlan, Step, Waiting
from runs.engine.plans import is_repeatable, steps_of
from runs.engine.replanning import differences, with_afresh
from runs.engine.states import (
    ENDED,
    FINISHED,
    LEASED,
    MOVES,
    PRECEDENCE,
    WAITING,
    Failure,
    Outcome,
    RunState,
    StepState,
)

S = StepState

LEASE_SECONDS = 6.0
MAX_CLAIM = 1000
MAX_BACKOFF_SECONDS = 60
MAX_KEPT_SIGNALS = 100
MAY_HAVE_HAPPENED = "It may have taken effect, so it is not repeated by itself. Check, then retry."
_GIVEN_BACK = ("state", "signal", "children", "input")
_ACTIVITIES = {str(state): state for state in LEASED}


def move(graph: Graph, step: Step, state: StepState, **fields: Any) -> Step:
    """Every change of a step's state passes here. It ends any lease or timer unless given a new one."""
    if state not in MOVES[step.state]:
        raise RuntimeError(f"Step {step.key} cannot go from {step.state} to {state}.")
    moved = step._replace(**{"state": state, "holder": "", "timer": None, **fields})
    graph.put(moved)
    return moved


def make_ready(graph: Graph, step: Step, **fields: Any) -> None:
    move(graph, step, S.PAUSED if fields.get("held", step.held) else S.QUEUED, **fields)


def begin(graph: Graph, plan: Plan) -> None:
    for step in steps_of(plan, graph):
        graph.put(step)


def claim(graph: Graph, *, queue: str, holder: str, threads: int) -> list[Step]:
    """Takes ready steps in order. Each but an instant one needs one of the caller's threads."""
    advance(graph)
    claimed = []
    for key in list(islice(graph.queued[queue], max(0, min(graph.free, MAX_CLAIM)))):
        step = graph.steps[key]
        if not is_instant(step) and (threads := threads - 1) < 0:
            break
        capability = installed().get(step.capability)
        lease = {"holder": holder, "timer": min(LEASE_SECONDS, step.timeout), "generation": step.generation + 1}
        state = _ACTIVITIES[capability.activity] if capability else S.RUNNING
        claimed.append(move(graph, step, state, attempts=step.attempts + 1, **lease))
    return claimed


def is_instant(step: Step) -> bool:
    capability = installed().get(step.capability)
    return capability is None or capability.latency == Latency.INSTANT


def holds(graph: Graph, claimed: Step) -> bool:
    """The fence: false once the step has been cancelled, replaced or given to another worker."""
    step = graph.steps.get(claimed.key)
    return bool(
        step and step.state in LEASED and (step.added_in, step.generation) == (claimed.added_in, claimed.generation)
    )


def finish(graph: Graph, claimed: Step, ending: Ending) -> None:
    if not holds(graph, claimed):
        return
    step = graph.steps[claimed.key]
    match ending:
        case Completed(result, fingerprint, outcome, reused):
            proof = {"fingerprint": fingerprint, "outcome": outcome, "reused": reused}
            move(graph, step, S.COMPLETED, result=result, wait=None, error="", failure="", **proof)
        case Skipped():
            move(graph, step, S.SKIPPED)
        case Failed():
            _fail(graph, step, ending)
        case Suspended(state, wait, seconds):
            _suspend(graph, step, state, wait, seconds)
        case Blocked():
            _block(graph, step, ending)
        case Declined(reason):
            move(graph, step, S.CANCELLED, error=reason, failure="", held=False)
        case Spawned(plan, wait):
            _spawn(graph, step, plan, wait)
        case Unavailable():
            _pass_on(graph, step, ending)


def _pass_on(graph: Graph, step: Step, unavailable: Unavailable) -> None:
    if unavailable.offered:
        make_ready(graph, step, attempts=step.attempts - 1)
    else:
        move(graph, step, S.PAUSED, held=True, error=unavailable.reason, failure=Failure.UNAVAILABLE, attempts=0)


def _fail(graph: Graph, step: Step, failed: Failed, *, at_once: bool = False) -> None:
    fields = {"error": failed.error, "failure": failed.failure}
    if failed.failure not in (Failure.TRANSIENT, Failure.UNCERTAIN):
        move(graph, step, S.FAILED, **fields)
    elif failed.failure == Failure.UNCERTAIN and not step.repeatable:
        move(graph, step, S.FAILED, error=f"{failed.error.rstrip('.')}. {MAY_HAVE_HAPPENED}", failure=failed.failure)
    elif step.attempts >= step.max_attempts:
        move(
            graph,
            step,
            S.FAILED,
            error=f"{failed.error.rstrip('.')}. That was attempt {step.attempts}.",
            failure=failed.failure,
        )
    elif at_once:
        make_ready(graph, step, **fields)
    else:
        # The spread parts steps that failed together, such as those on the worker that one of them killed.
        backoff = min(2.0 ** (step.attempts - 1), MAX_BACKOFF_SECONDS) * random.uniform(0.5, 1)
        _wait(graph, step, S.SLEEPING, max(round(backoff, 1), failed.retry_after), **fields)


def _wait(graph: Graph, step: Step, state: StepState, seconds: float | None, **fields: Any) -> None:
    move(graph, step, state, timer=seconds, **fields)
    if seconds is not None:
        graph.timers.add(seconds)


def _suspend(graph: Graph, step: Step, state: StepState, wait: Waiting, seconds: float | None) -> None:
    kept = graph.head.signals or []
    early = next((signal for signal in kept if signal["key"] == wait.get("key")), None)
    if early:
        graph.head = graph.head._replace(signals=[signal for signal in kept if signal is not early])
        make_ready(graph, step, wait=wait | {"signal": early["input"]}, attempts=0, error="", failure="")
    elif seconds == 0:
        make_ready(graph, step, wait=wait, attempts=0, error="", failure="")
    else:
        _wait(graph, step, state, seconds, wait=wait, attempts=0, error="", failure="")


def _block(graph: Graph, step: Step, blocked: Blocked) -> None:
    """The step keeps what its capability is to be given, and drops what it waited for before."""
    kept = {name: value for name, value in (step.wait or {}).items() if name in _GIVEN_BACK}
    fields = {"wait": kept | {"epoch": blocked.epoch}, "error": blocked.reason, "failure": Failure.BLOCKED}
    _wait(graph, step, blocked.state, blocked.seconds, attempts=0, **fields)


def _spawn(graph: Graph, step: Step, plan: Plan, wait: Waiting) -> None:
    children = steps_of(plan, graph, parent=step)
    if len(graph.steps) + len(children) > MAX_STEPS or step.key.count("/") >= MAX_NESTING:
        _fail(graph, step, Failed(f"A run can have {MAX_STEPS} steps, nested {MAX_NESTING} deep.", Failure.PERMANENT))
    elif taken := next((child.key for child in children if child.key in graph.steps), None):
        _fail(graph, step, Failed(f"The run already has a step “{taken}”.", Failure.PERMANENT))
    else:
        for child in children:
            graph.put(child)
        wait = wait | {"children": [child.key for child in children]}
        move(graph, step, S.WAITING_FOR_CHILDREN, wait=wait, attempts=0, error="", failure="")


def signal(graph: Graph, key: str, payload: dict[str, JsonValue]) -> None:
    """Wakes the first step that waits for the key, or else is kept for the next one that does."""
    for step in (graph.steps[waiting] for state in sorted(WAITING) for waiting in graph.in_state[state]):
        # A step with a failure is sleeping before a retry: its wait is already over.
        if step.wait and step.wait.get("key") == key and not step.failure:
            return wake(graph, step, payload)
    kept = graph.head.signals or []
    if len(kept) >= MAX_KEPT_SIGNALS:
        raise ConflictError(f"The run already keeps {MAX_KEPT_SIGNALS} signals that no step has waited for.")
    graph.head = graph.head._replace(signals=[*kept, {"key": key, "input": payload}])
    return None


def nudge(graph: Graph, step_key: str, key: str) -> None:
    """Ends a step's wait for the key, as its expiry would. Unlike a signal, it is not kept for later."""
    step = graph.steps.get(step_key)
    if step and step.state in WAITING and (step.wait or {}).get("key") == key and graph.head.state not in ENDED:
        make_ready(graph, step)


def wake(graph: Graph, step: Step, payload: dict[str, JsonValue]) -> None:
    make_ready(graph, step, wait=(step.wait or {}) | {"signal": payload})


def expire(graph: Graph, step: Step, *, past_deadline: bool) -> None:
    """The database's clock has passed the end of this step's lease or wait."""
    if step.state in WAITING:
        make_ready(graph, step)
    elif past_deadline:
        _fail(graph, step, Failed(f"“{step.title}” took longer than {step.timeout:g} s.", Failure.UNCERTAIN))
    else:
        lost = Failed(f"The worker stopped during “{step.title}”.", Failure.UNCERTAIN)
        _fail(graph, step, lost, at_once=step.attempts <= 2)


def excuse(graph: Graph, claimed: Step) -> None:
    """Gives back the attempt of a call whose worker is being stopped. The call keeps its lease, and may yet finish."""
    if holds(graph, claimed) and (step := graph.steps[claimed.key]).attempts == claimed.attempts:
        graph.put(step._replace(attempts=step.attempts - 1))


def renew(graph: Graph, roots: Iterable[str], *, afresh: bool = False) -> None:
    """Starts a plan version in which these top-level steps are new rows, without the steps that they spawned."""
    renewed = set(roots)
    steps = [step for key, step in graph.steps.items() if key in renewed and not step.parent]
    _replace_steps(graph, renewed, [step._replace(flow=with_afresh(step.flow, afresh)) for step in steps])


def _replace_steps(graph: Graph, roots: set[str], steps: Iterable[Step]) -> None:
    graph.head = graph.head._replace(plan_version=graph.head.plan_version + 1)
    for step in [step for key, step in graph.steps.items() if key.partition("/")[0] in roots]:
        graph.remove(step)
    for step in steps:
        fresh = Step._make([*step[:FIXED_FIELDS], *Step._field_defaults.values()])
        if current := installed().get(step.capability):
            fresh = fresh._replace(capability_version=current.version, repeatable=is_repeatable(current))
        graph.put(fresh._replace(added_in=graph.head.plan_version))


def _replan(graph: Graph, plan: NextPlan) -> None:
    head = graph.head
    given = plan["input"] | head.input
    replaced, steps = differences(graph, [Step(*fields) for fields in plan["steps"]], whole=given != head.input)
    graph.head = head._replace(
        next_plan=None, workflow_version=plan["version"], concurrency=plan["concurrency"], input=given
    )
    _replace_steps(graph, replaced, steps)


def cancel_run(graph: Graph) -> None:
    cancel_steps(graph, list(graph.steps))
    graph.head = graph.head._replace(state=RunState.CANCELLED, paused=False, correcting=False, next_plan=None)


def cancel_steps(graph: Graph, keys: Iterable[str]) -> None:
    for step in (graph.steps[key] for key in keys):
        if step.state in LEASED and not step.repeatable:
            error = f"“{step.title}” was cancelled during its call, which may yet take effect. Check before a retry."
            move(graph, step, S.CANCELLED, held=False, error=error, failure=Failure.UNCERTAIN)
        elif step.state not in FINISHED:
            move(graph, step, S.CANCELLED, held=False)


def reopen(graph: Graph) -> None:
    graph.head = graph.head._replace(state=RunState.QUEUED, outcome="", error="", result=None)


def advance(graph: Graph) -> None:
    """Applies a new plan or input that no call holds up, and makes ready each step whose needs have settled."""
    if graph.head.next_plan and not graph.busy:
        _replan(graph, graph.head.next_plan)
    if graph.head.correcting and not graph.busy:
        graph.head = graph.head._replace(correcting=False)
        renew(graph, [key for key, step in graph.steps.items() if not step.parent])
    while graph.due:
        keys, graph.due = graph.due, {}
        for key in keys:
            if (step := graph.steps.get(key)) and not graph.unmet[key]:
                _release(graph, step)


def _release(graph: Graph, step: Step) -> None:
    if step.state == S.PENDING and not is_reached(graph, step):
        move(graph, step, S.SKIPPED)
    elif step.state in (S.PENDING, S.WAITING_FOR_CHILDREN) and step.failure != Failure.BLOCKED:
        make_ready(graph, step)


def conclude(graph: Graph) -> None:
    """Derives the run's state from its steps'. Every edit ends with this."""
    advance(graph)
    if graph.head.state not in ENDED:
        _derive_state(graph)
    graph.count_demand()


def _derive_state(graph: Graph) -> None:
    head = graph.head
    if graph.failures and not graph.busy:
        error = graph.steps[next(iter(graph.failures))].error
        graph.head = head._replace(state=RunState.FAILED, error=error, paused=False)
    elif graph.finished == len(graph.steps):
        _end(graph)
    elif (state := _open_state(graph)) != head.state:
        graph.head = head._replace(state=state)


def _open_state(graph: Graph) -> RunState:
    if graph.head.paused:
        return RunState.PAUSED
    if graph.head.correcting or graph.head.next_plan:
        return RunState.PLANNING
    return next(run_state for step_state, run_state in PRECEDENCE if graph.in_state[step_state])


def is_supervised(graph: Graph, step: Step) -> bool:
    parent = installed().get(graph.steps[step.parent].capability) if step.parent else None
    return parent is not None and parent.supervises


def _end(graph: Graph) -> None:
    completed, cancelled, failed = (
        [graph.steps[key] for key in graph.in_state[state] if not is_supervised(graph, graph.steps[key])]
        for state in (S.COMPLETED, S.CANCELLED, S.FAILED)
    )
    if cancelled and not completed:
        declined = (step for step in cancelled if not step.failure)
        graph.head = graph.head._replace(error=next(filter(None, (step.error for step in declined)), ""))
        return cancel_run(graph)
    outcomes = {step.outcome for step in completed}
    if cancelled or failed or Outcome.PARTIAL in outcomes:
        outcome = Outcome.PARTIAL
    else:
        outcome = Outcome.UNVERIFIED if Outcome.UNVERIFIED in outcomes else Outcome.VERIFIED
    last = max((step for step in graph.steps.values() if not step.parent), key=lambda step: step.position)
    graph.head = graph.head._replace(state=RunState.COMPLETED, outcome=outcome, result=last.result, paused=False)
    return None

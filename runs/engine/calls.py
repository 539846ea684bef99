"""One claimed step, from its arguments through the gate and its capability to an ending."""

import hashlib
import logging
from collections.abc import Callable, Mapping
from contextlib import ExitStack
from decimal import Decimal
from typing import Any
from uuid import UUID

import orjson
from django.db import InterfaceError, OperationalError
from pydantic import BaseModel, JsonValue

from atlas.errors import (
    AtlasError,
    ConnectionNeededError,
    ForbiddenError,
    TooLargeError,
    TransientError,
    UncertainError,
)
from atlas.storable import check_storable
from atlas.validation import validated
from atlas.workspaces.tenancy import within
from capabilities.contract import Answer, Ask, Capability, Done, Resumption, Risk, Spawn, Wait, WaitReason
from capabilities.plans import Plan
from capabilities.registry.installed import installed
from runs.engine import bindings, database, models, storage, transitions, versions
from runs.engine.context import LeaseLostError, StepContext, check_store_is_set_once
from runs.engine.endings import Blocked, BlockedError, Completed, Declined, Ending, Failed, Skipped, Spawned, Suspended
from runs.engine.graph import Graph, Step
from runs.engine.plans import check_plan
from runs.engine.states import Failure, Outcome, Queue, StepState
from runs.gate import budgets, staging
from runs.gate.context import WriteContext
from runs.gate.policy import authorise_step
from runs.gate.writes import write
from runs.releases.staged import in_staging
from runs.takeover import relaying

log = logging.getLogger(__name__)

MAX_RESULT_BYTES = 1_000_000
MAX_ERROR = 2000
MAX_RETRY_AFTER = 86_400

Then = Callable[[], object] | None


def call(graph: Graph, step: Step, claimed_at: float, then: Then = None) -> Ending | None:
    """None if there is nothing left to commit: the ending went with the call's own writes, or the lease was lost.

    `then` is a further edit, to commit with such writes.
    """
    epoch = graph.policy_epoch
    try:
        with within(graph.head.workspace_id):
            if graph.head.staging:
                with in_staging(UUID(graph.head.id)):
                    return _call(graph, step, claimed_at, then)
            return _call(graph, step, claimed_at, then)
    except LeaseLostError:
        return None
    except BlockedError as blocked:
        return Blocked(blocked.state, _said(blocked), epoch, blocked.seconds)
    except ConnectionNeededError as needed:
        return Blocked(StepState.WAITING_FOR_CONNECTION, _said(needed), epoch)
    except AtlasError as error:
        return _failed(error)
    except (OperationalError, InterfaceError):
        log.exception("Step %s of run %s lost the database", step.key, graph.head.id)
        return Failed("The database did not answer.", Failure.UNCERTAIN)
    except (Exception, SystemExit) as error:
        if isinstance(error, SystemExit) and step.queue == Queue.HEAVY:  # How a pool's process is told to stop.
            raise
        log.exception("Step %s of run %s raised", step.key, graph.head.id)
        said = f"“{step.title}” hit a fault in its code ({type(error).__name__}). The worker's log has the details."
        return Failed(said, Failure.FAULT)
    finally:
        database.release()


def _said(error: Exception) -> str:
    return str(error)[:MAX_ERROR].encode(errors="replace").decode().replace("\0", "")


def _failed(error: AtlasError) -> Failed:
    said = _said(error)
    if isinstance(error, TransientError):
        return Failed(said, Failure.TRANSIENT, min(error.retry_after, MAX_RETRY_AFTER))
    if isinstance(error, ForbiddenError):
        return Failed(said, Failure.REFUSED)
    return Failed(said, Failure.UNCERTAIN if isinstance(error, UncertainError) else Failure.PERMANENT)


def _call(graph: Graph, step: Step, claimed_at: float, then: Then) -> Ending | None:
    capability = installed().get(step.capability)
    if capability is None or step.capability_version not in capability.versions:
        return versions.unavailable(step)
    with graph.mutex:
        if not transitions.holds(graph, step):
            raise LeaseLostError
        if caught := graph.broken.get(step.key):
            return Failed(graph.steps[next(iter(caught))].error, Failure.PERMANENT)
        if not bindings.is_true(graph, step, step.condition):
            return Skipped()
        head, epoch, resumed = graph.head, graph.policy_epoch, _resumption(graph, step)
        given = bindings.resolve(graph, step, step.args)
    member = authorise_step(capability, head.workspace_id, head.actor_id, head.store_id, epoch)
    ctx = (WriteContext if capability.gated else StepContext)(graph, head, step, member, resumed, claimed_at)
    try:
        return _call_in(ctx, capability, graph, given, then)
    except AtlasError as error:
        if not isinstance(error, UncertainError):
            ctx.spent = ctx.spent or Decimal(0)  # It promises that it did nothing more.
        raise
    finally:
        for action in ctx.after_call:
            action()


def _call_in(ctx: StepContext, capability: Capability, graph: Graph, given: JsonValue, then: Then) -> Ending | None:
    step = ctx.step
    with ExitStack() as rollback:
        try:
            ending = _ending(capability, ctx, step, given)
        finally:
            if ctx.transaction:
                rollback.push(ctx.transaction)
        if ctx.transaction is None:
            return ending
        _commit_with_writes(graph, step, ending, ctx, then)
    return None


def _resumption(graph: Graph, step: Step) -> Resumption | None:
    if step.wait is None or not step.is_resumed:
        return None
    children = (graph.steps[key] for key in step.wait.get("children", []))
    results = {child.key.rpartition("/")[2]: child.result for child in children if child.state == StepState.COMPLETED}
    return Resumption(step.wait.get("state"), step.wait.get("signal"), results)


def _ending(capability: Capability, ctx: StepContext, step: Step, given: JsonValue) -> Ending:
    args = validated(capability.input, given, f"The input of “{step.title}”")
    if isinstance(capability.call, Plan):
        return _expand(capability.call, ctx, args)
    reads = capability.reads(ctx, args) if capability.reads else None
    version = capability.version if capability.risk == Risk.READ else None  # A deploy never makes a write run again.
    identity = orjson.dumps([capability.id, version, given, reads], option=orjson.OPT_SORT_KEYS)
    fingerprint = hashlib.blake2b(identity, digest_size=16).hexdigest()
    if step.added_in > 1 and _may_reuse(capability, step) and (earlier := _carried_over(ctx, step, fingerprint)):
        return earlier
    ctx.confirm_old_claim()
    if step.wait and "children" in step.wait:
        fingerprint = ""  # A step that spawned is never reused whole, since what its children read may have changed.
    if ctx.head.staging:
        return _translate(ctx, staging.call(capability, ctx, args), fingerprint)
    if isinstance(ctx, WriteContext):
        return _translate(ctx, write(capability, ctx, args, fingerprint), fingerprint)
    assert callable(capability.call)
    budgets.reserve(ctx, capability, args)
    return _translate(ctx, capability.call(ctx, args), fingerprint)


def _may_reuse(capability: Capability, step: Step) -> bool:
    is_afresh = step.flow and "afresh" in step.flow and step.repeatable and not capability.writes
    return not (step.is_resumed or is_afresh)


def _expand(plan: Plan, ctx: StepContext, args: BaseModel) -> Ending:
    """A playbook that is a step of another plan."""
    if ctx.resumed is None:
        budgets.allot_to_children(ctx, plan)
        return Spawned(plan, {"input": args.model_dump(mode="json")})
    return Completed(ctx.resumed.results.get(plan.steps[-1].key), fingerprint="", outcome=Outcome.VERIFIED)


def _carried_over(ctx: StepContext, step: Step, fingerprint: str) -> Completed | Failed | None:
    """What an earlier plan version settles. Only its latest result counts, which may have overwritten older ones."""
    rows = models.Step.objects.filter(run_id=ctx.run_id, key=step.key, added_in__lt=step.added_in, generation__gt=0)
    last_failure = rows.order_by("-added_in").values_list("failure", flat=True)
    # A later claim than the first follows a person's retry.
    if not step.repeatable and step.generation == 1 and last_failure.first() == Failure.UNCERTAIN:
        return Failed(f"The call of “{step.title}” before this correction was not answered.", Failure.UNCERTAIN)
    earlier = rows.filter(state=StepState.COMPLETED)
    latest = earlier.only("result", "fingerprint", "outcome").order_by("-added_in").first()
    if latest is None or latest.fingerprint != fingerprint:
        return None
    if isinstance(ctx, WriteContext) and ctx.change_sets().filter(plan_version__gt=latest.added_in).exists():
        return None  # A later version did not finish, but may have written.
    return Completed(latest.result, fingerprint, latest.outcome, reused=True)


def _translate(ctx: StepContext, answer: Answer | Declined, fingerprint: str) -> Ending:
    match answer:
        case Done(result, verified, partial):
            outcome = Outcome.PARTIAL if partial else Outcome.VERIFIED if verified else Outcome.UNVERIFIED
            return Completed(_storable(result.model_dump(mode="json")), fingerprint, outcome)
        case Declined():
            return answer
        case Wait(reason, key, seconds, state):
            waiting = StepState.SLEEPING if reason == WaitReason.TIME else StepState(f"waiting_for_{reason}")
            return Suspended(waiting, _storable({"key": key, "state": state}), seconds)
        case Ask(question, form, state, seconds, key, drawn):
            named = f"{form.__module__}.{form.__qualname__}"
            schema = dict(drawn or form.model_json_schema())
            schema["order"] = list(schema.get("properties", {}))  # jsonb sorts an object's keys.
            wait = {"question": question, "form": named, "schema": schema, "state": state, "key": key}
            asked = Suspended(StepState.WAITING_FOR_USER, _storable(wait), seconds)
            relaying.point_to_question(ctx, question)
            return asked
        case Spawn(plan, given, state):
            check_plan(plan)
            check_storable([spec.args for spec in plan.steps], "The step's plan")
            budgets.allot_to_children(ctx, plan)
            return Spawned(plan, _storable({"input": dict(given), "state": state}))
    raise TypeError(f"A capability answered with a {type(answer).__name__}.")


def _storable(value: Mapping[str, Any]) -> Any:
    check_storable(value, "The step's result")
    if len(orjson.dumps(value)) > MAX_RESULT_BYTES:
        raise TooLargeError(f"The step's result is over {MAX_RESULT_BYTES // 1_000_000} MB. Save it as an artifact.")
    return value


def _commit_with_writes(graph: Graph, step: Step, ending: Ending, ctx: StepContext, then: Then) -> None:
    with storage.editing(graph, within=ctx.transaction):
        if not transitions.holds(graph, step):
            raise LeaseLostError
        if ctx.run_title:
            graph.head = graph.head._replace(title=ctx.run_title)
        check_store_is_set_once(graph.head.store_id, ctx.store_id)
        graph.head = graph.head._replace(store_id=graph.head.store_id or ctx.store_id)
        for reply in () if transitions.is_supervised(graph, step) else ctx.replies:
            relaying.deliver(graph.head, *reply)
        transitions.finish(graph, step, ending)
        if then:
            then()

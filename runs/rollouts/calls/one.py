"""`stores.one`: starts a rollout's run on one store, and waits for it.

That run has a stream of its own, so that many stores neither fill the thread nor queue for its lock.
"""

import hashlib
from dataclasses import replace
from functools import partial
from typing import Literal
from uuid import UUID

import orjson

from atlas.errors import AtlasError
from atlas.workspaces.access import access_store
from capabilities.contract import AGAIN, Capability, Context, Done, Risk, Schema, Wait
from capabilities.registry.invoking import resolve
from runs.children import errands
from runs.children.models import Child
from runs.commands import Command, CommandType
from runs.engine.context import StepContext
from runs.engine.states import Outcome, RunState, StepState
from runs.gate.models import Phase, StoredChangeSet
from runs.rollouts.inputs import ON_ONE, ROLLOUT, Work
from runs.starting import Origin, start_capability, start_workflow
from runs.workflows.versions import numbered_version

LASTING = "lasting"  # The step's state, once it has said that a temporary change began.


class Share(Work):
    store: UUID
    version: int | None


class Ended(Schema):
    run: UUID
    ending: Literal["done", "partial", "cancelled"]


def work_on(ctx: Context, share: Share) -> Done | Wait:
    assert isinstance(ctx, StepContext)
    if ctx.head.capability != ROLLOUT:
        raise AtlasError(f"“{ON_ONE}” works only as a step of “{ROLLOUT}”.")
    errand = errands.errand_of(ctx)
    asked = hashlib.sha256(orjson.dumps(share.input, option=orjson.OPT_SORT_KEYS)).hexdigest()
    if errand is None or errand.asked != asked or errands.is_to_be_retried(ctx, errand):
        again = _send(ctx, share, errand, is_corrected=errand is not None and errand.asked != asked)
        Child.objects.filter(parent_id=ctx.run_id, step=ctx.step.key).update(asked=asked)
        return again
    if errand.resting and errand.run.ended_at is None:
        return _note_its_rest(ctx, errand)
    return _ended(ctx, errand)


def _send(ctx: StepContext, share: Share, errand: Child | None, *, is_corrected: bool) -> Wait:
    origin = Origin(member=ctx.member, store=access_store(ctx.member, share.store))
    if share.workflow:
        given = share.input
        start = partial(start_workflow, numbered_version(share.workflow, share.version), given)
    else:
        capability, given = resolve(ctx.member, share.capability or "", share.input)
        start = partial(start_capability, capability, given)
    if errand is None:
        return errands.send_with(ctx, start, origin)
    command = Command(CommandType.CORRECT, input=given) if is_corrected else Command(CommandType.RETRY)
    return errands.reopen(ctx, errand, command)


def _note_its_rest(ctx: StepContext, errand: Child) -> Wait:
    """A rollout outlasts a sale, since a store from a file has something to import as that starts and ends."""
    ctx.begin_commands()
    Child.objects.filter(run=errand.run).update(resting=False)
    begun = StoredChangeSet.objects.filter(run=errand.run, phase=Phase.LASTING, store__backend="file").first()
    if begun is None:
        return AGAIN
    if not _has_said_so(ctx):
        ctx.reply(f"{ctx.step.title}: “{begun}” has started in Atlas. Its run has the files to import.")
    return replace(AGAIN, state=LASTING)


def _has_said_so(ctx: StepContext) -> bool:
    return ctx.resumed is not None and ctx.resumed.state == LASTING


def _ended(ctx: StepContext, errand: Child) -> Done:
    """A rejection is an answer, so retrying the rollout does not ask again."""
    if errand.run.state == RunState.CANCELLED:
        return Done(Ended(run=errand.run_id, ending="cancelled"), partial=True)
    try:
        run = errands.completed(ctx, errand, StepState.WAITING_FOR_CHILDREN)
    except AtlasError:  # Its reason is for those who may still see the store.
        raise AtlasError("Its run failed. The overview says why.") from None
    if _has_said_so(ctx):
        ctx.reply(f"{ctx.step.title}: “{run.title}” has ended in Atlas. Its run has the file to import.")
    is_partial = run.outcome == Outcome.PARTIAL
    ended = Ended(run=run.id, ending="partial" if is_partial else "done")
    return Done(ended, verified=run.outcome == Outcome.VERIFIED, partial=is_partial)


ONE = Capability(
    id=ON_ONE,
    version=1,
    name="Run on one of several stores",
    description="Starts one store's run, and waits for it.",
    domain="workflows",
    risk=Risk.READ,
    input=Share,
    output=Ended,
    call=work_on,
    for_models=False,
)

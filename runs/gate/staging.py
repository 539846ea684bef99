"""Every call of a staging run. Nothing here opens a destination for writing, or calls a function that writes."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, TypeVar
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from pydantic import BaseModel, ConfigDict

from atlas.errors import AtlasError, ConnectionNeededError, ForbiddenError
from atlas.validation import validated
from capabilities.changes import ChangeSet
from capabilities.contract import Answer, Ask, Capability, Done, Resumption, Wait, Write, Written
from capabilities.core.calls.wait import WAIT
from capabilities.fields import check_references
from runs.engine.context import StepContext
from runs.engine.endings import BlockedError, Declined
from runs.engine.models import Step
from runs.engine.states import StepState
from runs.gate import budgets, rehearsing
from runs.gate.context import WriteContext
from runs.gate.models import Phase, StoredChangeSet
from runs.gate.policy import switched_off
from runs.gate.rules import is_ruled_out, terms_of
from runs.releases.models import TrialTest
from runs.releases.staged import staging
from runs.workflows.fields import form_for

REJECTED = "rejected"
MAX_QUESTIONS = 5  # That one call of a contract test may ask.

T = TypeVar("T")


class Rehearsed(BaseModel):
    """The result of a write that was not made."""

    model_config = ConfigDict(extra="allow")

    rehearsed: bool = True


def call(capability: Capability, ctx: StepContext, args: BaseModel) -> Answer | Declined:
    try:
        return _call(capability, ctx, args)
    except (ConnectionNeededError, BlockedError) as blocked:
        needs_a_person = not isinstance(blocked, BlockedError) or blocked.state == StepState.WAITING_FOR_USER
        if needs_a_person and _test():  # Nobody watches a test's run.
            raise AtlasError(str(blocked)) from None
        raise


def _call(capability: Capability, ctx: StepContext, args: BaseModel) -> Answer | Declined:
    if not capability.rehearsable:
        raise ForbiddenError(f"“{capability.name}” cannot be rehearsed, so a staging run does not call it.")
    if capability.gated or capability.writes:
        return _rehearse(capability, ctx, args)
    if capability is WAIT and _test():
        ctx.resumed = Resumption(None, _answers(ctx), {})
    assert callable(capability.call)
    budgets.reserve(ctx, capability, args)
    return _answering(ctx, partial(capability.call, ctx, args))


def _rehearse(capability: Capability, ctx: StepContext, args: BaseModel) -> Answer | Declined:
    if is_ruled_out(capability, ctx.store_id):
        raise switched_off(capability)
    if isinstance(capability.call, Write):
        assert isinstance(ctx, WriteContext)
        made = _answering(ctx, partial(capability.call.rehearse, ctx, args))
        if not isinstance(made, ChangeSet):
            return made
        result = Written(approval=None, verified=len(made.rows)).model_dump(mode="json")
    else:
        made, result = rehearsing.one_call(capability, args), _answers(ctx) or {}
        if capability.stand_in:
            if not isinstance(answer := _answering(ctx, partial(capability.stand_in, ctx, args)), Done):
                return answer
            result = answer.result.model_dump(mode="json")
    if _show(capability, ctx, made) == REJECTED:
        return Declined(f"The test rejects “{made.title}”.")
    return Done(Rehearsed.model_validate(result), verified=False)


def _show(capability: Capability, ctx: StepContext, made: ChangeSet) -> str:
    """Stores the change set, closed and with no approval, and gives what the rules would make of it."""
    if is_ruled_out(capability, ctx.store_id):  # The rehearsal may have settled the store.
        raise switched_off(capability)
    change_set = rehearsing.store(capability, ctx, made, rehearsing.checked(made, capability), fingerprint="")
    terms: dict[str, Any] = {"decision": "none", "approver_role": None, "second_person": False, "reason": ""}
    if capability.gated and (made.rows or made.consent):
        ruled = terms_of(change_set)
        decision = "auto" if ruled.automatic else REJECTED if _given(ctx) == REJECTED else "ask"
        asked = {"approver_role": ruled.role, "second_person": ruled.second_person, "reason": ruled.exceeded}
        terms = {"decision": decision, **asked}
    change_set.phase, change_set.terms = Phase.CLOSED, terms
    change_set.save(update_fields=["phase", "terms"])
    return str(terms["decision"])


def _answering(ctx: StepContext, ask: Callable[[], T | Ask | Wait]) -> T | Ask | Wait:
    """In a contract test, the test answers in place of a person."""
    for _ in range(MAX_QUESTIONS):
        if not (isinstance(asked := ask(), Ask) and _test()):
            return asked
        if (answers := _answers(ctx)) is None:
            raise AtlasError(f"Step “{path_of(ctx.step.key)}” asks, and the test has no answer: {asked.question:.300}")
        form = form_for(asked.form, asked.state)
        check_references(ctx.member, answer := validated(form, answers, "The test's answer"))
        ctx.resumed = Resumption(asked.state, answer.model_dump(mode="json"), {})
    raise AtlasError(f"Step “{path_of(ctx.step.key)}” keeps asking, in spite of the test's answer.")


def _test() -> TrialTest | None:
    present = staging()
    assert present
    return present.test


def _given(ctx: StepContext) -> Any:
    test = _test()
    answers = test.answers if test and test.run_id == ctx.run_id else {}
    return answers.get(ctx.step.key, answers.get(path_of(ctx.step.key)))


def _answers(ctx: StepContext) -> dict[str, Any] | None:
    return given if isinstance(given := _given(ctx), dict) else None


def path_of(key: str) -> str:
    """A step's key without the places of its loops' items: `loop/price`."""
    return re.sub(r"/\d+\.", "/", key)


def rehearsed_sets(run_ids: Collection[UUID]) -> QuerySet[StoredChangeSet]:
    """The latest of each step that is still in its run's plan, and was not skipped there."""
    steps = Step.objects.filter(run=OuterRef("run"), key=OuterRef("step"), removed_in=None)
    sets = StoredChangeSet.objects.filter(run__in=run_ids, terms__isnull=False)
    latest = sets.order_by("run", "step", "-id").distinct("run", "step").values("id")
    stands = Exists(steps.filter(state__in=(StepState.COMPLETED, StepState.CANCELLED)))
    return StoredChangeSet.objects.filter(stands, id__in=latest).defer("left_alone").order_by("id")

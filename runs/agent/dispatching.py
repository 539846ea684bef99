"""Turns a model's calls into work. The gate decides again at each step: what is refused here is only refused sooner."""

from functools import partial
from typing import Any
from uuid import UUID

from django.db import transaction
from pydantic import BaseModel, JsonValue

from atlas.errors import AtlasError, ForbiddenError, NotFoundError
from atlas.storable import check_storable
from atlas.validation import validated
from atlas.workspaces.access import find_store
from capabilities.contract import Capability, Risk
from capabilities.expressions import sources_in
from capabilities.fields import fields_with_format
from capabilities.llm.chat import Call
from capabilities.plans import Plan, StepSpec
from capabilities.registry.installed import installed
from capabilities.registry.invoking import resolve
from capabilities.registry.search import Hit, look_up
from capabilities.registry.states import State
from runs.agent.calls.confirm import CONFIRM
from runs.agent.conversation import storable
from runs.agent.tools import finding, guiding, own_tools
from runs.agent.tools.delegating import launch
from runs.agent.tools.tool import InvalidCallError
from runs.agent.working import Work, Working
from runs.starting import start_capability, start_workflow
from runs.workflows import entries as workflows
from runs.workflows.versions import starting_version

MAX_CALLS = 20  # In one turn.
_ONLY_LOOK = ("find_capabilities", "get_guidance", "read")


def dispatch(working: Working, number: int, calls: list[Call]) -> dict[str, Work]:
    """Those that only look come first, before the thread is locked. Then `plan`, which a correction needs first."""
    order = sorted(enumerate(calls, 1), key=lambda each: (each[1].tool not in _ONLY_LOOK, each[1].tool != "plan"))
    return {call.id: _one(working, call, f"c{number}-{place}", too_many=place > MAX_CALLS) for place, call in order}


def _one(working: Working, call: Call, key: str, *, too_many: bool) -> Work:
    try:
        if too_many:
            raise InvalidCallError(f"Make at most {MAX_CALLS} calls in a turn.")
        if call.tool in _ONLY_LOOK:
            return _use(working, call, key)
        working.ctx.begin_commands()
        with transaction.atomic():
            return _use(working, call, key)
    except AtlasError as error:
        is_invalid = isinstance(error, InvalidCallError | NotFoundError) or type(error) is AtlasError
        return {"text": storable(str(error)), "failed": True, "invalid": is_invalid}


def _use(working: Working, call: Call, key: str) -> Work:
    if not isinstance(arguments := call.arguments, dict):
        raise InvalidCallError("The arguments must be one JSON object.")
    check_storable(arguments, "The call")
    if working.agent.must_revise and call.tool not in (*_ONLY_LOOK, "plan"):
        raise InvalidCallError("Call `plan` with `revision` first.")
    if own := own_tools(at_desk=working.at_desk).get(call.tool):
        if working.agent.refusal and own.name in ("delegate", "start_mission"):
            raise _after_refusal(working)
        return own.use(working, validated(own.input, arguments, "The call"))
    return _capability(working, _look_up(working, call.tool), dict(arguments), key)


def _look_up(working: Working, name: str) -> Hit:
    """A tool that was not on offer may still be named as providers are shown them, with `__` for a dot."""
    try:
        hit = look_up(working.ctx.member, name.replace("__", "."), store=working.ctx.store)
    except NotFoundError:
        hit = None
    if hit is None or not finding.is_for_models(hit):
        raise InvalidCallError(f"There is no tool “{name[:100]}”. Use `find_capabilities`.")
    return hit


def _capability(working: Working, hit: Hit, arguments: dict[str, JsonValue], key: str) -> Work:
    _check_rights(working, hit)
    if offer := guiding.instead_of_starting(working, hit):
        return offer
    finding.offer(working, [hit])
    if hit.entry.kind == workflows.KIND:
        store = str(arguments.pop("store", None) or "")
        return launch(working, partial(start_workflow, starting_version(UUID(hit.entry.id)), arguments), store)
    has_its_own = "store" in finding.input_schema(hit).get("properties", {})
    store = "" if has_its_own else str(arguments.pop("store", None) or "")
    native, arguments = resolve(working.ctx.member, hit.entry.id, arguments, by_model=True)
    if "time_zone" in native.input.model_fields and working.brief.time_zone:
        arguments.setdefault("time_zone", working.brief.time_zone)
    _check_files(working, validated(native.input, arguments, "The call"))
    if isinstance(later := arguments.get("capability"), str):  # What it schedules, it must be able to call now.
        _check_rights(working, scheduled := _look_up(working, later))
        if target := installed().get(scheduled.entry.id):
            _check_files(working, validated(target.input, arguments.get("input") or {}, "Its input"))
    if _needs_confirming(working, native, store):
        native, arguments = CONFIRM, {"capability": native.id, "input": arguments}
    if native.gated or isinstance(native.call, Plan) or not _is_on_the_runs_store(working, store):
        return launch(working, partial(start_capability, native, arguments), store)
    return _as_a_step(working, native, arguments, key)


def _needs_confirming(working: Working, native: Capability, store: str) -> bool:
    """No approval guards these. A mission's goal may itself come from a model that had read outside text."""
    if not native.writes or native.harmless or native.gated or isinstance(native.call, Plan):
        return False
    replaces_a_store = bool(store or working.ctx.store_id) and bool(fields_with_format(native.input, "file"))
    return working.agent.has_read or not working.at_desk or replaces_a_store


def _is_on_the_runs_store(working: Working, name: str) -> bool:
    """A reply takes the store that the model names for it. A mission with none stays free to work on several."""
    ctx = working.ctx
    if name and working.at_desk and ctx.store_id is None:
        ctx.use_store(find_store(ctx.member, name))
    return not name or str(find_store(ctx.member, name).id) == ctx.store_id


def _as_a_step(working: Working, native: Capability, arguments: dict[str, Any], key: str) -> Work:
    if next(sources_in(arguments), None) is not None:
        raise InvalidCallError("An argument cannot be an object whose only key is “$”.")
    working.steps.append(StepSpec(key=key, capability=native.id, args=arguments, optional=True))
    return {"step": f"{working.ctx.step.key}/{key}"}


def _check_rights(working: Working, hit: Hit) -> None:
    agent, changes = working.agent, hit.entry.risk != Risk.READ
    if changes and agent.refusal:
        raise _after_refusal(working)
    if hit.state not in (State.ACTIVE, State.INSTALLED):
        agent.refusal = agent.refusal or hit.reason
        raise ForbiddenError(hit.reason)
    if changes and not working.may_change_with(hit.entry.id):
        raise ForbiddenError(f"“{hit.entry.name}” is outside your brief. Say so when you finish.")


def _after_refusal(working: Working) -> ForbiddenError:
    return ForbiddenError(f"Nothing more may be changed in this run, after this: {working.agent.refusal}")


def _check_files(working: Working, args: BaseModel) -> None:
    """An import needs no approval, so a model may name only the files that the person attached or pinned."""
    given = {*map(str, working.brief.files), *(pin.id for pin in working.brief.pins if pin.kind == "file")}
    for name in fields_with_format(type(args), "file"):
        if (file := getattr(args, name)) and str(file) not in given:
            raise InvalidCallError(f"`{name}` must be the id of a file that the merchant attached to this request.")

"""Collects the results of a turn's calls, and tells the model of corrections."""

import time
from collections.abc import Mapping
from typing import Any

from capabilities.contract import Ask
from capabilities.llm.chat import Answered, Call, Said
from runs.agent import standing
from runs.agent.briefing import prompt
from runs.agent.inputs import MISSION
from runs.agent.tools.planning import Reply
from runs.agent.working import Work, Working
from runs.children.family import still_working
from runs.children.models import Child
from runs.engine import database
from runs.engine.endings import BlockedError
from runs.engine.states import Failure, Outcome, RunState, StepState
from runs.gate.deciding import with_shown_state
from runs.gate.models import Approval, ApprovalState
from runs.models import Run, Step

WATCH_SECONDS = 5
_BEGINNING = (RunState.QUEUED, RunState.PLANNING, RunState.RUNNING)
WITHDRAWN = "It did not finish: the merchant corrected the mission first."


def question_in(work: Mapping[str, Work]) -> str:
    return " ".join(each["question"] for each in work.values() if "question" in each)


def wait_for(working: Working, work: Mapping[str, Work]) -> Ask | None:
    """Raises `BlockedError` while a child that it waits for is working."""
    if (question := question_in(work)) and _answer(working) is None:
        return Ask(question, Reply, state=question)
    if any("child" in each for each in work.values()):
        wait_for_children(working)
    return None


def wait_for_children(working: Working) -> None:
    if titles := list(still_working(working.ctx.run_id).order_by("run").values_list("run__title", flat=True)):
        raise BlockedError(StepState.WAITING_FOR_CHILDREN, f"Waiting for: {'; '.join(titles)}")


def watch(working: Working, work: Mapping[str, Work]) -> None:
    """Gives the runs that the desk started a moment to be rehearsed, so that the model can mend one that fails."""
    gives_up_at = time.monotonic() + WATCH_SECONDS
    for done in (each for each in work.values() if "watch" in each):
        run = Run.objects.filter(id=done["watch"]).exclude(capability=MISSION)
        while run.filter(state__in=_BEGINNING).exists() and time.monotonic() < gives_up_at:
            working.ctx.raise_if_cancelled()
            database.release()
            time.sleep(0.05)
        if failed := run.filter(state=RunState.FAILED).first():
            done.update({"text": f"{standing.headline(failed)}. {failed.error}", "failed": True, "acted": False})


def _answer(working: Working) -> str | None:
    signal = working.ctx.resumed.signal if working.ctx.resumed else None
    return str(signal["answer"]) if signal and "answer" in signal else None


def gather(working: Working, turn: Answered, work: Mapping[str, Work]) -> None:
    """Every call gets a result, since providers refuse a conversation in which one has none."""
    for call in turn.calls:
        done = work.get(call.id, {"text": WITHDRAWN, "failed": True})
        if "step" in done:
            _from_step(working, call, done["step"])
        elif "child" in done:
            text, fields = from_child(working, Run.objects.get(id=done["child"]))
            working.conversation.add_result(call, text, **fields)
        elif "question" in done:
            answer = _answer(working)
            working.conversation.add_result(call, answer or WITHDRAWN, failed=answer is None)
        else:
            working.conversation.add_result(call, done["text"], failed=done.get("failed", False))


def _from_step(working: Working, call: Call, key: str) -> None:
    step = working.ctx.step_named(key)
    if step.state == StepState.COMPLETED:
        working.agent.has_read = True
        working.conversation.add_result(call, standing.as_result(step.result), proof=step.outcome == Outcome.VERIFIED)
        return
    if step.failure == Failure.REFUSED:
        working.agent.refusal = step.error
    cancelled = "The merchant cancelled it." if step.state == StepState.CANCELLED else WITHDRAWN
    working.conversation.add_result(call, step.error if step.state == StepState.FAILED else cancelled, failed=True)


def from_child(working: Working, run: Run) -> tuple[str, dict[str, bool]]:
    if still_working(working.ctx.run_id).filter(run=run).exists():
        return f"{standing.headline(run)}. Use `steer` to wait for it, correct it or cancel it.", {}
    working.told.append(run.id)
    working.agent.refusal = _refusal_in(run) or working.agent.refusal
    failed = run.state in (RunState.FAILED, RunState.CANCELLED)
    is_backed = run.result["proved"] if run.capability == MISSION and run.result else run.outcome != Outcome.UNVERIFIED
    return standing.account(run), {"failed": failed, "proof": bool(is_backed) and not failed}


def _refusal_in(run: Run) -> str:
    if run.capability == MISSION and run.result:
        return str(run.result["refusal"])
    latest = with_shown_state(Approval.objects.filter(change_set__run=run)).order_by("-id").first()
    if latest and latest.shown in (ApprovalState.REJECTED, ApprovalState.EXPIRED):
        return run.error or f"“{latest}” was not approved."
    refused = Step.objects.filter(run=run, removed_in=None, failure=Failure.REFUSED)
    return refused.values_list("error", flat=True).first() or ""


def tell_of_correction(working: Working, given: dict[str, Any]) -> None:
    agent = working.agent
    changed = {name: value for name, value in given.items() if value != agent.given.get(name)}
    if "instruction" in changed:
        changed["instruction"] = given["instruction"].removeprefix(agent.given["instruction"]).strip()
    change = "\n".join(value if name == "instruction" else f"{name}: {value}" for name, value in changed.items())
    children = Run.objects.filter(id__in=Child.objects.filter(parent_id=working.ctx.run_id).values("run")).order_by(
        "id"
    )
    work = [" ".join([f"- {standing.headline(run)}.", *standing.receipts_in_words(run)]) for run in children]
    said = prompt("correction").substitute(change=change, work="\n".join(work) or "Only reading.")
    working.conversation.add(Said(text=said if not working.at_desk else change))
    agent.given, agent.refusal, agent.mistakes, agent.must_revise = given, "", 0, not working.at_desk

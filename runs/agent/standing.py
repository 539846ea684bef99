"""Describes runs to a model, from the tables alone."""

from collections.abc import Iterator
from uuid import UUID

import orjson
from django.db.models import F, Q, QuerySet

from artifacts.models import ArtifactVersion
from runs.access import visible_runs
from runs.agent.inputs import MISSION
from runs.agent.models import Agent
from runs.agent.working import short
from runs.engine.context import StepContext
from runs.engine.states import FINISHED, Queue, RunState, StepState
from runs.gate import wording
from runs.gate.models import ReceiptState
from runs.gate.undoing import change_sets_of, receipts_of
from runs.models import Message, Run, Step

MAX_OPEN, MAX_ENDED, MAX_STEPS, MAX_ROWS = 10, 4, 6, 8


def as_text(value: object, limit: int | None = None) -> str:
    return orjson.dumps(value).decode()[:limit]


def as_result(value: object) -> str:
    return as_text(_without_blanks(value))


def _without_blanks(value: object) -> object:
    if isinstance(value, dict):
        return {name: _without_blanks(each) for name, each in value.items() if each not in (None, "", [], {})}
    return [_without_blanks(each) for each in value] if isinstance(value, list) else value


def steerable(ctx: StepContext) -> QuerySet[Run]:
    return visible_runs(ctx.member).filter(stream_id=ctx.head.stream_id, queue=Queue.MISSIONS).order_by("-id")


def missions_in_thread(ctx: StepContext) -> str:
    ids = Run.objects.filter(stream_id=ctx.head.stream_id, queue=Queue.MISSIONS).order_by("-id").values("id")
    is_open, is_ended = Q(ended_at=None), Q(ended_at__isnull=False, parent_id=None)
    latest = ids.filter(is_open)[:MAX_OPEN].union(ids.filter(is_ended)[:MAX_ENDED], all=True)
    shown = sorted(steerable(ctx).filter(id__in=latest), key=lambda run: run.ended_at is not None)
    return "\n".join(["Missions:", *(f"- {'; '.join(_facts(run))}" for run in shown)]) if shown else ""


def headline(run: Run) -> str:
    return f"Run {short(run.id)} “{run.title}” is {run.state}" + (f" ({run.outcome})" if run.outcome else "")


def _facts(run: Run) -> Iterator[str]:
    yield headline(run)
    if run.parent_id:
        yield f"a branch of {short(run.parent_id)}"
    if run.card["reason"]:
        yield run.card["reason"]
    if run.workflow_id:
        yield f"version {run.workflow_version} of a workflow, input {as_result(run.input)[:300]}"
    elif run.capability != MISSION:
        yield f"{run.capability} {as_result(run.input)[:300]}"
    elif goals := Agent.objects.filter(run=run).values_list("goals", flat=True).first():
        yield "plan: " + ", ".join(f"{goal['goal']} ({goal['state']})" for goal in goals)
    if run.ended_at is None:
        yield from _open_steps(run)


def _open_steps(run: Run) -> Iterator[str]:
    steps = Step.objects.filter(run=run, removed_in=None).exclude(state__in={*FINISHED, StepState.PENDING})
    for step in steps.order_by("position")[:MAX_STEPS]:
        if step.state == StepState.WAITING_FOR_USER and "schema" in (wait := step.wait or {}):
            yield f"step {step.key} asks “{wait['question'][:200]}”, form {as_text(wait['schema']['properties'], 400)}"
        elif run.card["total"] > 1:
            yield f"step {step.key} is {step.state}"


def account(run: Run) -> str:
    """How a child went."""
    replies = Message.objects.filter(thread_id=run.stream_id, run_id=run.id, author=None).order_by("-seq")
    said = replies.values_list("text", flat=True)
    verified = receipts_of(run).filter(state=ReceiptState.VERIFIED).order_by("-change_set", "number")
    made = verified.values_list("label", "field", "before", "after")[:MAX_ROWS]
    parts = [
        f"{headline(run)}. {run.error}".rstrip(),
        "" if run.ended_at else "It is approved, and waits for its start or its end.",
        _cancelled_by(run),
        *([f"The merchant has already read: {text}" for text in said[:1]] or receipts_in_words(run)),
        *(
            f"{label}, {field.rstrip(':')}: {as_text(before, 80)} → {as_text(after, 300)}"
            for label, field, before, after in made
        ),
        *(f"Artifact “{each.title}”: {each.artifact_id}" for each in delivered([run.id])),
        "" if run.result is None else as_result(run.result),
    ]
    return "\n".join(filter(None, parts))


def _cancelled_by(run: Run) -> str:
    is_cancelled = run.state == RunState.CANCELLED and not run.error
    return "Unless you cancelled it, the merchant did: do not start it again, and go on with the rest." * is_cancelled


def receipts_in_words(run: Run) -> list[str]:
    sets = change_sets_of(run).defer("left_alone").order_by("id")
    return [wording.report(each.title, each.receipts.filter(ticked=True, ending=False)) for each in sets]


def delivered(run_ids: list[UUID]) -> QuerySet[ArtifactVersion]:
    made = ArtifactVersion.objects.filter(artifact__run_id__in=run_ids, artifact__delivered=True)
    return made.filter(number=F("artifact__latest_version")).defer("data").order_by("artifact_id")

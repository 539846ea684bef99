"""Takes erased text out of runs: a few words from those that repeated it, or all from those that it started."""

from collections.abc import Collection
from functools import partial
from typing import Any
from uuid import UUID

from django.db.models import Model, Q, QuerySet, UUIDField
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from atlas.api.idempotency import withhold_replies_about
from atlas.workspaces.models import Decision, Member
from atlas.workspaces.store_use import check_no_change_is_unended
from runs.agent.models import Agent, Line
from runs.commands import Command, CommandType, operate_run
from runs.engine import blanking
from runs.engine.states import Queue
from runs.gate.models import StoredChangeSet
from runs.memory.echoes import Echo
from runs.memory.erasing.rewriting import ERASED
from runs.memory.models import Recollection
from runs.models import Run, Step


def scrub(run_ids: Collection[UUID], echo: Echo) -> None:
    """Work that is still open loses only what is unmistakable, since it needs its own goal."""
    runs = Run.objects.filter(id__in=run_ids)
    open_missions = Q(ended_at=None, queue=Queue.MISSIONS)
    _scrub(runs.filter(open_missions), echo.strictly())
    _scrub(runs.exclude(open_missions), echo)


def _scrub(runs: QuerySet[Run], echo: Echo) -> None:
    clean = partial(echo.without_in_json, mark=ERASED)
    theirs = Q(capability__startswith="memory.") | Q(run__capability__startswith="agent.") | Q(run__queue=Queue.CHAT)
    theirs |= Q(run__workflow_id__isnull=False)  # Its expressions can copy a fact into any step.
    changed = blanking.scrub(runs, Step.objects.filter(theirs, run__in=runs), clean)
    withhold_replies_about(changed)
    for agent in Agent.objects.filter(run__in=runs).iterator():
        blanking.clean_row(agent, ("given", "goals", "refusal"), clean)
    for line in Line.objects.filter(run__in=runs).iterator():
        said = {name: value for name, value in line.utterance.items() if name != "native"}
        native = line.utterance.get("native")
        # A provider refuses its own signed thinking once it is altered, and does without it.
        kept = {"native": native if (clean(said), clean(native)) == (said, native) else None} if native else {}
        _update(line, utterance=line.utterance | clean(said) | kept, whole=clean(line.whole), work=clean(line.work))


def _update(row: Model, **values: Any) -> None:
    if changed := {name: value for name, value in values.items() if value != getattr(row, name)}:
        type(row)._default_manager.filter(pk=row.pk).update(**changed)


def blank_quotations(lines: QuerySet[Line], tools: Collection[str], mark: str) -> None:
    """What pins gave, and what these tools returned."""
    for line in lines.filter(Q(utterance__quoted=True) | Q(utterance__tool__in=[*tools, "read"])):
        line.utterance, line.whole = line.utterance | {"text": mark}, ""
        line.save(update_fields=["utterance", "whole"])
    for line in lines.filter(work__isnull=False):  # A turn keeps what its calls to `read` gave.
        for call in line.utterance["calls"]:
            if call["tool"] == "read" and line.work and call["id"] in line.work:
                line.work[call["id"]]["text"] = mark
                line.save(update_fields=["work"])


def stop(runs: QuerySet[Run], *, by: Member) -> None:
    check_no_change_is_unended(runs)
    while run_id := runs.filter(ended_at=None).order_by("id").values_list("id", flat=True).first():
        operate_run(run_id, Command(CommandType.CANCEL), by=by.user)


def blank(runs: QuerySet[Run]) -> None:
    """Stop them first. What they changed in a store stays, with its receipts, and can still be undone."""
    for model in (Line, Agent, Recollection):
        model.objects.filter(run__in=runs).delete()
    StoredChangeSet.objects.filter(run__in=runs, approved=False).delete()
    rejections = Decision.objects.filter(action="approval.rejected").alias(run=Cast(KT("details__run"), UUIDField()))
    rejections.filter(run__in=runs.values("id")).update(subject=ERASED)
    withhold_replies_about(runs.values_list("id", flat=True))
    blanking.blank(runs)

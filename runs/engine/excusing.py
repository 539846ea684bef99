"""Keeps a deploy from using up the attempts of the calls that it cuts short."""

from collections.abc import Collection
from functools import partial

from runs.engine import storage, transitions
from runs.engine.database import query
from runs.engine.graph import Graph, Step


def excuse_calls(holders: Collection[str]) -> None:
    """Done while the calls go on, since a stopping worker is not told when it will be killed."""
    for (run_id,) in query("held_runs", holders=list(holders), lease=transitions.LEASE_SECONDS):
        if graph := storage.load(run_id):
            held = [step for step in graph.steps.values() if step.holder in holders and step.repeatable]
            storage.apply(graph, partial(_excuse, graph, held))


def _excuse(graph: Graph, held: list[Step]) -> None:
    for step in held:
        transitions.excuse(graph, step)

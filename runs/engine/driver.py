"""Drives one run for a time slice: claim, call, checkpoint, and again. One commit ends a step and claims the next."""

import logging
import random
import time
from functools import partial
from queue import SimpleQueue

from django.db import InterfaceError, OperationalError

from runs.engine import branches, canvas, outbox, shutdown, storage, transitions
from runs.engine.calls import call
from runs.engine.endings import Ending, Unavailable
from runs.engine.graph import Graph, Step

log = logging.getLogger(__name__)

SLICE_SECONDS = 2.0
HAND_OVER_SECONDS = 0.4
OUTAGE_SECONDS = 60.0  # How long finished calls are kept in memory while the database is away.

Called = tuple[Step, Ending | None]


class Driver:
    def __init__(self, graph: Graph, *, queue: str, holder: str, next_link: str = "") -> None:
        self._graph, self._queue, self._holder, self._next_link = graph, queue, holder, next_link
        self._width = canvas.width(queue)
        self._slice_ends = time.monotonic() + SLICE_SECONDS
        self._returned: SimpleQueue[Called] = SimpleQueue()
        self._in_flight: set[tuple[str, int, int]] = set()
        self._claimed_at = 0.0  # From before the latest commit was sent, so that no claim seems younger than it is.
        self._leaving = self._handed_on = self._may_have_claimed = False

    def run(self) -> None:
        called: list[Called] = []
        while (claimed := self._checkpoint(called)) or self._in_flight:
            self._send_on(next_link="")
            called = self._call(claimed)
        self._send_on(self._next_link)

    def _send_on(self, next_link: str) -> None:
        if self._leaving and not self._handed_on and self._graph.demand.get(self._queue):
            self._handed_on = True
            if self._queue not in self._graph.woken:
                outbox.hand_on(self._graph, self._queue)
        outbox.hurry(self._graph, next_link=next_link)

    def _checkpoint(self, called: list[Called]) -> list[Step]:
        if any(isinstance(ending, Unavailable) for _, ending in called):
            # Leaving sends the run again, and Redis serves workers in turn: so it goes round to one that can take it.
            self._slice_ends = 0
            time.sleep(random.uniform(0, HAND_OVER_SECONDS))
        now = time.monotonic()
        if not self._may_have_claimed:
            self._begin_round()
        while True:
            try:
                claimed = storage.apply(self._graph, partial(self._finish_and_claim, called))
            except (OperationalError, InterfaceError) as error:
                if time.monotonic() > now + OUTAGE_SECONDS:
                    raise
                log.warning("Run %s waits for the database: %s", self._graph.head.id, error)
                time.sleep(0.5)
            else:
                self._may_have_claimed = False
                return claimed

    def _begin_round(self) -> None:
        self._claimed_at = time.monotonic()
        self._leaving = self._claimed_at > self._slice_ends or shutdown.has_begun()

    def _claim_with_writes(self) -> None:
        """Spares the next checkpoint its commit: it finds these steps already its own."""
        self._begin_round()
        self._finish_and_claim([])

    def _finish_and_claim(self, called: list[Called]) -> list[Step]:
        for step, ending in called:
            if ending:
                transitions.finish(self._graph, step, ending)
        claimed = self._already_claimed() if self._may_have_claimed else []
        self._may_have_claimed = True
        if self._leaving:
            return claimed
        threads = min(self._width - len(self._in_flight), branches.spare(self._graph.head.workspace_id))
        threads = max(threads, not self._in_flight) - len(claimed)  # The task always has its own.
        return claimed + transitions.claim(self._graph, queue=self._queue, holder=self._holder, threads=threads)

    def _already_claimed(self) -> list[Step]:
        """With a call's own writes, or by a commit that succeeded though its reply was lost."""
        leased = (self._graph.steps[key] for key in self._graph.leased[self._queue])
        return [step for step in leased if step.holder == self._holder and _claim_of(step) not in self._in_flight]

    def _call(self, claimed: list[Step]) -> list[Called]:
        """Returns as soon as any call has, with every call that has."""
        if len(claimed) == 1 and not self._in_flight:
            return [(claimed[0], call(self._graph, claimed[0], self._claimed_at, self._claim_with_writes))]
        in_line = []
        for step in claimed:
            if transitions.is_instant(step):
                in_line.append(step)
            else:
                self._in_flight.add(_claim_of(step))
                branches.start(self._graph.head.workspace_id, partial(self._branch, step, self._claimed_at))
        called: list[Called] = [(step, call(self._graph, step, self._claimed_at)) for step in in_line]
        while self._in_flight and not (called and self._returned.empty()):
            called.append(self._returned.get())
            self._in_flight.remove(_claim_of(called[-1][0]))
        return called

    def _branch(self, step: Step, claimed_at: float) -> None:
        ending = None
        try:
            ending = call(self._graph, step, claimed_at)
        finally:
            self._returned.put((step, ending))


def _claim_of(step: Step) -> tuple[str, int, int]:
    return step.key, step.added_in, step.generation

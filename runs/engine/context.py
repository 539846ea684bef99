"""The `Context` that a capability is given."""

import hashlib
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import OuterRef, QuerySet, Subquery
from pydantic import BaseModel

from artifacts.kinds.file import FileData
from artifacts.models import ArtifactVersion
from artifacts.references import ArtifactRef, Source
from artifacts.saving import save_result
from atlas.errors import ConflictError
from atlas.workspaces.access import visible_stores
from atlas.workspaces.models import Member, Store
from capabilities.contract import Choice, Resumption
from capabilities.plans import MAX_STEPS
from runs.engine import bindings, models
from runs.engine.database import query, release
from runs.engine.graph import Graph, Head, Step
from runs.engine.locks import lock
from runs.engine.states import LEASED
from runs.engine.transitions import LEASE_SECONDS

CANCELLATION_CHECK_SECONDS = 0.5


class LeaseLostError(Exception):
    """The step was cancelled, or given to another worker."""


class StepContext:
    def __init__(
        self, graph: Graph, head: Head, step: Step, member: Member, resumed: Resumption | None, claimed_at: float
    ) -> None:
        self.head, self.step, self._claimed_at, self._graph = head, step, claimed_at, graph
        self._mutex, self._checked_at, self._commands = graph.mutex, time.monotonic(), False
        self.member, self.resumed = member, resumed
        self.store_id = head.store_id
        self.replies: list[tuple[str, Sequence[ArtifactRef], Sequence[Choice]]] = []
        self.after_call: list[Callable[[], None]] = []  # Facts to write down, whether or not its transaction commits.
        self.has_reserved = False
        self.spent: Decimal | None = None
        self.transaction: ExitStack | None = None
        self.run_title = ""  # A new one, to commit with its writes.

    @property
    def run_id(self) -> UUID:
        return UUID(self.head.id)

    @property
    def staging(self) -> bool:
        return self.head.staging

    @property
    def store(self) -> Store | None:
        return Store.objects.get(id=self.store_id) if self.store_id else None

    def thread_stores(self) -> QuerySet[Store]:
        others = models.Run.objects.filter(stream_id=self.head.stream_id, store=OuterRef("id")).exclude(id=self.run_id)
        stores = visible_stores(self.member).annotate(last_used=Subquery(others.order_by("-id").values("id")[:1]))
        return stores.filter(last_used__isnull=False).order_by("-last_used")

    def is_true(self, condition: str) -> bool:
        """Evaluates CEL as it would the step's own `when`."""
        with self._mutex:
            return bindings.is_true(self._graph, self.step, condition)

    @property
    def policy_epoch(self) -> int:
        return self._graph.policy_epoch

    def step_named(self, key: str) -> Step | models.Step:
        """Of this run, even if a correction has removed it."""
        with self._mutex:
            current = self._graph.steps.get(key)
        return current or models.Step.objects.filter(run_id=self.run_id, key=key).latest("added_in")

    @property
    def room(self) -> int:
        """How many more steps the run can have."""
        return MAX_STEPS - len(self._graph.steps)

    def raise_if_cancelled(self) -> None:
        if time.monotonic() - self._checked_at >= CANCELLATION_CHECK_SECONDS:
            self.check_lease()

    def confirm_old_claim(self) -> None:
        """A worker that was frozen since its claim must not begin a call that another may have finished."""
        if time.monotonic() - self._claimed_at >= min(LEASE_SECONDS, self.step.timeout):
            self.check_lease()
            release()

    def check_lease(self) -> None:
        self._checked_at, step = time.monotonic(), self.step
        mine = models.Step.objects.filter(run_id=self.run_id, key=step.key, added_in=step.added_in)
        if not mine.filter(generation=step.generation, state__in=LEASED).exists():
            raise LeaseLostError

    def spend(self, amount: Decimal) -> None:
        if not self.has_reserved or amount < 0:
            raise ValueError("A capability can spend only if it declares a `cost`, and never less than nothing.")
        self.spent = (self.spent or 0) + amount

    def begin_writes(self) -> None:
        if self.transaction is None:
            opened = ExitStack()
            opened.enter_context(transaction.atomic())
            self.transaction = opened
            query("name_transaction", holder=self.step.holder)

    def begin_commands(self) -> None:
        """For a call that starts or commands other runs. It takes their stream's lock in the order that commits do."""
        if not self._commands:
            self.begin_writes()
            assert self.transaction is not None
            self.transaction.enter_context(self._mutex)
            self._commands = True
            lock(self.head.stream_id)

    def use_store(self, store: Store) -> None:
        self.begin_writes()
        check_store_is_set_once(self.store_id, str(store.id))
        self.store_id = str(store.id)

    def save_artifact(
        self, *, name: str, title: str, data: BaseModel, sources: Sequence[Source] = (), deliver: bool = False
    ) -> ArtifactVersion:
        return self._save(name, title=title, data=data, sources=sources, deliver=deliver)

    def save_file(self, *, name: str, filename: str, content: bytes, deliver: bool = False) -> ArtifactVersion:
        data = FileData(filename=filename, size=len(content), sha256=hashlib.sha256(content).hexdigest())
        return self._save(name, title=filename, data=data, sources=(), deliver=deliver, content=content)

    def _save(self, name: str, **described: Any) -> ArtifactVersion:
        self.begin_writes()
        return save_result(
            member=self.member,
            run_id=self.run_id,
            store_id=UUID(self.store_id) if self.store_id else None,
            name=f"{self.step.parent}/{name}".lstrip("/"),
            rehearsed=self.staging,
            **described,
        )

    def reply(self, text: str, artifacts: Sequence[ArtifactRef] = (), choices: Sequence[Choice] = ()) -> None:
        if self.head.stream_id != self.head.id:
            self.begin_writes()
            self.replies.append((text, artifacts, choices))


def check_store_is_set_once(present: str | None, wanted: str | None) -> None:
    if present and wanted and present != wanted:
        raise ConflictError("This run already works on another store. Start a new run for this one.")

"""The context of a call that acts through a change set."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property

from django.db.models import Q, QuerySet
from django.utils import timezone
from pydantic import JsonValue

from capabilities.contract import Temporary
from runs.engine.context import StepContext
from runs.engine.states import RunState
from runs.gate.destinations import Destinations, holds
from runs.gate.effects import Place, net_effects
from runs.gate.models import ApprovalState, Phase, Receipt, ReceiptState, StoredChangeSet
from runs.gate.rows import Row, set_aside


class WriteContext(StepContext):
    recheck: Callable[[], None] | None = None  # Set while a destination may be waiting for its turn to send.

    def check_lease(self) -> None:
        super().check_lease()
        if self.recheck:
            self.recheck()

    @cached_property
    def destinations(self) -> Destinations:
        return Destinations(self)

    def change_sets(self) -> QuerySet[StoredChangeSet]:
        """This step's, latest first. A worker that has lost its lease sees none of a later plan version."""
        mine = StoredChangeSet.objects.filter(run_id=self.run_id, step=self.step.key)
        return mine.filter(plan_version__lte=self.step.added_in).order_by("-id")

    def receipts(self) -> QuerySet[Receipt]:
        return Receipt.objects.filter(change_set__in=list(self.change_sets().values_list("id", flat=True)))

    @cached_property
    def effects(self) -> dict[Place, Row]:
        """What this step had left changed when the call first asked."""
        return net_effects(self.receipts(), self.destinations)

    @cached_property
    def originals(self) -> Mapping[Place, JsonValue]:
        return {place: effect.before for place, effect in self.effects.items()}

    @cached_property
    def unticked(self) -> frozenset[Place]:
        return frozenset(self.receipts().filter(ticked=False).values_list("target", "field"))

    def name_run(self, title: str) -> None:
        """A run of this one capability is known by its change set."""
        if self.head.capability == self.step.capability and not self.step.parent:
            self.begin_writes()
            self.run_title = title

    def lasting(self) -> StoredChangeSet | None:
        """Its last approved change set, if that is temporary and, begun or not, still has its approval."""
        latest = self.change_sets().filter(approved=True).defer("left_alone").first()
        if not (latest and latest.ends_at and latest.approvals.latest("id").state == ApprovalState.APPROVED):
            return None
        return latest if self.effects or (latest.ends_at > timezone.now() and set_aside(latest).exists()) else None

    def temporaries(self) -> list[Temporary]:
        others = StoredChangeSet.objects.filter(Q(store=self.store_id), ends_at__isnull=False).order_by("id")
        others = others.exclude(run_id=self.run_id, step=self.step.key).defer("left_alone")
        going_on = others.filter(run__ended_at=None).exclude(phase=Phase.CLOSED)
        found = list(self._left_in_place(others, going_on))
        for each in going_on:
            of_its_step = Receipt.objects.filter(change_set__run_id=each.run_id, change_set__step=each.step)
            live = of_its_step.filter(Q(change_set=each) | Q(change_set__approved=True), ticked=True, undone=False)
            live = live.exclude(state__in=(ReceiptState.CONFLICT, ReceiptState.FAILED))
            if each.ends_at and (targets := frozenset(live.values_list("target", flat=True))):
                starts_at = each.starts_at or min(each.created_at, timezone.now())
                found.append(Temporary(each.title, starts_at, each.ends_at, targets))
        return found

    def _left_in_place(
        self, sets: QuerySet[StoredChangeSet], going_on: QuerySet[StoredChangeSet]
    ) -> Iterator[Temporary]:
        """Those that nothing is going to end, where their values still stand. Each is given as overdue."""
        unended = sets.filter(approved=True).exclude(phase=Phase.CLOSED, run__state=RunState.COMPLETED)
        latest = {(each.run_id, each.step): each for each in unended}
        for run_id, step in sorted(latest.keys() - set(going_on.values_list("run_id", "step"))):
            left = net_effects(
                Receipt.objects.filter(change_set__run_id=run_id, change_set__step=step), self.destinations
            )
            read = self.destinations.read(left.values())
            if targets := frozenset(row.target for at, row, present in read if holds(at, row, present, row.after)):
                each = latest[run_id, step]
                yield Temporary(each.title, each.created_at, timezone.now(), targets)

    def admit_restored(self, ends: Sequence[Row]) -> None:
        """Lets the end of a temporary change through where a local copy has the old value already.

        The copy may have been refreshed from before the start reached the real shop, which must still get the end.
        """
        for at, row, present in self.destinations.read(row for row in ends if self.destinations.of(row.via).local):
            if holds(at, row, present, row.after):
                row.before, row.flags = row.after, ["Back already in Atlas, but perhaps not in the shop"]

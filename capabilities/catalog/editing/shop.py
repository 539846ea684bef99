"""The one store interface. `values` says what its targets and fields are."""

from abc import abstractmethod
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string
from pydantic import JsonValue

from atlas.errors import AtlasError
from atlas.workspaces.models import Store
from capabilities.catalog.editing import values
from capabilities.catalog.editing.prices import Prices
from capabilities.changes import Change, Destination, Money
from capabilities.contract import Context


class Shop(Destination):
    """Every backend keeps the store's catalogue in Atlas's tables, where audits and rehearsals read it."""

    def __init__(self, ctx: Context, store: Store) -> None:
        self.ctx, self.store = ctx, store

    @abstractmethod
    def refresh(self) -> None:
        """Brings the stored catalogue up to date with the shop."""

    @abstractmethod
    def locations(self) -> list[str]:
        """The names of the places that hold stock. A lone blank name stands for a count of no named place."""

    @abstractmethod
    def refusal(self, change: Change) -> str:
        """Why this backend could never make the change, or blank. It asks no service."""

    def is_unseen(self, change: Change) -> bool:
        """Whether its blank `before` only means that Atlas was never shown the shop's value."""
        return False

    def money(self, changes: Sequence[Change], meaning: str = "for one of each variant") -> Money | None:
        for field, what in (("price", meaning), ("cost", "in cost, for one of each variant")):
            rows: list[Any] = [change for change in changes if change.field == field]
            if pairs := [(row.before, row.after) for row in rows if row.before is not None and row.after is not None]:
                total = sum((Decimal(after) - Decimal(before) for before, after in pairs), Decimal(0))
                in_units = Prices(self.store.currency).rounded(total)  # An export writes yen as 1500.00.
                amount = abs(in_units if in_units == total else total)
                return Money(amount, self.store.currency, f"{'less' if total < 0 else 'more'} {what}")
        return None

    def observe(self, counts: Sequence[Change]) -> None:
        """Takes note of stock that the shop's own export shows, as each `after`. A connected shop knows better."""

    def same(self, change: Change, first: JsonValue, second: JsonValue) -> bool:
        return values.same(change.field, first, second)


def open_shop(ctx: Context) -> Shop:
    if (store := ctx.store) is None:
        raise AtlasError("This needs a store. Choose one, and ask again.")
    shop: Shop = import_string(settings.STORE_BACKENDS[store.backend])(ctx, store)
    return shop

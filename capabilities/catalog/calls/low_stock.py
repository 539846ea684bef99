"""`catalog.low_stock`: finds what is running out, and works out what to order from each vendor."""

import re
from collections import defaultdict
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple, Self

from pydantic import Field, model_validator

from artifacts.kinds.report import counted
from artifacts.kinds.table import Cell, Column, TableData
from artifacts.references import ArtifactRef
from capabilities.catalog.audit.exemptions import is_gift_card
from capabilities.catalog.audit.reading import as_source
from capabilities.catalog.calls.availability import AvailabilityInput, is_hidden
from capabilities.catalog.editing import fields, selection
from capabilities.catalog.editing.choosing import chosen_shop, store_revision
from capabilities.catalog.editing.dialogue import Dialogue, asking
from capabilities.catalog.editing.selection import Selection
from capabilities.catalog.products import Product, Status, Variant
from capabilities.catalog.storage import load_catalogue
from capabilities.contract import Capability, Done, Latency, Risk, Schema

MAX_VENDORS, MAX_LINES, MAX_CELL = 30, 100, 100  # These keep the result within a step's megabyte.
_COLUMNS = [
    *(Column(key=name.lower(), label=name) for name in ("Vendor", "Product", "SKU")),
    *(Column(key=name.lower(), label=name, type="number") for name in ("Stock", "Order", "Cost")),
]


class LowStockInput(AvailabilityInput, Selection):
    at_most: int = Field(default=5, ge=0, lt=10**6, description="A variant is low with this many left, or fewer.")
    up_to: int | None = Field(default=None, gt=0, le=10**7, description="The stock to reach. Default: 4 × `at_most`.")

    @model_validator(mode="after")
    def _orders_something(self) -> Self:
        if self.up_to is not None and self.up_to <= self.at_most:
            raise ValueError("The stock to order up to must be above what counts as low")
        return self


class Order(Schema):
    vendor: str
    variants: int
    units: int
    cost: Decimal | None = Field(description="Null unless every variant has a cost.")
    lines: str = Field(description="A Markdown table of SKU, product and quantity.")


class LowStock(Schema):
    variants: int
    units: int
    uncounted: int = Field(description="Variants whose stock Atlas does not know. They may be low too.")
    currency: str
    orders: list[Order] = Field(description=f"For the {MAX_VENDORS} vendors with the most. The table has all.")
    table: ArtifactRef | None = Field(description="The reorder, by SKU. This step shows it to the merchant.")


class _Line(NamedTuple):
    product: Product
    variant: Variant
    stock: int
    quantity: int

    @property
    def cost(self) -> Decimal | None:
        return None if self.variant.cost is None else self.variant.cost * self.quantity

    @property
    def label(self) -> str:
        """Without the SKU, which has a column of its own."""
        return fields.label_of(self.product, replace(self.variant, sku=""))

    @property
    def cells(self) -> tuple[Cell, ...]:
        cost = None if self.cost is None else f"{self.cost:f}"
        return self.product.vendor, self.label, self.variant.sku, self.stock, self.quantity, cost


def low_stock(talk: Dialogue, given: LowStockInput) -> Done:
    store = chosen_shop(talk).store
    catalogue = load_catalogue(store, product_fields=selection.PRODUCT_FIELDS)
    selected = selection.select(catalogue.products, given, store).variants
    counts = [
        (product, variant, variant.available)
        for product, variant in selected
        if not is_gift_card(product)
        and (given.status or product.status == Status.LIVE or is_hidden(product, given.hidden_tag))
    ]
    up_to = given.up_to or max(4 * given.at_most, 1)
    lines = [
        _Line(product, variant, stock, up_to - stock)
        for product, variant, stock in counts
        if stock is not None and stock <= given.at_most
    ]
    lines.sort(key=lambda line: (line.product.vendor, line.stock))
    table, uncounted = None, sum(stock is None for *_, stock in counts)
    if lines:
        data = TableData(columns=_COLUMNS, rows=[line.cells for line in lines])
        sources = [as_source(store, catalogue.revision)]
        table = talk.ctx.save_artifact(name="low", title="Low on stock", data=data, sources=sources, deliver=True).ref
    said = f"{store.name} has {counted(len(lines), 'variant')} with {given.at_most:,} or fewer left."
    unknown = f" Atlas has no count for {counted(uncounted, 'variant')}." * bool(uncounted)
    talk.ctx.reply(said + unknown, [table] if table else [])
    totals = {"variants": len(lines), "units": sum(line.quantity for line in lines), "uncounted": uncounted}
    orders = _orders(lines)
    result = LowStock(**totals, currency=store.currency, orders=orders[:MAX_VENDORS], table=table)
    return Done(result, partial=len(orders) > MAX_VENDORS)


def _orders(lines: list[_Line]) -> list[Order]:
    by_vendor = defaultdict(list)
    for line in lines:
        by_vendor[line.product.vendor].append(line)
    return sorted((_order(*each) for each in by_vendor.items()), key=lambda order: -order.units)


def _order(vendor: str, lines: list[_Line]) -> Order:
    costs = [line.cost for line in lines if line.cost is not None]
    rows = [
        f"| {_escaped(line.variant.sku)} | {_escaped(line.label)} | {line.quantity} |" for line in lines[:MAX_LINES]
    ]
    more = [f"\nAdd the other {len(lines) - MAX_LINES:,} from the table “Low on stock”."] * (len(lines) > MAX_LINES)
    return Order(
        vendor=vendor[:MAX_CELL],
        variants=len(lines),
        units=sum(line.quantity for line in lines),
        cost=sum(costs, Decimal(0)) if len(costs) == len(lines) else None,
        lines="\n".join(["| SKU | Product | Quantity |", "|---|---|--:|", *rows, *more]),
    )


def _escaped(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&]", r"\\\g<0>", " ".join(text[:MAX_CELL].split()))


LOW_STOCK = Capability(
    id="catalog.low_stock",
    version=1,
    name="Find low stock",
    description="Lists the live variants that are running low, with the quantity to reorder from each vendor.",
    domain="catalog",
    input=LowStockInput,
    output=LowStock,
    call=asking(low_stock),
    risk=Risk.READ,
    latency=Latency.HEAVY,
    reads=store_revision,
)

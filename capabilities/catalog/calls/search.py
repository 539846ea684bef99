"""`catalog.search`: finds products by words and filters."""

from collections.abc import Callable
from decimal import Decimal
from typing import Literal
from uuid import UUID

from pydantic import Field

from artifacts.kinds.report import counted
from artifacts.kinds.table import Column, TableData
from artifacts.references import ArtifactRef
from atlas.collector import collector_paused
from capabilities.catalog.audit.reading import as_source
from capabilities.catalog.editing import fields, selection
from capabilities.catalog.editing.choosing import chosen_shop, store_revision
from capabilities.catalog.editing.dialogue import Dialogue, asking
from capabilities.catalog.editing.margins import margin_of, profit_of
from capabilities.catalog.editing.selection import Name, Selection, key_of
from capabilities.catalog.file_store import unconfirmed
from capabilities.catalog.products import Product, Status, Variant
from capabilities.catalog.storage import load_catalogue
from capabilities.catalog.triggers import reads
from capabilities.contract import Capability, Done, Latency, Risk, Schema

MAX_TEXT = 1500  # With 500 results, this keeps most within a step's megabyte.
_SHOWN = 5
_TEXTS = ("description", "seo_title", "seo_description")
_COLUMNS = [
    *(Column(key=name.lower(), label=name) for name in ("Product", "Vendor", "Status", "Barcode")),
    *(Column(key=name.lower(), label=name, type="number") for name in ("Price", "Stock")),
    Column(key="id", label="Variant id", type="id"),
]


_MEASURES: dict[str, Callable[[Variant], Decimal | int | None]] = {
    "price": lambda variant: variant.price,
    "stock": lambda variant: variant.available,
    "margin": margin_of,
    "profit": profit_of,
}

Order = Literal["price", "-price", "stock", "-stock", "margin", "-margin", "profit", "-profit"]


class SearchInput(Selection):
    query: Name | None = Field(
        default=None, description="Words that must all be in the title, handle, vendor, type, tags, options or codes."
    )
    sold_out: bool | None = Field(default=None, description="Of each variant. See `siblings_in_stock`.")
    with_text: bool = Field(default=False, description="Also give each product's description and SEO text.")
    order_by: Order | None = Field(default=None, description="Lowest first, or with `-` highest. Margin is in %.")
    limit: int = Field(default=50, ge=1, le=500, description="Of `results`. The table has all.")


class Hit(Schema):
    product: UUID | None
    variant: UUID | None
    handle: str
    label: str
    vendor: str
    product_type: str
    tags: list[str]
    status: Status
    sku: str
    barcode: str
    price: str | None
    compare_at: str | None
    cost: str | None
    profit: Decimal | None = Field(description="On one unit.")
    margin: Decimal | None = Field(description="In percent of the price.")
    stock: int | None = Field(description="Null is unknown, or not tracked.")
    siblings_in_stock: bool | None = Field(description="Of a sold-out variant: its product has one that is not.")
    levels: dict[str, int] = Field(description="By location, where Atlas has been told.")
    text: dict[str, str] = Field(description="With `with_text`, on a product's first variant.")


class Totals(Schema):
    """Over all that was found, but only the variants whose stock, and price or cost, is known."""

    units: int
    at_price: Decimal
    at_cost: Decimal | None
    variants_with_no_stock_figure: int
    stocked_variants_with_no_cost: int


class Found(Schema):
    products: int
    variants: int
    stock: Totals
    results: list[Hit]
    table: ArtifactRef | None


@collector_paused()
def search(talk: Dialogue, given: SearchInput) -> Done:
    store = chosen_shop(talk).store
    catalogue = load_catalogue(store, product_fields=(*selection.PRODUCT_FIELDS, *_TEXTS * given.with_text))
    words = key_of(given.query or "").split()
    found = [
        (product, variant)
        for product, variant in selection.select(catalogue.products, given, store).variants
        if given.sold_out in (None, variant.sold_out) and _mentions(product, variant, words)
    ]
    if given.order_by:
        found.sort(key=lambda pair: _rank(pair[1], given.order_by or ""))
    products, table = len({product.id for product, _ in found}), None
    if found:
        saved = talk.ctx.save_artifact(
            name="found",
            title=f"Products that match “{given.query[:100]}”" if given.query else "Products found",
            data=TableData(columns=_COLUMNS, rows=[_line(*pair) for pair in found]),
            sources=[as_source(store, catalogue.revision)],
            deliver=True,
        )
        table = ArtifactRef(id=saved.artifact_id, version=saved.number)
    said = f"I found {counted(products, 'product')}, with {counted(len(found), 'variant')}, in {store.name}."
    lines = [f"• {fields.label_of(*pair)}: {pair[1].price or 'no price'}" for pair in found[:_SHOWN]]
    talk.ctx.reply("\n".join(filter(None, [said, *lines, unconfirmed.reminder(store)])), [table] if table else [])
    firsts = {product.id: variant for product, variant in reversed(found[: given.limit])}
    results = [_hit(*pair, with_text=firsts[pair[0].id] is pair[1]) for pair in found[: given.limit]]
    stock = _totals([variant for _, variant in found])
    return Done(Found(products=products, variants=len(found), stock=stock, results=results, table=table))


def _rank(variant: Variant, order: str) -> tuple[bool, Decimal | int]:
    value = _MEASURES[order.lstrip("-")](variant)
    return value is None, (value or 0) * (-1 if order.startswith("-") else 1)


def _totals(variants: list[Variant]) -> Totals:
    stocked = [(count, variant) for variant in variants if (count := variant.available or 0) > 0]
    return Totals(
        units=sum(count for count, _ in stocked),
        at_price=sum((count * (variant.price or 0) for count, variant in stocked), Decimal(0)),
        at_cost=sum((count * (variant.cost or 0) for count, variant in stocked), Decimal(0)) or None,
        variants_with_no_stock_figure=sum(variant.available is None for variant in variants),
        stocked_variants_with_no_cost=sum(variant.cost is None for _, variant in stocked),
    )


def _mentions(product: Product, variant: Variant, words: list[str]) -> bool:
    if not words:
        return True
    own = " ".join((product.title, product.handle, product.vendor, product.product_type, *product.tags))
    text = " ".join(map(key_of, (own, *variant.options, variant.sku, variant.barcode)))
    return all(word in text or (len(word) > 3 and word.removesuffix("s") in text) for word in words)


def _line(product: Product, variant: Variant) -> tuple[str | int | None, ...]:
    price = fields.value_of(variant, "price")
    return (
        fields.label_of(product, variant),
        product.vendor,
        product.status,
        variant.barcode,
        price,
        variant.available,
        str(variant.id),
    )


def _hit(product: Product, variant: Variant, *, with_text: bool) -> Hit:
    names = ("sku", "barcode", "price", "compare_at", "cost")
    return Hit(
        product=product.id,
        variant=variant.id,
        handle=product.handle,
        label=fields.label_of(product, variant),
        vendor=product.vendor,
        product_type=product.product_type,
        tags=list(product.tags),
        text={name: text[:MAX_TEXT] for name in _TEXTS if with_text and (text := getattr(product, name))},
        profit=profit_of(variant),
        margin=margin_of(variant),
        status=product.status,
        stock=variant.stock,
        siblings_in_stock=any(not each.sold_out for each in product.variants) if variant.sold_out else None,
        levels=variant.levels,
        **{name: fields.value_of(variant, name) for name in names},
    )


SEARCH = Capability(
    id="catalog.search",
    version=1,
    name="Search products",
    description="Finds products by words, vendor, type, tag, status, SKU or price, with stock and margins.",
    domain="catalog",
    input=SearchInput,
    output=Found,
    call=asking(search),
    risk=Risk.READ,
    latency=Latency.HEAVY,
    reads=store_revision,
    trigger=reads.SEARCH,
)

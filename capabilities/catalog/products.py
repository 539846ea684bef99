"""A catalogue in Atlas's own terms, whichever source it came from.

Text is trimmed, and blank when the source left it blank. Whether the source could have said anything
at all is a separate fact: see `Catalogue.known`.
"""

from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum
from uuid import UUID

from artifacts.references import Source

MAX_HANDLE_LENGTH = 255


class Status(StrEnum):
    LIVE = "live"  # Active and published: a shopper can see it.
    DRAFT = "draft"  # A draft, or not published.
    ARCHIVED = "archived"


class Fact(StrEnum):
    """Something that a source may or may not be able to tell."""

    STATUS = "status"
    DESCRIPTION = "description"
    VENDOR = "vendor"
    CATEGORY = "category"
    SEO = "seo"
    IMAGES = "images"
    IMAGE_SIZE = "image_size"
    ALT_TEXT = "alt_text"
    OPTIONS = "options"
    SKU = "sku"
    BARCODE = "barcode"
    PRICE = "price"
    COMPARE_AT = "compare_at"  # Or a sale price beside the regular one.
    COST = "cost"
    STOCK = "stock"  # Whether a variant is sold out. Some sources tell that without a count.
    WEIGHT = "weight"


@dataclass(slots=True)
class Record:
    """Part of the source, untouched: a row's cells under `Catalogue.columns`, or a product's JSON object."""

    row: int
    cells: list[str] | dict[str, object]


@dataclass(slots=True)
class Image:
    url: str
    alt: str = ""
    width: int | None = None
    height: int | None = None


@dataclass(slots=True)
class Variant:
    row: int  # Where it stands in the source, as a spreadsheet numbers rows; or its place in a feed.
    id: UUID | None = None  # Given by the store, and the same after every later import.
    options: tuple[str, ...] = ()  # Values, in the order of the product's `option_names`.
    sku: str = ""  # Without the apostrophe that protects it in a spreadsheet.
    barcode: str = ""  # Likewise.
    price: Decimal | None = None
    compare_at: Decimal | None = None
    sale_price: Decimal | None = None  # In WooCommerce and feeds, where `price` is the regular one.
    cost: Decimal | None = None
    stock: int | None = None  # None when it is not tracked or not given.
    sold_out: bool | None = None  # Cannot be bought now. None when the source does not say.
    sells_out: bool | None = None  # Its stock is tracked, and it cannot be bought once that is gone.
    levels: dict[str, int] = field(default_factory=dict)  # What is available, at each named location that is known.
    grams: Decimal | None = None
    ships: bool | None = None
    image_url: str = ""
    source_id: str = ""  # The source's own id, if it has one: "woocommerce:44".

    @property
    def available(self) -> int | None:
        """Its count, or else the sum of its locations'."""
        return sum(self.levels.values()) if self.levels and self.stock is None else self.stock


@dataclass(slots=True)
class Product:
    row: int
    handle: str
    id: UUID | None = None
    title: str = ""
    description: str = ""  # HTML.
    vendor: str = ""
    product_type: str = ""  # The merchant's own word for it.
    category: str = ""  # In Shopify's, Google's or the shop's taxonomy.
    tags: tuple[str, ...] = ()
    status: Status = Status.LIVE
    gift_card: bool = False
    seo_title: str = ""
    seo_description: str = ""
    option_names: tuple[str, ...] = ()  # Empty for Shopify's stand-in option, "Title: Default Title".
    images: list[Image] = field(default_factory=list)
    metafields: dict[str, dict[str, str]] = field(default_factory=dict)  # "namespace.key" to its type and value.
    # What Shopify said that the fields above blur, and that a file for it must repeat: an unlisted product is live.
    native: dict[str, str] = field(default_factory=dict)
    variants: list[Variant] = field(default_factory=list)
    source_id: str = ""
    records: list[Record] = field(default_factory=list)


@dataclass(slots=True)
class Catalogue:
    format: str  # For people: "Shopify product export", whether as CSV or as a workbook.
    known: frozenset[Fact]  # A check that needs any other fact reads "unknown", never "failed".
    products: list[Product]
    currency: str = ""
    columns: tuple[str, ...] = ()  # The source's header, as written.
    revision: int = 0  # The store's revision that this is; 0 until it is stored.
    file: Source | None = None  # The upload that it was read from. The sample store has none.
    digest: str = ""  # That upload's SHA-256.

"""`catalog.availability`: which products cannot be bought at all, and which hidden ones can be again."""

from pydantic import Field

from capabilities.catalog.audit.checks.inventory import sold_out
from capabilities.catalog.editing import selection
from capabilities.catalog.editing.choosing import chosen_shop, store_revision
from capabilities.catalog.editing.dialogue import Dialogue, asking
from capabilities.catalog.editing.selection import Name, key_of
from capabilities.catalog.products import Product, Status
from capabilities.catalog.storage import load_catalogue
from capabilities.contract import Capability, Done, Latency, Risk, Schema

MAX_HANDLES = 10_000  # As many as a selection takes.


class AvailabilityInput(Schema):
    hidden_tag: Name = Field(default="sold-out", description="Marks the drafts that were hidden for want of stock.")


class Availability(Schema):
    sold_out: list[str] = Field(description="The handles of live products whose every variant is sold out.")
    restocked: list[str] = Field(description="Those of drafts with that tag, of which a variant can be bought.")


def availability(talk: Dialogue, given: AvailabilityInput) -> Done:
    products = load_catalogue(chosen_shop(talk).store, product_fields=selection.PRODUCT_FIELDS).products
    gone = [offence.product.handle for offence in sold_out(products)]
    back = [each.handle for each in products if _is_restocked(each, given.hidden_tag)]
    found = Availability(sold_out=gone[:MAX_HANDLES], restocked=back[:MAX_HANDLES])
    return Done(found, partial=max(len(gone), len(back)) > MAX_HANDLES)


def is_hidden(product: Product, tag: str) -> bool:
    return product.status == Status.DRAFT and key_of(tag) in map(key_of, product.tags)


def _is_restocked(product: Product, tag: str) -> bool:
    return is_hidden(product, tag) and any(variant.sold_out is False for variant in product.variants)


AVAILABILITY = Capability(
    id="catalog.availability",
    version=1,
    name="Check availability",
    description="Gives the handles of wholly sold-out products, and of hidden ones that are back, for an edit.",
    domain="catalog",
    input=AvailabilityInput,
    output=Availability,
    call=asking(availability),
    risk=Risk.READ,
    latency=Latency.HEAVY,
    reads=store_revision,
    for_models=False,
)

"""`changes.products`: the products that an earlier step has changed."""

from django.db.models import QuerySet
from pydantic import Field, JsonValue

from atlas.errors import AtlasError
from capabilities.catalog.calls.availability import MAX_HANDLES
from capabilities.catalog.editing.rehearsal import target_of
from capabilities.catalog.storage import load_catalogue
from capabilities.contract import Capability, Context, Done, Latency, Risk, Schema
from runs.engine.context import StepContext
from runs.gate.models import TOOK_EFFECT, Receipt
from runs.models import Step


class Changer(Schema):
    step: str = Field(max_length=64, description="The key of a step beside this one, which comes before it.")


class ChangedProducts(Schema):
    handles: list[str] = Field(description="Of the products that it changed, or changed a variant of.")


def _receipts(ctx: StepContext, args: Changer) -> QuerySet[Receipt]:
    """A staging run has only rehearsed them."""
    key = f"{ctx.step.parent}/{args.step}".lstrip("/")
    if not Step.objects.filter(run_id=ctx.run_id, key=key).exists():
        raise AtlasError(f"There is no step “{args.step}” beside this one.")
    receipts = Receipt.objects.filter(change_set__run=ctx.run_id, change_set__step=key, ending=False)
    return receipts if ctx.staging else receipts.filter(state__in=TOOK_EFFECT, undone=False)


def _how_many(ctx: Context, args: Changer) -> JsonValue:
    assert isinstance(ctx, StepContext)
    return _receipts(ctx, args).count()


def changed_products(ctx: Context, args: Changer) -> Done:
    assert isinstance(ctx, StepContext)
    targets = set(_receipts(ctx, args).values_list("target", flat=True))
    store = ctx.store if targets else None
    products = load_catalogue(store, product_fields=(), variant_fields=("sku",)).products if store else []
    handles = [
        each.handle for each in products if any(target_of(each, part) in targets for part in (None, *each.variants))
    ]
    return Done(ChangedProducts(handles=handles[:MAX_HANDLES]), partial=len(handles) > MAX_HANDLES)


CHANGED_PRODUCTS = Capability(
    id="changes.products",
    version=1,
    name="See which products were changed",
    description="Gives the handles of the products that an earlier step of a workflow changed, for an edit.",
    domain="workflows",
    input=Changer,
    output=ChangedProducts,
    call=changed_products,
    risk=Risk.READ,
    latency=Latency.HEAVY,
    reads=_how_many,
    for_models=False,
)

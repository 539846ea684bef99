"""`catalog.choose`: settles which catalogue a request is about, and asks only if nothing says."""

from typing import Self

from pydantic import Field, model_validator

from atlas.workspaces.access import access_store, visible_stores
from atlas.workspaces.models import Store
from capabilities.catalog.editing.shop import open_shop
from capabilities.contract import Ask, Capability, Context, Done, Latency, Risk, Schema, Wait, WaitReason
from capabilities.fields import FileId, StoreId

HOW_TO_EXPORT = "In Shopify, open Products, choose Export, and export all products as a CSV file."
WHICH = f"Which products should I look at? Attach an export, or pick a store. {HOW_TO_EXPORT}"


class Choice(Schema):
    file: FileId | None = Field(default=None, description="A product export; none means the run's store.")


class FileOrStore(Schema):
    file: FileId | None = Field(default=None, title="Product export")
    store: StoreId | None = Field(default=None, title="Store")

    @model_validator(mode="after")
    def _exactly_one(self) -> Self:
        if (self.file is None) == (self.store is None):
            raise ValueError("Give either a file or a store")
        return self


class FileOnly(Schema):
    file: FileId = Field(title="Product export")


def choose(ctx: Context, given: Choice) -> Done | Ask | Wait:
    answer = FileOrStore.model_validate(ctx.resumed.signal) if ctx.resumed and ctx.resumed.signal else None
    if file := given.file or (answer.file if answer else None):
        return Done(Choice(file=file))
    store = ctx.store or (access_store(ctx.member, answer.store) if answer and answer.store else evident_store(ctx))
    if store is None:
        return Ask(WHICH, FileOrStore)
    if not ctx.store:
        ctx.use_store(store)
        if not open_shop(ctx).local:  # A shop can take minutes to answer, which no transaction should wait for.
            return Wait(WaitReason.TIME, seconds=0)
    open_shop(ctx).refresh()
    store.refresh_from_db()
    if not store.revision:
        return Ask(f"{store.name} has no products in Atlas yet. Attach its export. {HOW_TO_EXPORT}", FileOnly)
    return Done(Choice())


def evident_store(ctx: Context) -> Store | None:
    if latest := ctx.thread_stores().filter(is_sample=False).exclude(revision=0, backend="file").first():
        return latest
    stores = visible_stores(ctx.member)
    candidates = list(stores.filter(is_sample=False)[:2]) or list(stores.order_by("id")[:1])
    return candidates[0] if len(candidates) == 1 else None


CHOOSE = Capability(
    id="catalog.choose",
    version=1,
    name="Choose a catalogue",
    description="Settles whether to work on an attached product export or on a store, asking if need be.",
    domain="catalog",
    input=Choice,
    output=Choice,
    call=choose,
    for_models=False,
    risk=Risk.READ,
    latency=Latency.NETWORK,
    activity="planning",
)

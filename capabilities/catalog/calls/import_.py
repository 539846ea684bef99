"""`catalog.import`: makes a product export the catalogue of a new store, or of the run's."""

from typing import Annotated, Literal
from uuid import UUID

from pydantic import AfterValidator, Field

from artifacts.kinds.report import counted
from artifacts.references import Source
from atlas.collector import collector_paused
from atlas.errors import AtlasError, ConflictError
from atlas.workspaces.models import Member, Store
from capabilities.catalog import stores
from capabilities.catalog.file_store.unconfirmed import Settled, import_and_settle
from capabilities.catalog.likeness import Likeness
from capabilities.catalog.models import StoredCatalogue, StoredProduct, StoredVariant, Unconfirmed
from capabilities.catalog.products import Catalogue
from capabilities.catalog.storage import save_catalogue
from capabilities.catalog.uploads import read_upload
from capabilities.contract import Ask, Capability, Context, Done, Latency, Risk, Schema
from capabilities.fields import FileId


def known_currency(code: str) -> str:
    from babel.numbers import is_currency

    if not is_currency(code.upper()):
        raise ValueError(f"“{code[:20]}” is not a currency code. Give its three letters, such as EUR or USD")
    return code.upper()


class ImportInput(Schema):
    file: FileId
    currency: Annotated[str, AfterValidator(known_currency)] | None = Field(
        default=None, description="Of the prices, as an ISO 4217 code. Most exports do not say."
    )
    recognise: bool = Field(
        default=False,
        description="Look for this shop among the stores, pass over a file that is already imported, "
        "and ask before replacing another shop.",
    )


class Imported(Schema):
    store: UUID
    revision: int
    products: int
    variants: int
    created: bool
    file: Source
    effect: Literal["imported", "refreshed", "unchanged", "declined"]
    own_file: bool = Field(default=False, description="Atlas wrote it. It is no export, and replaces nothing.")
    settled: Settled = Settled()

    @property
    def note(self) -> str:
        if self.own_file:
            return f"{self.file.title} is a file of changes that I wrote, not an export of the shop, so I left it out."
        return self.settled.words


class Replace(Schema):
    replace: bool = Field(title="Replace the store's products")


@collector_paused()
def import_catalogue(ctx: Context, given: ImportInput, *, may_replace: bool = True) -> Done | Ask:
    from capabilities.catalog.file_store.own_files import is_own_file, store_of_own_file

    store = ctx.store
    if store and store.is_sample:
        raise ConflictError(
            f"{store.name} is the sample store, which a file never replaces. "
            "Send the file with no store chosen, and Atlas makes a store for it."
        )
    if store and store.backend != "file":
        raise ConflictError(
            f"{store.name} is read from its connection, and a file never replaces it. "
            "Send the file with no store chosen, and Atlas makes a store for it."
        )
    file, catalogue = _read(ctx.member, given)
    ctx.begin_writes()
    if store is None and given.recognise and (store := store_of_own_file(catalogue, stores.importable(ctx.member))):
        ctx.use_store(store)
    if store and is_own_file(catalogue, store):
        return _done(store, file, "unchanged", own_file=True)
    if store:
        store = stores.lock(store)
    elif given.recognise and (store := stores.claim_same_shop(ctx, catalogue)):
        ctx.use_store(store)
    if store:
        return _refresh(ctx, store, file, catalogue, careful=given.recognise, may_replace=may_replace)
    store = stores.create_store_for(catalogue, member=ctx.member)
    save_catalogue(store, catalogue)
    StoredCatalogue.objects.filter(store=store).update(created_in=ctx.run_id)
    ctx.use_store(store)
    return _done(store, file, "imported", created=True)


def _refresh(
    ctx: Context, store: Store, file: Source, catalogue: Catalogue, *, careful: bool, may_replace: bool
) -> Done | Ask:
    if careful and stores.holds_already(store, catalogue):
        return _done(store, file, "unchanged")
    likeness = Likeness(catalogue, store) if store.revision else None
    if careful and likeness and likeness.other_shop:
        if stores.is_only_of_run(store, ctx.run_id):
            stores.redo_store_for(catalogue, store, member=ctx.member)
        elif not (may_replace and ctx.resumed and ctx.resumed.signal):
            return Ask(_question(store, file, catalogue, likeness), Replace)
        elif not Replace.model_validate(ctx.resumed.signal).replace:
            return _done(store, file, "declined")
    stores.check_currency(store, catalogue, ctx.run_id)
    if likeness and not likeness.other_shop:
        return _done(store, file, "refreshed", settled=import_and_settle(store, catalogue))
    save_catalogue(store, catalogue)
    if likeness:
        Unconfirmed.objects.filter(store=store).delete()
        StoredCatalogue.objects.filter(store=store).update(shop_since=store.revision)
    return _done(store, file, "refreshed" if likeness else "imported")


def _question(store: Store, file: Source, catalogue: Catalogue, likeness: Likeness) -> str:
    return (
        f"{file.title} looks like another shop's export. Should its {counted(len(catalogue.products), 'product')} "
        f"replace the {likeness.stored:,} in “{store.name}”? If not, that store stays as it is. "
        "To give the file a store of its own, send it with no store named."
    )


def _done(store: Store, file: Source, effect: str, *, created: bool = False, **more: object) -> Done:
    products, variants = (model.objects.filter(store=store).count() for model in (StoredProduct, StoredVariant))
    held = {"store": store.id, "revision": store.revision, "products": products, "variants": variants}
    return Done(Imported.model_validate(held | {"created": created, "file": file, "effect": effect} | more))


def _read(member: Member, given: ImportInput) -> tuple[Source, Catalogue]:
    from capabilities.catalog.readers import read_catalogue

    upload, content = read_upload(member, given.file, "a product export")
    catalogue = read_catalogue(content, upload.title)
    if given.currency and catalogue.currency not in ("", given.currency):
        raise AtlasError(
            f"The prices in {upload.title} are in {catalogue.currency}, not {given.currency}. Leave the currency out."
        )
    catalogue.currency = given.currency or catalogue.currency
    catalogue.file, catalogue.digest = upload.as_source, upload.data["sha256"]
    return upload.as_source, catalogue


def import_and_tell(ctx: Context, given: ImportInput) -> Done | Ask:
    """An audit, which imports with `recognise`, tells it in its own reply."""
    answer = import_catalogue(ctx, given)
    if isinstance(answer, Done) and not given.recognise:
        tell(ctx, answer)
    return answer


def tell(ctx: Context, done: Done) -> None:
    if isinstance(imported := done.result, Imported) and imported.note:
        ctx.reply(imported.note if imported.own_file else f"I imported {imported.file.title}. {imported.note}")


IMPORT = Capability(
    id="catalog.import",
    version=1,
    name="Import a catalogue",
    description="Reads a Shopify or WooCommerce product export, products.json or a Google Merchant feed "
    "into a new store, or refreshes the run's store from it.",
    domain="catalog",
    input=ImportInput,
    output=Imported,
    call=import_and_tell,
    risk=Risk.SAFE_WRITE,
    latency=Latency.HEAVY,
    rehearsable=False,  # The steps after it would read the old catalogue as if it were the new one.
)

"""Settles the store that a request is about, as `catalog.choose` does for an audit, and its currency."""

from typing import Annotated
from uuid import UUID

from pydantic import AfterValidator, Field

from artifacts.access import access_artifact
from atlas.errors import ConflictError
from atlas.workspaces.access import access_store, require_role
from atlas.workspaces.models import Role, Store
from capabilities.catalog.calls.choose import HOW_TO_EXPORT, WHICH, FileOnly, FileOrStore, evident_store
from capabilities.catalog.calls.import_ import ImportInput, import_catalogue, known_currency, tell
from capabilities.catalog.editing.dialogue import Dialogue
from capabilities.catalog.editing.shop import Shop, open_shop
from capabilities.catalog.models import StoredCatalogue
from capabilities.contract import Ask, Context, Schema


class Currency(Schema):
    currency: Annotated[str, AfterValidator(known_currency)] = Field(
        title="Currency", description="Its three-letter code, such as EUR or USD."
    )


def chosen_shop(talk: Dialogue, export: UUID | None = None) -> Shop:
    """The run's store, up to date and with a catalogue."""
    ctx = talk.ctx
    if export:
        _import(ctx, export)
    if ctx.store is None:
        _choose(talk)
        if not open_shop(ctx).local:  # A shop can take minutes to answer, which no transaction should wait for.
            talk.commit()
    shop = open_shop(ctx)
    shop.refresh()
    shop.store.refresh_from_db()
    if not shop.store.revision:
        question = f"{shop.store.name} has no products in Atlas yet. Attach its export. {HOW_TO_EXPORT}"
        _import(ctx, talk.ask(question, FileOnly).file)
        shop.store.refresh_from_db()
    return shop


def currency_of(talk: Dialogue, store: Store) -> str:
    if not store.currency:
        question = f"In which currency are the prices of {store.name}? Its export does not say. I ask only once."
        store.currency = talk.ask(question, Currency).currency
        if not talk.ctx.staging:
            talk.ctx.begin_writes()
            Store.objects.filter(id=store.id).update(currency=store.currency)
    return store.currency


def store_revision(ctx: Context, _: object) -> int | None:
    return store.revision if (store := ctx.store) else None


def _choose(talk: Dialogue) -> None:
    ctx = talk.ctx
    if not talk.answer(FileOrStore) and (store := evident_store(ctx)):
        ctx.use_store(store)
    elif (answer := talk.ask(WHICH, FileOrStore)).store:
        ctx.use_store(access_store(ctx.member, answer.store))
    elif answer.file:
        _import(ctx, answer.file)


def _import(ctx: Context, export: UUID) -> None:
    """A call is repeated after each answer and correction, and must not bring back a file that a newer one replaced."""
    require_role(ctx.member, Role.EDITOR, to="import a catalogue")
    upload = access_artifact(ctx.member, export)
    if ctx.store and StoredCatalogue.objects.filter(store=ctx.store, imported_at__gt=upload.created_at).exists():
        return
    if ctx.staging:
        raise ConflictError(f"A staging run cannot import {upload.title}. Import it first, and choose its store.")
    if isinstance(done := import_catalogue(ctx, ImportInput(file=export, recognise=True), may_replace=False), Ask):
        raise ConflictError(f"{upload.title} looks like another shop's export. Send it with no store chosen.")
    tell(ctx, done)

"""The sample store: a small invented shop, with a handful of faults for a first audit to find."""

from pathlib import Path

from atlas.workspaces.access import visible_stores
from atlas.workspaces.models import Member, Store, Workspace
from capabilities.catalog.readers import read_catalogue
from capabilities.catalog.storage import save_catalogue

_EXPORT = Path(__file__).with_name("sample.csv")


def create_sample_store(workspace: Workspace, name: str = "Fern & Kiln (sample)") -> Store:
    store = Store.objects.create(workspace=workspace, name=name, currency="USD", is_sample=True)
    save_catalogue(store, read_catalogue(_EXPORT.read_bytes(), _EXPORT.name))
    return store


def untouched_sample_store(member: Member) -> Store:
    """For contract tests, which expect the same products everywhere. It adds one if none is left unchanged."""
    if store := visible_stores(member).filter(is_sample=True, revision=1, currency="USD").order_by("id").first():
        return store
    count = Store.objects.filter(is_sample=True).count()
    store = create_sample_store(member.workspace, f"Fern & Kiln (sample{f' {count + 1}' * (count > 0)})")
    if not member.all_stores:
        member.stores.add(store)
    return store

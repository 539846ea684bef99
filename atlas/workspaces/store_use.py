"""What works on a store, and deleting one. Runs lie in a higher package, so their models are found by name."""

from functools import partial
from typing import Any
from uuid import UUID

from django.apps import apps
from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import QuerySet

from atlas.errors import ConflictError
from atlas.workspaces.models import Store


def _all(model: str) -> QuerySet[Any]:
    rows: QuerySet[Any] = apps.get_model(model).objects.all()
    return rows


def open_runs(store: Store) -> QuerySet[Any]:
    return _all("runs.Run").filter(store=store, ended_at=None)


def check_no_change_is_unended(runs: QuerySet[Any] | None = None) -> None:
    """An approved one that an open run has yet to finish or to end, such as a sale. By default, of any run."""
    unended = _all("gate.StoredChangeSet").filter(approved=True, run__ended_at=None).exclude(phase="closed")
    if title := (unended if runs is None else unended.filter(run__in=runs)).values_list("title", flat=True).first():
        raise ConflictError(
            f"“{title}” is approved and has not ended. Let it end, or undo or cancel it, and try again."
        )


def is_used_beyond(store: Store, run_id: UUID) -> bool:
    """Whether another run or a schedule has ever been set on it."""
    other_runs = _all("runs.Run").filter(store=store).exclude(id=run_id)
    return other_runs.exists() or _all("schedules.Schedule").filter(store=store).exists()


@transaction.atomic
def delete_store(store: Store) -> None:
    """Its catalogue, runs, their artifacts, dismissals and schedules go with it. Threads and uploads stay."""
    # An import holds this lock until its run is on the store, and so is seen below.
    Store.objects.select_for_update(of=("self",)).filter(id=store.id).first()
    if title := open_runs(store).values_list("title", flat=True).first():
        raise ConflictError(f"“{title}” is still open on {store.name}. Let it end or cancel it, then delete the store.")
    if name := _all("files.Folder").filter(store=store).order_by("id").values_list("name", flat=True).first():
        raise ConflictError(f"{store.name} has the folder “{name}”. Delete it or move it into another, under Files.")
    # Only a run with no thread has a stream of its own. A thread's events must stay gapless.
    _all("runs.Event").filter(stream_id__in=_all("runs.Run").filter(store=store).values("id")).delete()
    made = _all("artifacts.ArtifactVersion").filter(artifact__store=store).exclude(file="")
    for path in made.values_list("file", flat=True):
        transaction.on_commit(partial(default_storage.delete, path), robust=True)
    store.delete()

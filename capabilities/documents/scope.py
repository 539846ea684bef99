"""The documents that a run may touch."""

from uuid import UUID

from django.db.models import Q, QuerySet

from artifacts.canvases.documents import latest_documents
from artifacts.models import ArtifactVersion
from atlas.errors import NotFoundError
from capabilities.contract import Context


def documents_of(ctx: Context) -> QuerySet[ArtifactVersion]:
    """A run with a store sees no other store's, and no run sees what another has only rehearsed."""
    documents = latest_documents(ctx.member).filter(Q(artifact__rehearsed=False) | Q(artifact__run_id=ctx.run_id))
    return documents.filter(Q(artifact__store=None) | Q(artifact__store=store)) if (store := ctx.store) else documents


def document_of(ctx: Context, document_id: UUID) -> ArtifactVersion:
    if (latest := documents_of(ctx).filter(artifact_id=document_id).first()) is None:
        raise NotFoundError(f"There is no document {document_id}, or it belongs to another store than this run's.")
    return latest

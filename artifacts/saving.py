"""Creates artifacts and their versions."""

import hashlib
from collections.abc import Sequence
from uuid import UUID

from django.conf import settings
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from pydantic import BaseModel

from artifacts.kinds import kind_of
from artifacts.kinds.file import FileData
from artifacts.models import Artifact, ArtifactVersion
from artifacts.references import Source
from atlas.api.limits import too_large
from atlas.errors import AtlasError
from atlas.workspaces.models import Member

MAX_TITLE = 255


def save_upload(*, member: Member, upload: File[bytes]) -> ArtifactVersion:
    """The bytes are stored first, so a row never points at nothing. The file's own name is never part of a path."""
    if not upload.size:
        raise AtlasError(f"{upload.name} is empty.")
    if upload.size > settings.MAX_UPLOAD_BYTES:
        raise too_large(str(upload.name), settings.MAX_UPLOAD_BYTES)
    sha256 = hashlib.sha256()
    for chunk in upload.chunks():
        sha256.update(chunk)
    data = FileData(filename=upload.name or "file", size=upload.size, sha256=sha256.hexdigest())
    artifact = Artifact(workspace_id=member.workspace_id, kind="file", created_by_id=member.user_id)
    path = default_storage.save(_next_path(artifact), upload)
    with transaction.atomic():
        return add_version(artifact, title=data.filename, data=data, file=path)


@transaction.atomic
def save_result(
    *,
    member: Member,
    run_id: UUID,
    store_id: UUID | None,
    name: str,
    title: str,
    data: BaseModel,
    sources: Sequence[Source],
    deliver: bool,
    content: bytes | None = None,
    rehearsed: bool = False,
) -> ArtifactVersion:
    """A name that the run has used before gets its next version. `content` is that of a file."""
    artifact, _ = Artifact.objects.select_for_update(of=("self",), no_key=True).get_or_create(
        workspace_id=member.workspace_id,
        run_id=run_id,
        name=name,
        defaults={"kind": kind_of(data).name, "created_by_id": member.user_id, "rehearsed": rehearsed},
    )
    artifact.store_id, artifact.delivered = store_id, deliver
    path = "" if content is None else default_storage.save(_next_path(artifact), ContentFile(content))
    return add_version(artifact, title=title, data=data, sources=sources, file=path)


def _next_path(artifact: Artifact) -> str:
    return f"{artifact.workspace_id}/{artifact.id}/{artifact.latest_version + 1}"


def add_version(
    artifact: Artifact, *, title: str, data: BaseModel, sources: Sequence[Source] = (), file: str = ""
) -> ArtifactVersion:
    artifact.latest_version += 1
    artifact.save()
    return ArtifactVersion.objects.create(
        workspace_id=artifact.workspace_id,
        artifact=artifact,
        number=artifact.latest_version,
        title=title[:MAX_TITLE],
        data=data.model_dump(mode="json"),
        sources=[source.model_dump(mode="json") for source in sources],
        file=file,
    )

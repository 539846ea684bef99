"""One version of a workflow, which a thread draws as a graph that opens the canvas."""

from io import BytesIO
from uuid import UUID

from pydantic import BaseModel

from artifacts.kinds import Download, Kind
from artifacts.models import ArtifactVersion
from artifacts.rendering.downloads import filename


class WorkflowData(BaseModel):
    workflow: UUID
    version: int
    explanation: str


def as_text(version: ArtifactVersion) -> Download:
    content = BytesIO(version.data["explanation"].encode())
    return Download(filename(version, "txt"), "text/plain; charset=utf-8", content)


KIND = Kind(name="workflow", data=WorkflowData, downloads={"txt": as_text})

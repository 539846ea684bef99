"""Routes for workflows."""

from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel, Field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from runs.models import WorkflowVersion
from runs.workflows.as_yaml import MAX_BYTES, from_yaml, to_yaml
from runs.workflows.document import WorkflowDocument
from runs.workflows.entries import input_schema
from runs.workflows.faults import WorkflowFault
from runs.workflows.palette import Palette, palette
from runs.workflows.saving import archive_workflow, checked, save_workflow
from runs.workflows.versions import access_workflow, document_of, latest_versions, numbered_version


class Workflow(WorkflowDocument):
    id: UUID
    version: int
    created_at: datetime


class WorkflowEdit(WorkflowDocument):
    id: UUID | None = Field(
        default_factory=lambda: None, description="For `validate/`: the workflow that it would be a version of."
    )
    version: int | None = Field(
        default_factory=lambda: None, description="For PUT: the one that was edited. If a later one exists, 409."
    )


class WorkflowFaults(BaseModel):
    faults: list[WorkflowFault]


class WorkflowSummarySerializer(serializers.Serializer[WorkflowVersion]):
    id = serializers.UUIDField(source="workflow_id")
    version = serializers.IntegerField(source="number")
    production = serializers.IntegerField(source="workflow.release.production", help_text="The version that starts.")
    name = serializers.CharField()
    description = serializers.CharField()
    author = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()


class WhichVersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=1, max_value=2**31 - 1, allow_null=True, default=None)


class _EditedSerializer(WhichVersionSerializer):
    id = serializers.UUIDField(allow_null=True, default=None)


class WorkflowFileSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="YAML or JSON.")


def shown(version: WorkflowVersion, status: int = 200) -> Response:
    about = {"id": version.workflow_id, "version": version.number, "created_at": version.created_at}
    return Response(about | document_of(version).model_dump(mode="json"), status)


def _edited(request: Request) -> tuple[Any, dict[str, Any]]:
    """The document, and what a reply adds to it, so that a reply can be sent back as it came."""
    about = read(_EditedSerializer, request.data)
    return {name: value for name, value in dict(request.data).items() if name not in (*about, "created_at")}, about


class WorkflowViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    serializer_class = WorkflowSummarySerializer

    def get_queryset(self) -> QuerySet[WorkflowVersion]:
        return latest_versions().select_related("author", "workflow__release")

    @extend_schema(request=WorkflowDocument, responses={201: Workflow})
    def create(self, request: Request) -> Response:
        return shown(save_workflow(_edited(request)[0], member=self.member), 201)

    @extend_schema(parameters=[WhichVersionSerializer], responses=Workflow)
    def retrieve(self, request: Request, id: UUID) -> Response:
        return shown(self._version(id))

    @extend_schema(request=WorkflowEdit, responses=Workflow)
    def update(self, request: Request, id: UUID) -> Response:
        """Saves the next version, as a draft."""
        access_workflow(id)
        document, about = _edited(request)
        return shown(save_workflow(document, member=self.member, workflow_id=id, base=about["version"]))

    def destroy(self, request: Request, id: UUID) -> Response:
        """Its open runs go on, and all its runs keep their graphs."""
        archive_workflow(id, by=self.member)
        return Response(status=204)

    @extend_schema(responses=WorkflowSummarySerializer(many=True))
    @action(detail=True)
    def versions(self, request: Request, id: UUID) -> Response:
        versions = access_workflow(id).workflow.versions.select_related("author", "workflow__release").defer("document")
        return self.get_paginated_response(self.get_serializer(self.paginate_queryset(versions), many=True).data)

    @extend_schema(request=WorkflowEdit, responses=WorkflowFaults)
    @action(detail=False, methods=["post"])
    def validate(self, request: Request) -> Response:
        """Every reason why it could not be saved. It saves nothing."""
        document, about = _edited(request)
        return Response(WorkflowFaults(faults=checked(document, self.member, about["id"])[1]).model_dump(mode="json"))

    @extend_schema(responses=Palette)
    @action(detail=False)
    def palette(self, request: Request) -> Response:
        """The types of node."""
        return Response(palette().model_dump(mode="json"))

    @extend_schema(request=WorkflowFileSerializer, responses={201: Workflow})
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_file(self, request: Request) -> Response:
        content = read(WorkflowFileSerializer, request.data)["file"].read(MAX_BYTES + 1)
        return shown(save_workflow(from_yaml(content), member=self.member), 201)

    @extend_schema(parameters=[WhichVersionSerializer], responses={(200, "application/yaml"): OpenApiTypes.BINARY})
    @action(detail=True)
    def export(self, request: Request, id: UUID) -> HttpResponse:
        version = self._version(id)
        disposition = content_disposition_header(True, f"{slugify(version.name) or 'workflow'}.yaml")
        return HttpResponse(
            to_yaml(document_of(version)), "application/yaml", headers={"Content-Disposition": disposition}
        )

    @extend_schema(parameters=[WhichVersionSerializer], responses=OpenApiTypes.OBJECT)
    @action(detail=True)
    def inputs(self, request: Request, id: UUID) -> Response:
        """The JSON Schema of a version's input."""
        return Response(input_schema(document_of(self._version(id))))

    def _version(self, id: UUID) -> WorkflowVersion:
        latest, number = access_workflow(id), read(WhichVersionSerializer, self.request.query_params)["version"]
        return numbered_version(id, number) if number else latest

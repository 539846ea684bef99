"""Routes for writing documents. They are read and downloaded as any artifact is."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from artifacts.api import ArtifactSerializer, ArtifactSummarySerializer
from artifacts.canvases import documents
from artifacts.kinds.document import MAX_CHARACTERS
from artifacts.models import ArtifactVersion
from artifacts.saving import MAX_TITLE
from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.workspaces.access import access_store


class TextSerializer(serializers.Serializer[Any]):
    title = serializers.CharField(max_length=MAX_TITLE)
    markdown = serializers.CharField(max_length=MAX_CHARACTERS, allow_blank=True, trim_whitespace=False)


class NewDocumentSerializer(TextSerializer):
    store = serializers.UUIDField(allow_null=True, default=None, help_text="Whose design system it has.")


class RevisionSerializer(TextSerializer):
    base = serializers.IntegerField(min_value=1, help_text="The version that it was written from.")


class DocumentSearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=200, allow_blank=True, default="", help_text="Part of a title.")


class DocumentViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    serializer_class = ArtifactSummarySerializer

    def get_queryset(self) -> QuerySet[ArtifactVersion]:
        wanted = read(DocumentSearchSerializer, self.request.query_params)["q"]
        real = documents.latest_documents(self.member).filter(artifact__rehearsed=False)
        return real.filter(title__icontains=wanted).defer("data")

    @extend_schema(parameters=[DocumentSearchSerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        """The last saved comes first."""
        return super().list(request, *args, **kwargs)

    @extend_schema(request=NewDocumentSerializer, responses={201: ArtifactSerializer})
    def create(self, request: Request) -> Response:
        body = read(NewDocumentSerializer, request.data)
        body["store"] = body["store"] and access_store(self.member, body["store"])
        return Response(ArtifactSerializer(documents.start_document(member=self.member, **body)).data, 201)

    @extend_schema(request=RevisionSerializer, responses={201: ArtifactSerializer})
    @action(detail=True, methods=["post"])
    def versions(self, request: Request, id: UUID) -> Response:
        """A 409 with the code `stale` if `base` is no longer the latest."""
        documents.access_document(self.member, id)
        saved = documents.revise_document(member=self.member, document_id=id, **read(RevisionSerializer, request.data))
        return Response(ArtifactSerializer(saved).data, 201)

    def destroy(self, request: Request, id: UUID) -> Response:
        """Erases every version."""
        documents.delete_document(member=self.member, document_id=id)
        return Response(status=204)

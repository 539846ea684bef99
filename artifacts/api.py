"""Routes for uploading files and reading artifacts."""

from typing import Any
from uuid import UUID

from django.db.models import F, QuerySet
from django.http import HttpResponseBase
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from artifacts import downloads
from artifacts.access import access_artifact, visible_artifacts
from artifacts.kinds import kinds
from artifacts.links import create_link
from artifacts.models import ArtifactVersion
from artifacts.references import Source
from artifacts.saving import save_upload
from atlas.api.fields import ModelField
from atlas.api.parsing import read
from atlas.api.views import WorkspaceView, WorkspaceViewSet

_any_kind = PolymorphicProxySerializer("ArtifactData", [kind.data for kind in kinds().values()], None)  # type: ignore[misc]


@extend_schema_field(_any_kind)
class DataField(serializers.JSONField):
    pass


class ArtifactSummarySerializer(serializers.Serializer[ArtifactVersion]):
    id = serializers.UUIDField(source="artifact_id")
    kind = serializers.ChoiceField(list(kinds()), source="artifact.kind")
    version = serializers.IntegerField(source="number")
    latest_version = serializers.IntegerField(source="artifact.latest_version")
    title = serializers.CharField()
    store = serializers.UUIDField(source="artifact.store_id", allow_null=True)
    run = serializers.UUIDField(source="artifact.run_id", allow_null=True)
    formats = serializers.SerializerMethodField()
    created_at = serializers.DateTimeField()

    def get_formats(self, version: ArtifactVersion) -> list[str]:
        return downloads.formats(version)


class ArtifactSerializer(ArtifactSummarySerializer):
    data = DataField()  # type: ignore[assignment]
    sources = serializers.ListField(child=ModelField(Source))


class VersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(min_value=1, max_value=2**31 - 1, required=False, help_text="Default: latest.")


class FormatSerializer(VersionSerializer):
    format = serializers.CharField(max_length=20, required=False, help_text="One of the artifact's `formats`.")


class LinkSerializer(serializers.Serializer[Any]):
    url = serializers.URLField()
    expires_at = serializers.DateTimeField()


class UploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(allow_empty_file=True)  # `save_upload` refuses it, by name.


class UploadView(WorkspaceView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=UploadSerializer, responses={201: ArtifactSerializer})
    def post(self, request: Request) -> Response:
        upload = read(UploadSerializer, request.data)["file"]
        return Response(ArtifactSerializer(save_upload(member=self.member, upload=upload)).data, 201)


class ArtifactViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    serializer_class = ArtifactSummarySerializer

    def get_queryset(self) -> QuerySet[ArtifactVersion]:
        delivered = visible_artifacts(self.member).filter(delivered=True, rehearsed=False)
        latest = ArtifactVersion.objects.filter(artifact__in=delivered, number=F("artifact__latest_version"))
        return latest.select_related("artifact").defer("data")

    @extend_schema(parameters=[VersionSerializer], responses=ArtifactSerializer)
    def retrieve(self, request: Request, id: UUID) -> Response:
        version = access_artifact(self.member, id, **read(VersionSerializer, request.query_params))
        return Response(ArtifactSerializer(version).data)

    @extend_schema(parameters=[FormatSerializer], responses={(200, "*/*"): OpenApiTypes.BINARY})
    @action(detail=True)
    def download(self, request: Request, id: UUID) -> HttpResponseBase:
        query = read(FormatSerializer, request.query_params)
        return downloads.download(access_artifact(self.member, id, query.get("version")), query.get("format"))

    @extend_schema(request=FormatSerializer, responses={201: LinkSerializer})
    @action(detail=True, methods=["post"])
    def link(self, request: Request, id: UUID) -> Response:
        """A link that needs no credentials and soon expires. Ask again to renew it."""
        fields = read(FormatSerializer, request.data)
        version = access_artifact(self.member, id, fields.get("version"))
        location, expiry = create_link(member=self.member, version=version, wanted=fields.get("format"))
        return Response({"url": request.build_absolute_uri(location), "expires_at": expiry}, 201)


router = SimpleRouter(use_regex_path=False)
router.register("artifacts", ArtifactViewSet, "artifact")
urlpatterns = [path("files/", UploadView.as_view()), *router.urls]

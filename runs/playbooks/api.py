"""Routes for when playbooks start."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.paging import page
from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from capabilities.registry.sources import Activation
from runs.playbooks.models import MAX_PHRASE, MAX_PHRASES
from runs.playbooks.saving import access_setting, change_setting, settings_of

_LEVELS = list(map(str, Activation))


class PlaybookSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="entry.id")
    kind = serializers.CharField(source="entry.kind", help_text="`playbook` if it is built in, or `workflow`.")
    name = serializers.CharField(source="entry.name")
    activation = serializers.ChoiceField(_LEVELS, source="entry.activation")
    phrases = serializers.ListField(child=serializers.CharField(), help_text="Examples of a request for it.")


class PlaybookChangeSerializer(serializers.Serializer[None]):
    activation = serializers.ChoiceField(_LEVELS, required=False)
    phrases = serializers.ListField(
        child=serializers.CharField(max_length=MAX_PHRASE), max_length=MAX_PHRASES, required=False
    )


class PlaybookViewSet(WorkspaceViewSet):
    @extend_schema(operation_id="playbooks_list", responses=PlaybookSerializer(many=True))
    def list(self, request: Request) -> Response:
        """The built-in playbooks and the workflows, by name."""
        return page(PlaybookSerializer(settings_of(self.member), many=True).data)

    @extend_schema(responses=PlaybookSerializer)
    def retrieve(self, request: Request, id: str) -> Response:
        return Response(PlaybookSerializer(access_setting(self.member, id)).data)

    @extend_schema(request=PlaybookChangeSerializer, responses=PlaybookSerializer)
    def partial_update(self, request: Request, id: str) -> Response:
        access_setting(self.member, id)
        change_setting(id, by=self.member, **read(PlaybookChangeSerializer, request.data))
        return self.retrieve(request, id)


urlpatterns = [
    path("playbooks/", PlaybookViewSet.as_view({"get": "list"})),
    path("playbooks/<str:id>/", PlaybookViewSet.as_view({"get": "retrieve", "patch": "partial_update"})),
]

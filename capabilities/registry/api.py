"""Routes for finding capabilities."""

from typing import Any, Literal

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.workspaces.access import access_store
from capabilities.contract import Risk
from capabilities.plans import Plan
from capabilities.registry.domains import can_be_a_step
from capabilities.registry.installed import installed
from capabilities.registry.search import MAX_REQUEST, Hit, discover, look_up
from capabilities.registry.states import State


class CapabilitySerializer(serializers.Serializer[Hit]):
    id = serializers.CharField(source="entry.id")
    kind = serializers.CharField(source="entry.kind", help_text="`native`, `playbook`, `workflow`, or a source's own.")
    version = serializers.IntegerField(source="entry.version")
    name = serializers.CharField(source="entry.name")
    description = serializers.CharField(source="entry.description")
    domain = serializers.CharField(source="entry.domain")
    risk = serializers.ChoiceField(list(map(str, Risk)), source="entry.risk")
    offered = serializers.BooleanField(source="entry.offered", help_text="Whether a message can start it.")
    state = serializers.ChoiceField(list(map(str, State)), help_text="For the caller.")
    reason = serializers.CharField(help_text="Why it is not active.")
    rules = serializers.SerializerMethodField()
    step = serializers.SerializerMethodField()

    def get_step(self, hit: Hit) -> bool:
        """Whether a workflow can have it as a step."""
        return can_be_a_step(hit.entry.id)

    def get_rules(self, hit: Hit) -> Literal["none", "switch", "approval"]:
        """What an owner's rule can do: nothing, switch it off, or also say when it needs an approval."""
        capability = installed().get(hit.entry.id)
        if capability is None or capability.risk == Risk.READ or isinstance(capability.call, Plan):
            return "none"
        return "approval" if capability.gated else "switch"


class CapabilityDetailSerializer(CapabilitySerializer):
    input_schema = serializers.DictField(read_only=True)
    output_schema = serializers.DictField(read_only=True)


class FoundSerializer(serializers.Serializer[Any]):
    results = CapabilitySerializer(many=True)
    next = serializers.URLField(allow_null=True)
    notice = serializers.CharField(allow_null=True, help_text="Why the search went by words alone, if it did.")
    domains = serializers.ListField(child=serializers.CharField(), help_text="The packs for `q`, the main one first.")


class SearchSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(max_length=5 * MAX_REQUEST, allow_blank=True, default="")
    store = serializers.UUIDField(required=False, help_text="Give each state as it is on this store.")
    offered = serializers.BooleanField(default=False, help_text="Only those that a message can start.")
    page_size = serializers.IntegerField(min_value=1, max_value=500, default=50)
    offset = serializers.IntegerField(min_value=0, max_value=1_000_000, default=0)


class CapabilityViewSet(WorkspaceViewSet):
    pagination_class = None

    @extend_schema(operation_id="capabilities_list", parameters=[SearchSerializer], responses=FoundSerializer)
    def search(self, request: Request) -> Response:
        query = read(SearchSerializer, request.query_params)
        size, offset = query["page_size"], query["offset"]
        store = access_store(self.member, query["store"]) if "store" in query else None
        found = discover(self.member, query["q"], store=store, limit=size + 1, offset=offset, offered=query["offered"])
        more = len(found.hits) > size
        shown = {
            "results": found.hits[:size],
            "next": replace_query_param(request.build_absolute_uri(), "offset", offset + size) if more else None,
            "notice": found.notice or None,
            "domains": [pack.label for pack in found.packs] if query["q"] and not offset else [],
        }
        return Response(FoundSerializer(shown).data)

    @extend_schema(responses=CapabilityDetailSerializer)
    def retrieve(self, request: Request, id: str) -> Response:
        hit = look_up(self.member, id)
        schemas = hit.schemas
        return Response(
            {**CapabilitySerializer(hit).data, "input_schema": schemas.input, "output_schema": schemas.output}
        )


urlpatterns = [
    path("capabilities/", CapabilityViewSet.as_view({"get": "search"})),
    path("capabilities/<str:id>/", CapabilityViewSet.as_view({"get": "retrieve"})),
]

"""A page of a stream's events, for threads and runs alike."""

from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from pydantic import RootModel
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from atlas.api.fields import ModelField
from atlas.api.paging import page
from atlas.api.parsing import read
from atlas.workspaces.models import Member
from runs.engine import journal
from runs.engine.cards import Card
from runs.threads.messages import MessageView
from runs.threads.withholding import Sight


class RunCard(RootModel[Card]):
    pass


class CursorSerializer(serializers.Serializer[Any]):
    after = serializers.IntegerField(min_value=0, max_value=2**62, default=0, help_text="The last `seq` seen.")
    page_size = serializers.IntegerField(min_value=1, max_value=2000, default=journal.PAGE_SIZE)


class EventSerializer(serializers.Serializer[Any]):
    seq = serializers.IntegerField(help_text="Counts from 1, without gaps.")
    type = serializers.CharField(
        help_text="`message.created`, `.erased`; `run.created`, `.progress`, `.STATE`, `.erased`."
    )
    run = serializers.UUIDField(allow_null=True)
    version = serializers.IntegerField()
    at = serializers.DateTimeField()
    message = ModelField(MessageView, required=False)
    card = ModelField(RunCard, required=False, help_text="The run's whole card after this event.")
    steps = serializers.DictField(child=serializers.CharField(), required=False, help_text="The first few changed.")
    command = serializers.DictField(child=serializers.CharField(), required=False, help_text="Who caused it.")


events_schema = extend_schema(parameters=[CursorSerializer], responses=EventSerializer(many=True))


def events_page(request: Request, stream_id: UUID, reader: Member) -> Response:
    cursor = read(CursorSerializer, request.query_params)
    events = journal.read(stream_id, after=cursor["after"], limit=cursor["page_size"] + 1)
    shown = list(map(Sight.of(reader).event, events[: cursor["page_size"]]))
    more = len(events) > len(shown)
    return page(shown, replace_query_param(request.build_absolute_uri(), "after", shown[-1]["seq"]) if more else None)

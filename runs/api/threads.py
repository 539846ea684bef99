"""Routes for threads and messages."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.fields import ModelField
from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.validation import validated
from runs.access import access_thread, visible_threads
from runs.api.events import events_page, events_schema
from runs.memory.erasing.messages import erase_message
from runs.models import Message, Thread
from runs.pins.contract import Pin
from runs.threads.messages import MAX_ATTACHMENTS, MessageView, view_of
from runs.threads.opening import Snapshot, create_thread, main_thread, snapshot
from runs.threads.sending import MAX_TEXT, send_message


class ThreadSerializer(serializers.ModelSerializer[Thread]):
    class Meta:
        model = Thread
        fields = ["id", "created_at"]


class BeforeSerializer(serializers.Serializer[Any]):
    before = serializers.IntegerField(min_value=1, max_value=2**62, required=False, help_text="A snapshot's `earlier`.")


class SendSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=MAX_TEXT, allow_blank=True, default="")
    attachments = serializers.ListField(child=serializers.UUIDField(), max_length=MAX_ATTACHMENTS, default=list)
    pins = serializers.ListField(child=ModelField(Pin), required=False)
    store = serializers.UUIDField(source="store_id", allow_null=True, required=False)
    choice = serializers.CharField(max_length=100, required=False, help_text="The id of a capability to start.")
    time_zone = serializers.CharField(
        max_length=64, required=False, help_text="The sender's IANA zone, for times in the text. Default: the server's."
    )

    def validate_pins(self, pins: list[Any]) -> list[Pin]:
        return [validated(Pin, pin, "A pin") for pin in pins]


class ThreadViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    serializer_class = ThreadSerializer

    def get_queryset(self) -> QuerySet[Thread]:
        return visible_threads(self.member)

    def is_rated(self, request: Request) -> bool:
        return super().is_rated(request) and self.action != "main"  # It is how a page opens.

    @extend_schema(request=None, responses={201: ThreadSerializer})
    def create(self, request: Request) -> Response:
        return Response(ThreadSerializer(create_thread(self.member)).data, 201)

    @extend_schema(request=None)
    @action(detail=False, methods=["post"])
    def main(self, request: Request) -> Response:
        """The person's one continuous thread, made on first use."""
        return Response(ThreadSerializer(main_thread(self.member)).data)

    @extend_schema(parameters=[BeforeSerializer], responses=Snapshot)
    def retrieve(self, request: Request, id: UUID) -> Response:
        """The latest messages and their runs' cards, as they stood at event `seq`."""
        taken = snapshot(access_thread(self.member, id), self.member, **read(BeforeSerializer, request.query_params))
        return Response(taken.model_dump(mode="json"))

    @extend_schema(request=SendSerializer, responses={202: MessageView})
    @action(detail=True, methods=["post"])
    def messages(self, request: Request, id: UUID) -> Response:
        thread = access_thread(self.member, id)
        message = send_message(member=self.member, thread=thread, **read(SendSerializer, request.data))
        return Response(view_of(message).model_dump(mode="json"), 202)

    @extend_schema(responses=MessageView)
    @action(detail=True, url_path="messages/<uuid:message_id>")
    def message(self, request: Request, id: UUID, message_id: UUID) -> Response:
        return Response(view_of(self._message(id, message_id)).model_dump(mode="json"))

    @extend_schema(responses={204: None})
    @message.mapping.delete
    def erase(self, request: Request, id: UUID, message_id: UUID) -> Response:
        """Erases it for good. Yours goes with its answers, its runs' content, and the facts that only it gave."""
        erase_message(self._message(id, message_id), by=self.member)
        return Response(status=204)

    def _message(self, thread_id: UUID, message_id: UUID) -> Message:
        return get_object_or_404(Message.objects.filter(thread=access_thread(self.member, thread_id)), id=message_id)

    @events_schema
    @action(detail=True)
    def events(self, request: Request, id: UUID) -> Response:
        return events_page(request, access_thread(self.member, id).id, self.member)

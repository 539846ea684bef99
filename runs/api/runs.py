"""Routes for starting, reading and commanding runs."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import OpenApiParameter, PolymorphicProxySerializer, extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.errors import AtlasError
from atlas.workspaces.access import access_store
from capabilities.registry.invoking import resolve
from runs.access import access_run, access_thread, visible_runs
from runs.api.events import events_page, events_schema
from runs.api.run_serializers import RunSerializer, RunSummarySerializer
from runs.commands import Command, CommandType, command_run, undo_run
from runs.engine.states import Queue, RunState
from runs.gate.api.budgets import dollars
from runs.models import Run
from runs.releases.models import Stage
from runs.rollouts.inputs import Rollout
from runs.rollouts.starting import start_rollout
from runs.starting import Origin, start_capability, start_workflow
from runs.takeover.taking import take_over
from runs.workflows.versions import chosen_version

FIELDS = OpenApiParameter("fields", description="Give only these fields of the run, comma-separated.")


class StartSerializer(serializers.Serializer[Any]):
    capability = serializers.CharField(max_length=100, required=False)
    workflow = serializers.UUIDField(required=False)
    input = serializers.DictField(default=dict)
    thread = serializers.UUIDField(allow_null=True, default=None)
    store = serializers.UUIDField(allow_null=True, default=None)
    stores = serializers.ListField(
        child=serializers.UUIDField(), required=False, help_text="In place of `store`: once on each of these."
    )
    budget = dollars(default=None, help_text="US dollars. Default: the workspace's limit for a run.")
    stage = serializers.ChoiceField(
        Stage.values, required=False, help_text="Default: production. `staging` only rehearses."
    )


class CommandSerializer(serializers.Serializer[Any]):
    type = serializers.ChoiceField(list(CommandType))
    step = serializers.CharField(max_length=500, allow_null=True, required=False, help_text="Default: the whole run.")
    name = serializers.CharField(max_length=100, required=False, help_text="For `signal`.")
    input = serializers.DictField(required=False, help_text="For `answer`, `correct` and `signal`.")
    stage = serializers.ChoiceField(Stage.values, required=False, help_text="For `upgrade`: whose version to take.")


class UndoSerializer(serializers.Serializer[Any]):
    run = serializers.UUIDField(help_text="The run that undoes it.")


COMMANDED = PolymorphicProxySerializer("Commanded", [RunSerializer, UndoSerializer], resource_type_field_name=None)


class RunFilterSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(required=False)
    state = serializers.ChoiceField(list(map(str, RunState)), required=False)
    store = serializers.UUIDField(required=False)
    thread = serializers.UUIDField(source="stream_id", required=False)
    workflow = serializers.UUIDField(source="workflow_id", required=False)
    missions = serializers.BooleanField(default=False, help_text="Leave out chat replies.")
    top_level = serializers.BooleanField(default=False, help_text="Leave out the runs that a mission started.")
    mine = serializers.BooleanField(default=False, help_text="Only those that have your rights.")


def _stage_of(body: dict[str, Any]) -> Stage:
    stage = Stage(body.get("stage", Stage.PRODUCTION))
    if stage == Stage.DRAFT and "capability" in body:
        raise AtlasError("Only a workflow has a draft to run.")
    if stage == Stage.STAGING and body["thread"]:
        raise AtlasError("A staging run says nothing in a thread. Leave `thread` out.")
    if stage != Stage.PRODUCTION and "stores" in body:
        raise AtlasError("Only what is in production runs on several stores. Try it on one `store`, and promote it.")
    return stage


class RunViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    serializer_class = RunSummarySerializer

    def get_queryset(self) -> QuerySet[Run]:
        filters = read(RunFilterSerializer, self.request.query_params)
        if filters.pop("missions"):
            filters["queue"] = Queue.MISSIONS
        if filters.pop("top_level"):
            filters["parent_id"] = None
        if filters.pop("mine"):
            filters["actor"] = self.member.user_id
        return visible_runs(self.member).filter(**filters).defer("input", "result")

    @extend_schema(parameters=[RunFilterSerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request, *args, **kwargs)

    @extend_schema(parameters=[FIELDS], request=StartSerializer, responses={202: RunSerializer})
    def create(self, request: Request) -> Response:
        body, shown = read(StartSerializer, request.data), self._serializer()
        if ("capability" in body) == ("workflow" in body):
            raise AtlasError("Give either `capability` or `workflow`.")
        stage = _stage_of(body)
        origin = Origin(
            member=self.member,
            store=body["store"] and access_store(self.member, body["store"]),
            thread=body["thread"] and access_thread(self.member, body["thread"]),
            budget=body["budget"],
            staging=stage == Stage.STAGING,
        )
        if "stores" in body:
            run_id = start_rollout({name: body[name] for name in Rollout.model_fields if name in body}, origin)
        elif "capability" in body:
            run_id = start_capability(*resolve(self.member, body["capability"], body["input"]), origin)
        else:
            run_id = start_workflow(chosen_version(body["workflow"], stage, self.member), body["input"], origin)
        return Response(shown.to_representation(Run.objects.get(id=run_id)), 202)

    @extend_schema(parameters=[FIELDS], responses=RunSerializer)
    def retrieve(self, request: Request, id: UUID) -> Response:
        return Response(self._serializer().to_representation(access_run(self.member, id)))

    @extend_schema(parameters=[FIELDS], request=CommandSerializer, responses={202: COMMANDED})
    @action(detail=True, methods=["post"])
    def commands(self, request: Request, id: UUID) -> Response:
        run, shown = access_run(self.member, id), self._serializer()
        command = Command(**read(CommandSerializer, request.data))
        if command.type == CommandType.UNDO:
            return Response({"run": undo_run(run, command.step, by=self.member)}, 202)
        if command.type != CommandType.TAKE_OVER:
            command_run(run, command, by=self.member)
        elif command.step:
            raise AtlasError("A run is taken over as a whole. Leave `step` out.")
        else:
            take_over(run, by=self.member)
        return Response(shown.to_representation(Run.objects.get(id=id)), 202)

    @events_schema
    @action(detail=True)
    def events(self, request: Request, id: UUID) -> Response:
        """The run's stream: its thread's, if it has one."""
        run = access_run(self.member, id)
        stream_id = run.id if run.stream_id == run.id else access_thread(self.member, run.stream_id).id
        return events_page(request, stream_id, self.member)

    def is_rated(self, request: Request) -> bool:
        """Whatever floods a workspace, a person can still stop its work."""
        given = request.data if self.action == "commands" else None
        stops = isinstance(given, dict) and given.get("type") in (CommandType.PAUSE, CommandType.CANCEL)
        return super().is_rated(request) and not stops

    def _serializer(self) -> RunSerializer:
        """Call it before a write, since it refuses an unknown field."""
        return RunSerializer(only=self.request.query_params.get("fields", "").replace(",", " ").split())

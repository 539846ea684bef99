"""Routes for the stages of workflows, rules and specialists."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from pydantic import BaseModel, create_model
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.routers import SimpleRouter

from atlas.api.fields import ModelField
from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.validation import validated
from atlas.workspaces.access import access_store
from runs.agent.api import SpecialistSerializer
from runs.agent.team import check_room_for
from runs.gate.api.rules import RuleSerializer
from runs.gate.models import Rule
from runs.gate.rules import check_rule, settings_of
from runs.releases import drafting, moving
from runs.releases.contracts import RuleTest, SpecialistTest, Tests, WorkflowTest
from runs.releases.kinds import kind_of
from runs.releases.kinds.kind import Settings
from runs.releases.models import Release, ReleaseKind
from runs.releases.showing import TrialView, view_of

_TESTS = {
    ReleaseKind.RULE: create_model("RuleTests", tests=(Tests[RuleTest], ...)),
    ReleaseKind.SPECIALIST: create_model("SpecialistTests", tests=(Tests[SpecialistTest], ...)),
}


class TestSchemas(BaseModel):
    workflow: dict[str, Any]
    rule: dict[str, Any]
    specialist: dict[str, Any]


class ReleaseSummarySerializer(serializers.ModelSerializer[Release]):
    previous = serializers.IntegerField(allow_null=True, help_text="Where a rollback goes.")

    class Meta:
        model = Release
        fields = ["id", "kind", "name", "key", "store", "draft", "staging", "production", "previous"]
        read_only_fields = fields


class SettingsVersionSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(source="number")
    settings = serializers.DictField(allow_null=True, help_text="Null: this version removes it.")
    tests = serializers.ListField(child=serializers.DictField())


class ReleaseSerializer(ReleaseSummarySerializer):
    tests = serializers.SerializerMethodField(help_text="How many the draft has.")
    trial = serializers.SerializerMethodField(help_text="The latest round of tests.")
    versions = serializers.SerializerMethodField(help_text="Of a rule or a specialist: those that are named above.")

    class Meta(ReleaseSummarySerializer.Meta):
        fields = [*ReleaseSummarySerializer.Meta.fields, "tests", "trial", "versions"]

    def get_tests(self, release: Release) -> int:
        return len(kind_of(release).tests(release.draft))

    @extend_schema_field(ModelField(TrialView, allow_null=True))
    def get_trial(self, release: Release) -> Any:
        trial = release.trials.order_by("-id").first()
        return view_of(trial, self.context["member"]).model_dump(mode="json") if trial else None

    @extend_schema_field(SettingsVersionSerializer(many=True))
    def get_versions(self, release: Release) -> Any:
        named = filter(None, [release.draft, release.staging, release.production, release.previous])
        return SettingsVersionSerializer(release.versions.filter(number__in=list(named)).order_by("id"), many=True).data


class ReleaseFilterSerializer(serializers.Serializer[Any]):
    kind = serializers.ChoiceField(ReleaseKind.values, required=False)


class MoveSerializer(serializers.Serializer[Any]):
    version = serializers.IntegerField(
        min_value=1,
        max_value=2**31 - 1,
        required=False,
        help_text="Default: the draft. For a rollback, the one to leave: if another is in production, 409.",
    )


class _DraftSerializer(serializers.Serializer[Any]):
    tests = serializers.ListField(child=serializers.DictField(), required=False, help_text="Default: as they were.")
    removed = serializers.BooleanField(default=False, help_text="The draft is to do without it.")


class RuleDraftSerializer(_DraftSerializer):
    settings = RuleSerializer()


class SpecialistDraftSerializer(_DraftSerializer):
    settings = SpecialistSerializer()


def _move(status: int = 200) -> Callable[[Any], Any]:
    described = extend_schema(request=MoveSerializer, responses={status: ReleaseSerializer})
    return lambda view: described(action(detail=True, methods=["post"])(transaction.atomic(view)))


class ReleaseViewSet(WorkspaceViewSet):
    serializer_class = ReleaseSummarySerializer

    def get_queryset(self) -> QuerySet[Release]:
        return moving.visible_releases(self.member).filter(**read(ReleaseFilterSerializer, self.request.query_params))

    @extend_schema(parameters=[ReleaseFilterSerializer])
    def list(self, request: Request) -> Response:
        found = self.paginate_queryset(self.get_queryset())
        return self.get_paginated_response(self.get_serializer(found, many=True).data)

    @extend_schema(responses=ReleaseSerializer)
    def retrieve(self, request: Request, id: UUID) -> Response:
        return self._shown(moving.access_release(self.member, id))

    @extend_schema(request=RuleDraftSerializer, responses={201: ReleaseSerializer})
    @action(detail=False, methods=["post"])
    @transaction.atomic
    def rules(self, request: Request) -> Response:
        """Saves a draft of the rule for this capability and store."""
        body = read(RuleDraftSerializer, request.data)
        if (rule := Rule(**body["settings"])).store_id:
            access_store(self.member, rule.store_id)
        release = drafting.release_of_rule(rule, self.member)
        check_rule(rule)
        return self._drafted(release, settings_of(rule), body)

    @extend_schema(request=SpecialistDraftSerializer, responses={201: ReleaseSerializer})
    @action(detail=False, methods=["post"])
    @transaction.atomic
    def team(self, request: Request) -> Response:
        """Saves a draft of the specialist that has this name."""
        body = read(SpecialistDraftSerializer, request.data)
        release = drafting.release_of_specialist(body["settings"]["name"], self.member)
        check_room_for(release.name)
        return self._drafted(release, dict(body["settings"]), body)

    @extend_schema(responses=TestSchemas)
    @action(detail=False, url_path="test-schemas")
    def test_schemas(self, request: Request) -> Response:
        """The JSON Schema of a contract test, for each kind."""
        tests: dict[str, type[BaseModel]] = {"workflow": WorkflowTest, "rule": RuleTest, "specialist": SpecialistTest}
        return Response({kind: test.model_json_schema() for kind, test in tests.items()})

    @_move()
    def stage(self, request: Request, id: UUID) -> Response:
        """Staging runs use this version from now on."""
        release = self._locked(id)
        moving.stage(release, self._version(release.draft), by=self.member)
        return self._shown(release)

    @_move(202)
    def test(self, request: Request, id: UUID) -> Response:
        """Runs the version's contract tests, and moves nothing."""
        release = self._locked(id)
        moving.start_trial(release, self._version(release.draft), by=self.member)
        return self._shown(release, 202)

    @_move(202)
    def promote(self, request: Request, id: UUID) -> Response:
        """Puts the version in production, once its contract tests have passed."""
        release = self._locked(id)
        moving.promote(release, self._version(release.draft), by=self.member)
        return self._shown(release, 202)

    @_move()
    def rollback(self, request: Request, id: UUID) -> Response:
        """Puts back the version that was in production before."""
        release = self._locked(id)
        moving.roll_back(release, self._version(release.production), by=self.member)
        return self._shown(release)

    @extend_schema(request=None, responses=ReleaseSerializer)
    @action(detail=True, methods=["post"])
    @transaction.atomic
    def discard(self, request: Request, id: UUID) -> Response:
        """Gives up the draft of a rule or a specialist, also in staging."""
        moving.discard(release := self._locked(id))
        return self._shown(release)

    def _locked(self, id: UUID) -> Release:
        return moving.access_release(self.member, id, to_move=True)

    def _version(self, default: int) -> int:
        return int(read(MoveSerializer, self.request.data).get("version", default))

    def _drafted(self, release: Release, settings: Settings, body: dict[str, Any]) -> Response:
        tests = None
        if "tests" in body:
            checked = validated(_TESTS[ReleaseKind(release.kind)], {"tests": body["tests"]}, "The list of tests")
            tests = checked.model_dump(mode="json", exclude_defaults=True)["tests"]
        drafting.save_draft(release, None if body["removed"] else settings, tests, by=self.member)
        return self._shown(release, 201)

    def _shown(self, release: Release, status: int = 200) -> Response:
        return Response(ReleaseSerializer(release, context={"member": self.member}).data, status)


router = SimpleRouter(use_regex_path=False)
router.register("releases", ReleaseViewSet, "release")
urlpatterns = router.urls

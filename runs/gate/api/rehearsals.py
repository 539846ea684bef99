"""Routes for the change sets of a staging run."""

from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.fields import ModelField
from atlas.api.paging import ByOffset
from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.errors import NotFoundError
from runs.access import access_run, visible_runs
from runs.children.family import with_descendants
from runs.gate.api.rows import RowSerializer, SearchSerializer, searched
from runs.gate.models import StoredChangeSet
from runs.gate.staging import REJECTED, rehearsed_sets
from runs.gate.summaries import Summary


class RehearsalSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    run = serializers.UUIDField(source="run_id")
    step = serializers.CharField()
    capability = serializers.CharField()
    title = serializers.CharField()
    summary = ModelField(Summary)
    decision = serializers.ChoiceField(
        ["ask", "auto", "none", REJECTED], source="terms.decision", help_text="What the staged rules make of it."
    )
    approver_role = serializers.CharField(source="terms.approver_role", allow_null=True)
    second_person = serializers.BooleanField(source="terms.second_person")
    reason = serializers.CharField(source="terms.reason", help_text="Why a person would be asked in spite of a rule.")


class RehearsalViewSet(WorkspaceViewSet):
    pagination_class = ByOffset

    @extend_schema(responses=RehearsalSerializer(many=True))
    def list(self, request: Request, id: UUID) -> Response:
        """What a staging run and its descendants would have changed, oldest first."""
        page = self.paginate_queryset(self._sets(id))
        return self.get_paginated_response(RehearsalSerializer(page, many=True).data)

    @extend_schema(parameters=[SearchSerializer], responses=RowSerializer(many=True))
    def rows(self, request: Request, id: UUID, change_set: UUID) -> Response:
        if (found := self._sets(id).filter(id=change_set).first()) is None:
            raise NotFoundError(f"This run has no change set {change_set}.")
        rows = searched(found.receipts.order_by("number"), **read(SearchSerializer, request.query_params))
        return self.get_paginated_response(RowSerializer(self.paginate_queryset(rows), many=True).data)

    def _sets(self, id: UUID) -> QuerySet[StoredChangeSet]:
        family = visible_runs(self.member).filter(id__in=with_descendants(access_run(self.member, id).id))
        return rehearsed_sets(list(family.values_list("id", flat=True)))

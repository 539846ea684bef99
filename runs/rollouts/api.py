"""The route for a rollout's overview."""

from uuid import UUID

from django.urls import path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.views import WorkspaceView
from runs.access import access_run
from runs.rollouts.inputs import ROLLOUT
from runs.rollouts.overview import StoreRow, overview


class StoreRows(BaseModel):
    results: list[StoreRow]
    next: None = None


class OverviewView(WorkspaceView):
    @extend_schema(responses=StoreRows)
    def get(self, request: Request, id: UUID) -> Response:
        """Each of your stores in a run on several, with its state, changes, approvals and undo. Empty for any other."""
        run = access_run(self.member, id)
        rows = overview(run, self.member) if run.capability == ROLLOUT else []
        return Response(StoreRows(results=rows).model_dump(mode="json"))


urlpatterns = [path("runs/<uuid:id>/stores/", OverviewView.as_view())]

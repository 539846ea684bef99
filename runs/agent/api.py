"""Routes for the team, and for who is doing what in a mission."""

from decimal import Decimal
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Sum
from django.db.models.functions import Coalesce
from django.urls import path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.paging import page
from atlas.api.parsing import read
from atlas.api.views import WorkspaceViewSet
from atlas.errors import NotFoundError
from runs.access import access_run, visible_runs
from runs.agent import standing
from runs.agent.inputs import Goal
from runs.agent.models import Agent, Line, Specialist
from runs.agent.team import built_in, find_specialist, team
from runs.children.family import with_descendants
from runs.engine.cards import Card
from runs.gate.models import Charge
from runs.models import Run
from runs.releases.drafting import change_now, release_of_specialist


class SpecialistSerializer(serializers.ModelSerializer[Specialist]):
    built_in = serializers.SerializerMethodField()
    edited = serializers.SerializerMethodField(help_text="Deleting it brings back the built-in one, if there is one.")

    class Meta:
        model = Specialist
        fields = ["name", "field", "instructions", "capabilities", "built_in", "edited"]

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {"capabilities": [], "instructions": ""} | attrs

    def get_built_in(self, specialist: Specialist) -> bool:
        return any(each["name"].lower() == specialist.name.lower() for each in built_in())

    def get_edited(self, specialist: Specialist) -> bool:
        return specialist.pk is not None


class TeamViewSet(WorkspaceViewSet):
    serializer_class = SpecialistSerializer

    def list(self, request: Request) -> Response:
        return page(SpecialistSerializer(team(), many=True).data)

    @transaction.atomic
    def create(self, request: Request) -> Response:
        """Adds a specialist, or replaces the one that has this name, in production."""
        fields = read(SpecialistSerializer, request.data)
        change_now(release_of_specialist(fields["name"], self.member), fields, by=self.member)
        return Response(SpecialistSerializer(find_specialist(fields["name"])).data, 201)

    @transaction.atomic
    def destroy(self, request: Request, name: str) -> Response:
        if (found := Specialist.objects.filter(name__iexact=name.replace("\0", "")).first()) is None:
            raise NotFoundError(f"This workspace has no specialist “{name}” of its own.")
        change_now(release_of_specialist(found.name, self.member), None, by=self.member)
        return Response(status=204)


class CrewRun(BaseModel):
    """One run of a mission."""

    card: Card
    specialist: str | None  # Blank for Atlas itself, and null for a run that is no agent's.
    goals: list[Goal]
    sources: list[str]  # The capabilities whose results it has read.
    artifacts: list[UUID]
    models: list[str]
    turns: int
    cost: Decimal  # US dollars, its children apart.


class Crew(BaseModel):
    runs: list[CrewRun]  # The run, then its descendants, parents first.
    cost: Decimal


class CrewViewSet(WorkspaceViewSet):
    @extend_schema(responses=Crew)
    def retrieve(self, request: Request, id: UUID) -> Response:
        """Who is doing what, from which sources, at what cost."""
        family = visible_runs(self.member).filter(id__in=with_descendants(access_run(self.member, id).id))
        runs = [_described(run) for run in family.order_by("id")]
        return Response(Crew(runs=runs, cost=sum((run.cost for run in runs), Decimal(0))).model_dump(mode="json"))


def _described(run: Run) -> CrewRun:
    agent, lines = Agent.objects.filter(run=run).first(), Line.objects.filter(run=run).order_by("number")
    models: list[Any] = list(lines.filter(usage__isnull=False).values_list("usage__model", flat=True))
    cost = Charge.objects.filter(run=run).aggregate(cost=Sum(Coalesce("spent", "reserved")))["cost"]
    return CrewRun(
        card=run.card,
        specialist=agent.specialist if agent else run.input.get("specialist") if "goal" in run.input else None,
        goals=agent.goals if agent else [],
        sources=list(dict.fromkeys(lines.filter(proof=True).values_list("utterance__tool", flat=True))),
        artifacts=[each.artifact_id for each in standing.delivered([run.id])],
        models=list(dict.fromkeys(models)),
        turns=len(models),
        cost=cost or 0,
    )


urlpatterns = [
    path("team/", TeamViewSet.as_view({"get": "list", "post": "create"})),
    path("team/<str:name>/", TeamViewSet.as_view({"delete": "destroy"})),
    path("runs/<uuid:id>/crew/", CrewViewSet.as_view({"get": "retrieve"})),
]

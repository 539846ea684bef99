"""Routes for the templates of workflows."""

from typing import Any

from django.urls import path
from drf_spectacular.utils import extend_schema
from pydantic import BaseModel
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from atlas.api.parsing import read
from atlas.api.views import WorkspaceView
from runs.api.workflows import Workflow, shown
from runs.gallery.templates import templates, use_template


class WorkflowTemplate(BaseModel):
    id: str
    name: str
    description: str
    steps: list[str]  # Their titles.
    tests: list[str]  # The names of its contract tests.


class WorkflowTemplates(BaseModel):
    results: list[WorkflowTemplate]
    next: None = None


class UseTemplateSerializer(serializers.Serializer[Any]):
    template = serializers.CharField(max_length=100, help_text="Its id.")


def _described(id: str, document: dict[str, Any]) -> WorkflowTemplate:
    return WorkflowTemplate(
        id=id,
        name=document["name"],
        description=document["description"],
        steps=[step["title"] for step in document["steps"]],
        tests=[test["name"] for test in document["tests"]],
    )


class TemplatesView(WorkspaceView):
    @extend_schema(responses=WorkflowTemplates, operation_id="workflows_templates_list")
    def get(self, request: Request) -> Response:
        """The workflows that come with Atlas. None needs a model."""
        return Response(WorkflowTemplates(results=[_described(*each) for each in templates().items()]).model_dump())

    @extend_schema(request=UseTemplateSerializer, responses={201: Workflow})
    def post(self, request: Request) -> Response:
        """Saves a copy of one as a new workflow, with its contract tests."""
        return shown(use_template(read(UseTemplateSerializer, request.data)["template"], by=self.member), 201)


urlpatterns = [path("workflows/templates/", TemplatesView.as_view())]

"""Every route. Higher packages are reached by dotted name."""

from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView
from drf_spectacular.views import SpectacularJSONAPIView

from atlas.workspaces.api.sign_in import follow_sign_in_link

admin.autodiscover()

api: list[URLPattern | URLResolver] = [
    path("schema/", SpectacularJSONAPIView.as_view(authentication_classes=[])),
    path("", include("atlas.workspaces.api.urls")),
    path("", include("artifacts.api")),
    path("", include("artifacts.canvases.api.urls")),
    path("", include("capabilities.registry.api")),
    path("", include("capabilities.catalog.audit.api")),
    path("", include("capabilities.catalog.file_store.api")),
    path("", include("capabilities.connections.api")),
    path("", include("capabilities.llm.api")),
    path("", include("runs.api.urls")),
    path("", include("runs.agent.api")),
    path("", include("runs.files.api")),
    path("", include("runs.gallery.api")),
    path("", include("runs.gate.api.urls")),
    path("", include("runs.memory.api.urls")),
    path("", include("runs.playbooks.api")),
    path("", include("runs.releases.api")),
    path("", include("runs.rollouts.api")),
    path("", include("runs.schedules.api")),
    path("", include("runs.skills.api")),
    path("", include("runs.triggers.api")),
]

urlpatterns = [
    path("api/v1/", include(api)),
    path("admin/", admin.site.urls),
    path("admin", RedirectView.as_view(url="/admin/")),
    path("sign-in/<str:token>", follow_sign_in_link),
    path("files/", include("artifacts.links")),
    path("webhooks/shopify", include("capabilities.shopify.webhooks")),
    path("webhooks/triggers/", include("runs.triggers.webhooks")),
    path("healthz", include("runs.api.health")),
    path("", include("atlas.web.views")),
]

handler400 = "atlas.api.problems.bad_request"
handler404 = "atlas.api.problems.not_found"
handler500 = "atlas.api.problems.server_error"

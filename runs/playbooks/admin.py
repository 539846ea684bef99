"""The admin page for when playbooks start."""

from django.contrib import admin

from atlas.admin import ReadOnlyAdmin
from runs.playbooks.models import Playbook


@admin.register(Playbook)
class PlaybookAdmin(ReadOnlyAdmin):
    list_display = ["entry", "activation", "phrases", "workspace", "updated_at"]
    list_filter = ["activation"]
    list_select_related = ["workspace"]
    search_fields = ["entry", "workspace__name"]
    readonly_fields = ["updated_at"]
    ordering = ["-id"]

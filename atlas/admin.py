"""What the operators' admin pages share."""

import json
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from unfold.admin import ModelAdmin

from atlas.errors import ForbiddenError
from atlas.workspaces.models import Member
from atlas.workspaces.tenancy import across_workspaces

View = Callable[[HttpRequest], HttpResponse]


def operators_see_every_workspace(get_response: View) -> View:
    """Middleware: the admin, which only staff can enter, is not confined to a workspace."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if not request.path.startswith("/admin/"):
            return get_response(request)
        with across_workspaces():
            return get_response(request)

    return middleware


class ReadOnly:
    """For rows that only Atlas's own services may write."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyAdmin(ReadOnly, ModelAdmin):  # type: ignore[misc]
    show_full_result_count = False


def as_json(value: object) -> str:
    text = json.dumps(value, indent=2, ensure_ascii=False)
    return format_html('<pre style="white-space: pre-wrap; overflow-wrap: anywhere">{}</pre>', text)


def link_to_list(page: str, query: str, label: str) -> str:
    """`page` is an app and a model, as in `runs_step`."""
    return format_html(
        '<a class="text-primary-600" href="{}?{}">{}</a>', reverse(f"admin:{page}_changelist"), query, label
    )


def member_behind(request: Any) -> Member:
    """Call it within a workspace, for what an operator may do only as one of its members."""
    if (member := Member.objects.filter(user=request.user).first()) is None:
        raise ForbiddenError("You are not a member of its workspace.")
    return member

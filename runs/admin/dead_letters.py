"""The admin page for dead letters, and their controlled retry."""

from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from runs.admin.doubts import doubtful_among
from runs.admin.runs import StepAdmin, operate
from runs.commands import CommandType
from runs.models import DeadLetter

MAX_AT_ONCE = 100


@admin.register(DeadLetter)
class DeadLetterAdmin(StepAdmin):
    list_display = ["key", "run", "workspace", "capability", "failure", "attempts", "error", "moved_at"]
    list_filter = ["failure", "queue"]
    list_select_related = ["run", "workspace"]
    actions = ["retry"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[DeadLetter]:
        return DeadLetter.objects.filter(DeadLetter.WHERE).exclude(run__state="cancelled").order_by("-moved_at")

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("runs.change_run")

    @admin.action(description="Retry the selected steps", permissions=["operate"])
    def retry(self, request: Any, selected: QuerySet[DeadLetter]) -> HttpResponse | None:
        letters = list(selected[: MAX_AT_ONCE + 1])
        if len(letters) > MAX_AT_ONCE:
            self.message_user(request, f"Retry at most {MAX_AT_ONCE} steps at a time.", messages.ERROR)
        elif "confirmed" in request.POST:
            self._retry(request, letters)
        else:
            shown = {"title": "Retry these steps?", "letters": letters, "doubtful": doubtful_among(letters)}
            page = "admin/runs/retry_dead_letters.html"
            return TemplateResponse(request, page, self.admin_site.each_context(request) | shown)
        return None

    def _retry(self, request: Any, letters: list[DeadLetter]) -> None:
        left = [] if "checked" in request.POST else doubtful_among(letters)
        chosen = [(letter.run, letter.key) for letter in letters if letter not in left]
        operate(self, request, CommandType.RETRY, chosen)
        if left:
            self.message_user(request, f"{len(left)} that may have taken effect were left here.", messages.WARNING)

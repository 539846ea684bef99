"""Admin pages for approvals, receipts, rules and budgets. Being an operator gives no right to decide."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from atlas.admin import ReadOnlyAdmin, member_behind
from atlas.errors import AtlasError
from atlas.workspaces.tenancy import within
from runs.gate.deciding import access_approval, decide, with_shown_state
from runs.gate.models import Approval, ApprovalState, Budget, Charge, Receipt, Rule
from runs.gate.summaries import Summary

LINK = '<a class="text-primary-600" href="{}">{}</a>'
# These lie in the page's own form, which has the CSRF token, and send it to the list's actions.
BUTTONS = """<input type="hidden" name="_selected_action" value="{id}">
<button formaction="{url}" name="action" value="approve"
  class="bg-primary-600 cursor-pointer font-medium px-3 py-2 rounded-default text-white">Approve</button>
<button formaction="{url}" name="action" value="reject" class="cursor-pointer font-medium px-3 py-2">Reject</button>"""


def _decide(request: Any, approval: Approval, *, approve: bool, untick: Collection[int] = ()) -> None:
    try:
        with within(approval.workspace_id):
            member = member_behind(request)
            decide(access_approval(member, approval.id), by=member, approve=approve, untick=untick)
    except AtlasError as error:
        messages.error(request, f"“{approval}”: {error}")
    else:
        messages.success(request, f"“{approval}” is {'approved' if approve else 'rejected'}.{_left_out(len(untick))}")


def _left_out(rows: int) -> str:
    return f" Rows left out: {rows:,}." if rows else ""


def _cautions(summary: Summary) -> list[str]:
    lines = [
        f"Sent to {', '.join(summary.recipients)}." if summary.recipients else "",
        summary.publication,
        summary.permissions,
        f"{summary.irreversible:,} cannot be undone." if summary.irreversible else "",
        *(f"Flagged: {flag} ({count:,})." for flag, count in summary.flags.items()),
    ]
    return [line for line in lines if line]


def _summary(approval: Approval) -> Summary:
    return Summary.model_validate(approval.change_set.summary)


def _lines(lines: list[str]) -> str:
    return format_html_join("", "<p>{}</p>", zip(lines)) or "-"


class ShownState(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return ApprovalState.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(shown=self.value()) if self.value() else queryset


@admin.register(Approval)
class ApprovalAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "workspace", "store", "standing", "diff", "at_stake", "cautions", "requested_by"]
    list_filter = [ShownState]
    list_select_related = ["change_set__store", "workspace", "requested_by"]
    search_fields = ["change_set__title", "workspace__name"]
    fieldsets = [
        (None, {"fields": ["store", "diff", "at_stake", "cautions", "notes", "standing", "expires_at", "decision"]}),
        ("Record", {"fields": ["workspace", "run", "requested_by", "created_at", "decided_at", "reason", "digest"]}),
    ]
    ordering = ["-id"]
    actions = ["approve", "reject"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Approval]:
        return with_shown_state(super().get_queryset(request).defer("change_set__left_alone"))

    @admin.display(description="State")
    def standing(self, approval: Any) -> str:
        return str(ApprovalState(approval.shown).label)

    def store(self, approval: Approval) -> str:
        return str(approval.change_set.store or "-")

    def run(self, approval: Approval) -> str:
        run = approval.change_set.run
        return format_html(LINK, reverse("admin:runs_run_change", args=[run.id]), run)

    def diff(self, approval: Approval) -> str:
        page = f"{reverse('admin:gate_receipt_changelist')}?change_set={approval.change_set_id}&ending=0"
        rows = _summary(approval).rows
        return format_html(LINK, page, "1 row" if rows == 1 else f"{rows:,} rows")

    def at_stake(self, approval: Approval) -> str:
        money = _summary(approval).money
        return f"{money.amount:,} {money.currency} {money.meaning}" if money else "-"

    def cautions(self, approval: Approval) -> str:
        return _lines(_cautions(_summary(approval)))

    def notes(self, approval: Approval) -> str:
        summary = _summary(approval)
        return _lines([*summary.notes, *([f"{summary.left_alone:,} left alone."] if summary.left_alone else [])])

    def decision(self, approval: Any) -> str:
        if approval.shown == ApprovalState.PENDING:
            return format_html(BUTTONS, id=approval.id, url=reverse("admin:gate_approval_changelist"))
        if not approval.decided_at:
            return "-"
        left_out = approval.change_set.receipts.filter(ticked=False).count()
        return f"By {approval.decided_by or 'a rule'}.{_left_out(left_out)}"

    @admin.action(description="Approve the selected, as a member of their workspace")
    def approve(self, request: HttpRequest, approvals: QuerySet[Approval]) -> None:
        for approval in approvals:
            _decide(request, approval, approve=True)

    @admin.action(description="Reject the selected, as a member of their workspace")
    def reject(self, request: HttpRequest, approvals: QuerySet[Approval]) -> None:
        for approval in approvals:
            _decide(request, approval, approve=False)


@admin.register(Receipt)
class ReceiptAdmin(ReadOnlyAdmin):
    list_display = ["number", "label", "field", "before", "after", "flagged", "observed", "standing", "reason"]
    list_filter = ["state", "ticked", "undone"]
    search_fields = ["label", "field", "before", "after", "flags", "=target"]
    actions = ["approve_without"]

    def get_ordering(self, request: HttpRequest) -> list[str]:
        return ["number"] if "change_set" in request.GET else ["-id"]

    def flagged(self, receipt: Receipt) -> str:
        return _lines(receipt.flags)

    @admin.display(description="State")
    def standing(self, receipt: Receipt) -> str:
        return "Left out" if not receipt.ticked else "Undone" if receipt.undone else receipt.get_state_display()

    @admin.action(description="Approve, leaving out the selected rows")
    def approve_without(self, request: HttpRequest, receipts: QuerySet[Receipt]) -> None:
        change_sets = list(receipts.order_by().values_list("change_set", flat=True).distinct()[:2])
        approval = Approval.objects.filter(change_set__in=change_sets).order_by("id").last()
        if len(change_sets) != 1 or approval is None:
            messages.error(request, "Select rows of one approval: open its diff from Approvals.")
        else:
            _decide(request, approval, approve=True, untick=list(receipts.values_list("number", flat=True)))


@admin.register(Rule)
class RuleAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "workspace", "store", "approver_role", "second_person", "expiry_hours"]
    list_select_related = ["workspace", "store"]
    search_fields = ["capability", "workspace__name"]


@admin.register(Budget)
class BudgetAdmin(ReadOnlyAdmin):
    list_display = ["workspace", "run", "step", "limit", "per_run", "used", "month"]
    list_select_related = ["workspace", "run"]
    search_fields = ["workspace__name"]


@admin.register(Charge)
class ChargeAdmin(ReadOnlyAdmin):
    list_display = ["created_at", "workspace", "run", "step", "capability", "reserved", "spent"]
    list_select_related = ["workspace", "run"]
    search_fields = ["capability", "workspace__name"]

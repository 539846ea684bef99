"""The gate's routes."""

from django.urls import path
from rest_framework.routers import SimpleRouter

from runs.gate.api import approvals, budgets, receipts, rehearsals, rules, unconfirmed

router = SimpleRouter(use_regex_path=False)
router.register("approvals", approvals.ApprovalViewSet, "approval")
router.register("rules", rules.RuleViewSet, "rule")

urlpatterns = [
    path("budget/", budgets.BudgetView.as_view()),
    path("runs/<uuid:id>/budget/", budgets.RunBudgetView.as_view()),
    path("runs/<uuid:id>/receipts/", receipts.ReceiptViewSet.as_view({"get": "list"})),
    path("runs/<uuid:id>/receipts/settle/", receipts.ReceiptViewSet.as_view({"post": "settle"})),
    path("runs/<uuid:id>/change-sets/", rehearsals.RehearsalViewSet.as_view({"get": "list"})),
    path("runs/<uuid:id>/change-sets/<uuid:change_set>/rows/", rehearsals.RehearsalViewSet.as_view({"get": "rows"})),
    path("runs/<uuid:run_id>/unconfirmed/", unconfirmed.RunUnconfirmedViewSet.as_view({"get": "list"})),
    *router.urls,
]

"""Admin pages for runs, steps, events and workflows."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet, Sum
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils.html import format_html_join

from atlas.admin import ReadOnlyAdmin, as_json, link_to_list, member_behind
from atlas.errors import AtlasError
from atlas.workspaces.tenancy import within
from runs.access import access_run
from runs.admin.doubts import doubtful_calls
from runs.agent.models import Line
from runs.children.family import with_descendants
from runs.children.models import Child
from runs.commands import CONTROLS, Command, CommandType, operate_run
from runs.engine.stuck import stuck_runs
from runs.gate.models import Charge
from runs.models import Event, Run, Step, WorkflowVersion
from runs.takeover import taking
from runs.workflows.versions import document_of


def operate(
    page: admin.ModelAdmin[Any], request: Any, command: CommandType, on: Sequence[tuple[Run, str | None]]
) -> None:
    """Gives the command to each run, or to the step named with it."""
    done = 0
    for run, step in on:
        try:
            operate_run(run.id, Command(command, step), by=request.user)
        except AtlasError as error:
            page.message_user(request, f"“{run}” ({run.id}): {error}", messages.ERROR)
        else:
            page.log_change(request, run, f"{command.capitalize()} {step or ''}")
            done += 1
    if done:
        page.message_user(request, f"Told {done:,} to {command}.")


def _action(command: CommandType) -> Any:
    @admin.action(description=f"{command.capitalize()} the selected runs", permissions=["operate"])
    def action(page: admin.ModelAdmin[Run], request: Any, runs: QuerySet[Run]) -> None:
        calls = doubtful_calls(run.id for run in runs) if command == CommandType.RETRY else []
        if doubtful := {run_id for run_id, _ in calls}:
            said = (
                f"{len(doubtful)} have a step that may have taken effect. Retry those from Dead letters. "
                "One that was cancelled is for a member to retry, from its card."
            )
            page.message_user(request, said, messages.WARNING)
        operate(page, request, command, [(run, None) for run in runs if run.id not in doubtful])

    action.__name__ = command
    return action


def _stuck(request: Any) -> dict[str, str]:
    """Looked up once, so that a page's rows and their reasons agree."""
    if not hasattr(request, "stuck_runs"):
        request.stuck_runs = stuck_runs()
    reasons: dict[str, str] = request.stuck_runs
    return reasons


class StuckFilter(admin.SimpleListFilter):
    title, parameter_name = "stuck", "stuck"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", "Stuck")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Run]) -> QuerySet[Run]:
        if not self.value():
            return queryset
        stuck = _stuck(request)
        for reason, count in Counter(stuck.values()).items():
            messages.warning(request, f"{reason}: {count:,}.")
        return queryset.filter(id__in=stuck)


@admin.register(Run)
class RunAdmin(ReadOnlyAdmin):
    list_display = ["title", "state", "progress", "outcome", "workspace", "actor", "store", "created_at"]
    list_filter = [StuckFilter, "state", "outcome", "queue"]
    list_select_related = ["workspace", "actor", "store"]
    search_fields = ["=id", "title", "workspace__name", "actor__username"]
    ordering = ["-id"]
    actions = [*map(_action, CONTROLS), "take_over"]
    fieldsets = [
        (None, {"fields": ["id", "title", "state", "stuck", "progress", "outcome", "error", "cost", "history"]}),
        ("Who and when", {"fields": ["workspace", "store", "actor", "created_at", "ended_at"]}),
        (
            "Plan",
            {
                "fields": [
                    "capability",
                    "workflow_id",
                    "workflow_version",
                    "plan_version",
                    "domains",
                    "given",
                    "returned",
                ]
            },
        ),
    ]

    def has_operate_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("runs.change_run")

    @admin.action(description="Take the selected runs over, as a member", permissions=["operate"])
    def take_over(self, request: Any, runs: QuerySet[Run]) -> None:
        for run in list(runs):
            try:
                with within(run.workspace_id):
                    member = member_behind(request)
                    taking.take_over(access_run(member, run.id), by=member)
            except AtlasError as error:
                self.message_user(request, f"“{run}” ({run.id}): {error}", messages.ERROR)
            else:
                self.log_change(request, run, "Took over")
                self.message_user(request, f"“{run}” is yours.")

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        if not request.GET.get(StuckFilter.parameter_name):
            return self.list_display

        def why_stuck(run: Run) -> str | None:
            return _stuck(request).get(str(run.id))

        return [why_stuck if column == "outcome" else column for column in self.list_display]

    def stuck(self, run: Run) -> str:
        return "No" if run.ended_at else stuck_runs().get(str(run.id), "No")

    def progress(self, run: Run) -> str:
        return f"{run.card['done']} of {run.card['total']}"

    def history(self, run: Run) -> str:
        links = [
            link_to_list("runs_step", f"run__id__exact={run.id}", "Steps"),
            link_to_list("runs_event", f"stream_id={run.stream_id}&run_id={run.id}", "Events"),
            link_to_list("artifacts_artifact", f"run_id={run.id}", "Artifacts"),
        ]
        if Line.objects.filter(run=run).exists():
            links.append(link_to_list("agent_line", f"run__id__exact={run.id}", "Conversation"))
        if Child.objects.filter(parent=run).exists():
            links.append(link_to_list("runs_run", f"parent_id={run.id}", "Children"))
        if run.parent_id:
            links.append(link_to_list("runs_run", f"id={run.parent_id}", "Parent"))
        return format_html_join(" · ", "{}", zip(links))

    @admin.display(description="Cost, with its descendants")
    def cost(self, run: Run) -> str:
        charges = Charge.objects.filter(run__in=with_descendants(run.id))
        return f"${charges.aggregate(sum=Sum(Coalesce('spent', 'reserved')))['sum'] or 0:,.4f}"

    @admin.display(description="Input")
    def given(self, run: Run) -> str:
        return as_json(run.input)

    @admin.display(description="Result")
    def returned(self, run: Run) -> str:
        return as_json(run.result)


@admin.register(Step)
class StepAdmin(ReadOnlyAdmin):
    list_display = ["key", "run", "capability", "state", "reused", "added_in", "removed_in", "generation", "ended_at"]
    list_filter = ["state", "queue", "reused"]
    list_select_related = ["run"]
    search_fields = ["=key", "=capability"]
    ordering = ["-id"]
    fieldsets = [
        (None, {"fields": ["run", "key", "title", "state", "error", "failure", "started_at", "ended_at"]}),
        ("Call", {"fields": ["capability", "capability_version", "needs", "condition", "arguments", "returned"]}),
        ("Plan versions", {"fields": ["added_in", "removed_in", "reused", "fingerprint"]}),
        (
            "Lease",
            {"fields": ["queue", "holder", "generation", "attempts", "max_attempts", "timeout", "due_at", "held"]},
        ),
    ]

    def arguments(self, step: Step) -> str:
        return as_json(step.args)

    @admin.display(description="Result")
    def returned(self, step: Step) -> str:
        return as_json(step.result)


@admin.register(Event)
class EventAdmin(ReadOnlyAdmin):
    list_display = ["type", "seq", "stream_id", "run_id", "at"]
    ordering = ["-id"]
    fields = ["workspace", "stream_id", "seq", "type", "run_id", "version", "at", "content"]

    def content(self, event: Event) -> str:
        return as_json(event.data)


@admin.register(WorkflowVersion)
class WorkflowVersionAdmin(ReadOnlyAdmin):
    list_display = ["name", "number", "workspace", "author", "created_at", "workflow__archived_at"]
    list_select_related = ["workspace", "author", "workflow"]
    search_fields = ["name"]
    fields = ["workspace", "workflow", "number", "name", "author", "created_at", "uses", "calls", "graph"]

    def graph(self, version: WorkflowVersion) -> str:
        return as_json(document_of(version).as_written())

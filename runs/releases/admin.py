"""Admin pages for stages and contract tests."""

from django.contrib import admin

from atlas.admin import ReadOnlyAdmin, link_to_list
from runs.releases.judging import differences
from runs.releases.models import Release, SettingsVersion, Trial, TrialTest


@admin.register(Release)
class ReleaseAdmin(ReadOnlyAdmin):
    list_display = ["name", "kind", "workspace", "store", "draft", "staging", "production", "tested"]
    list_filter = ["kind"]
    list_select_related = ["workspace", "store"]
    search_fields = ["name", "workspace__name"]

    @admin.display(description="Trials")
    def tested(self, release: Release) -> str:
        return link_to_list("releases_trial", f"release__id__exact={release.id}", "Show")


@admin.register(SettingsVersion)
class SettingsVersionAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "workspace", "author", "created_at"]
    list_select_related = ["release", "workspace", "author"]
    search_fields = ["release__name", "workspace__name"]


@admin.register(Trial)
class TrialAdmin(ReadOnlyAdmin):
    list_display = ["__str__", "workspace", "created_at", "passed", "promotes", "promoted", "outcomes"]
    list_filter = ["passed", "promoted"]
    list_select_related = ["release", "workspace"]
    search_fields = ["release__name", "workspace__name"]

    @admin.display(description="Tests")
    def outcomes(self, trial: Trial) -> str:
        return link_to_list("releases_trialtest", f"trial__id__exact={trial.id}", "Show")


@admin.register(TrialTest)
class TrialTestAdmin(ReadOnlyAdmin):
    list_display = ["name", "trial", "run", "passed"]
    list_filter = ["passed"]
    list_select_related = ["trial__release", "run"]
    search_fields = ["name", "workspace__name"]
    readonly_fields = ["what_differed"]

    def what_differed(self, test: TrialTest) -> str:
        return " ".join(differences(test)) if test.passed is False else ""

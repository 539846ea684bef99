"""Routes for an owner's rules, as they are in production."""

from copy import copy
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from rest_framework import mixins, serializers

from atlas.api.views import WorkspaceViewSet
from atlas.errors import ConflictError
from atlas.workspaces.access import access_store, in_store_scope
from runs.gate.models import Rule
from runs.gate.rules import SETTINGS, settings_of
from runs.releases.drafting import change_now, release_of_rule


class RuleSerializer(serializers.ModelSerializer[Rule]):
    store = serializers.UUIDField(source="store_id", allow_null=True, required=False, help_text="Null: every store.")

    class Meta:
        model = Rule
        fields = ["id", "capability", "store", *SETTINGS]
        validators: list[Any] = []  # The view checks that it is the only one, under a lock.


class RuleViewSet(
    mixins.ListModelMixin, mixins.CreateModelMixin, mixins.UpdateModelMixin, mixins.DestroyModelMixin, WorkspaceViewSet
):
    serializer_class = RuleSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[Rule]:
        return Rule.objects.filter(in_store_scope(self.member))

    def perform_create(self, serializer: serializers.BaseSerializer[Any]) -> None:
        serializer.instance = self._save(Rule(**serializer.validated_data), replacing=None)

    def perform_update(self, serializer: serializers.BaseSerializer[Any]) -> None:
        old: Any = serializer.instance
        rule = copy(old)
        for name, value in serializer.validated_data.items():
            setattr(rule, name, value)
        serializer.instance = self._save(rule, replacing=old)

    @transaction.atomic
    def perform_destroy(self, instance: Rule) -> None:
        change_now(release_of_rule(instance, self.member), None, by=self.member)

    @transaction.atomic
    def _save(self, rule: Rule, replacing: Rule | None) -> Rule:
        if rule.store_id:
            access_store(self.member, rule.store_id)
        release = release_of_rule(rule, self.member)
        in_its_scope = Rule.objects.filter(Q(store=rule.store_id), capability=rule.capability)
        if in_its_scope.exclude(id=rule.id).exists():
            raise ConflictError("There is already a rule for that capability and store. Change that one.")
        if replacing and (replacing.capability, replacing.store_id) != (rule.capability, rule.store_id):
            self.perform_destroy(replacing)
        change_now(release, settings_of(rule), by=self.member)
        return in_its_scope.get()

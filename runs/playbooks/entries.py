"""Playbooks and their settings, as discovery knows them."""

from collections.abc import Hashable, Iterator

from django.db.models import Count, Max

from capabilities.registry.sources import Activation, Entry
from runs.playbooks.models import Playbook

KINDS = ("playbook", "workflow")


def revision() -> Hashable:
    found = Playbook.objects.aggregate(count=Count("id"), last=Max("updated_at"))
    return tuple(found.values()) if found["count"] else None


def amendments() -> Iterator[Entry]:
    """Each example is searched by itself. In a manifest's phrases, a slash would give a choice of words."""
    for each in Playbook.objects.order_by("id"):
        phrases = {f"example {place}": [phrase.replace("/", " ")] for place, phrase in enumerate(each.phrases)}
        activation = Activation(each.activation)
        yield Entry(id=each.entry, kind="playbook", name="", description="", phrases=phrases, activation=activation)

"""Domains: each has a manifest and a guidance pack, in the `domain` folder of a field."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from pydantic import Field

from atlas.validation import validated
from capabilities.contract import Capability, Schema
from capabilities.registry.installed import installed

MAX_PACKS = 3


class Listing(Schema):
    """What a manifest adds to one of its domain's capabilities. A capability needs none."""

    phrases: dict[str, str] = Field(
        default={}, description="By language: requests parted by `|`, words to choose by `/`."
    )
    ask: dict[str, str] = Field(default={}, description="The form for a message: labels by path into the input.")
    offered: bool = Field(default=True, description="False for one that only plans and models call.")
    step: bool = Field(default=True, description="False for one that cannot be written as a step of a workflow.")
    beside: list[str] = Field(default=[], description="The capabilities that a model is given along with it.")
    by_example: bool = Field(default=False, description="No form can ask for it: Atlas shows its trigger's example.")


class Manifest(Schema):
    id: str = Field(pattern=r"^[a-z][a-z0-9_]*$", max_length=50)
    version: int = Field(ge=1)
    name: str
    description: str
    capabilities: dict[str, Listing] = {}


@dataclass(frozen=True)
class Domain:
    manifest: Manifest
    guidance: str

    @property
    def label(self) -> str:
        """As a run records it."""
        return f"{self.manifest.id}@{self.manifest.version}"


@cache
def domains() -> dict[str, Domain]:
    found: dict[str, Domain] = {}
    for package in settings.CAPABILITY_PACKAGES:
        for file in sorted(Path(importlib.import_module(package).__path__[0]).glob("*/domain/manifest.yaml")):
            manifest = validated(Manifest, yaml.load(file.read_bytes(), yaml.CSafeLoader), str(file))
            if manifest.id in found:
                raise ImproperlyConfigured(f"{file} declares the domain “{manifest.id}”, which is already declared.")
            guidance = file.with_name("guidance.md")
            found[manifest.id] = Domain(manifest, guidance.read_text("utf-8").strip() if guidance.exists() else "")
    return dict(sorted(found.items()))


def listing_of(capability: Capability) -> Listing:
    domain = domains().get(capability.domain)
    return (domain and domain.manifest.capabilities.get(capability.id)) or Listing()


def packs_of(domain_ids: Iterable[str]) -> list[Domain]:
    """The first is the main one. Repeats, and ids that have no manifest, are passed over."""
    return [domains()[each] for each in dict.fromkeys(domain_ids) if each in domains()][:MAX_PACKS]


def can_be_a_step(capability_id: str) -> bool:
    return (capability := installed().get(capability_id)) is None or listing_of(capability).step

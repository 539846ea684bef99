"""A workspace's saved workflows, as discovery knows them: each by its version in production."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any
from uuid import UUID

from django.db.models import Count, Q, Sum

from capabilities.contract import Risk
from capabilities.expressions import compile_expression
from capabilities.registry.native import native_entries
from capabilities.registry.sources import Activation, Entry, Schemas
from runs.releases.models import Release, Stage
from runs.workflows.document import WorkflowDocument
from runs.workflows.fields import schema_of
from runs.workflows.models import WorkflowVersion
from runs.workflows.versions import document_of, starting_version, versions_at

KIND = "workflow"
MAX_NAMED = 8

_VERBS = ("run", "start", "run workflow", "lance", "starte", "ejecuta", "esegui", "executa")


def revision() -> tuple[int, ...] | None:
    """It follows production, and so a draft does not move it."""
    releases = Release.objects.filter(workflow__isnull=False)
    found = releases.aggregate(
        all=Count("id"), moves=Sum("moves"), kept=Count("id", filter=Q(workflow__archived_at=None))
    )
    return tuple(found.values()) if found["kept"] else None


def entries() -> Iterator[Entry]:
    versions = {each.workflow_id: each for each in versions_at(Stage.PRODUCTION).order_by("workflow_id")}
    for version in versions.values():
        uses = _uses(version, versions)
        steps = [native_entries()[each] for each in uses if each in native_entries()]
        domains = Counter(step.domain for step in steps if step.domain not in ("core", "workflows"))
        yield Entry(
            id=str(version.workflow_id),
            kind=KIND,
            name=version.name,
            description=version.description or f"Steps: {', '.join(step.name for step in steps[:MAX_NAMED])}.",
            domain=max(domains, key=domains.__getitem__, default="core"),
            version=version.number,
            risk=max((step.risk for step in steps), key=list(Risk).index, default=Risk.READ),
            commands=tuple(f"{verb} {version.name}" for verb in _VERBS),
            uses=uses,
            offered=True,
            activation=Activation.SUGGESTED,
        )


def _uses(version: WorkflowVersion, versions: Mapping[UUID, WorkflowVersion]) -> tuple[str, ...]:
    """Through its sub-workflows too."""
    reached = [version]
    for each in reached:
        reached += [versions[id] for id in each.calls if id in versions and versions[id] not in reached]
    return tuple(dict.fromkeys(capability for each in reached for capability in each.uses))


def schemas(entry: Entry) -> Schemas:
    return Schemas(input_schema(document_of(starting_version(UUID(entry.id)))), {})


def input_schema(document: WorkflowDocument) -> dict[str, Any]:
    """For one that declares no input, this gives the names that it reads. One that it tests for is optional."""
    if document.inputs:
        return schema_of(document.inputs)
    reads = [read for source in document.sources() for read in compile_expression(source).inputs]
    names, optional = dict.fromkeys(name for name, _ in reads), {name for name, tested in reads if tested}
    required = [name for name in names if name not in optional]
    return {"type": "object", "properties": {name: {} for name in names}, "required": required}

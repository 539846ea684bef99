"""What a report is written from: the results of this run's steps, all of one revision of the store."""

from dataclasses import dataclass

from artifacts.models import ArtifactVersion
from artifacts.references import ArtifactRef, Source
from atlas.errors import AtlasError, ConflictError
from capabilities.catalog.audit.checks import GROUPS, RULES
from capabilities.catalog.audit.examination import Examination, examine
from capabilities.catalog.audit.overview import Overview, survey
from capabilities.catalog.audit.reading import store_of
from capabilities.catalog.calls.import_ import Imported
from capabilities.contract import Context


@dataclass(frozen=True)
class Evidence:
    overview: Overview
    groups: list[str]  # Those that were not skipped.
    tables: dict[str, ArtifactRef | None]  # As in `Examination`.
    idle: list[str]  # Likewise.
    redone: bool  # An import landed between the steps.
    imported: Imported | None  # What became of the run's own file, if it has one.

    @property
    def unread(self) -> Source | None:
        """The run's own file, if the figures are not its."""
        own = self.imported
        return own.file if own and (own.effect == "declined" or own.revision != self.overview.revision) else None

    @property
    def file(self) -> Source | None:
        """The one that was read. Of two identical uploads, the run's own."""
        return (
            self.imported.file if self.imported and not (self.unread or self.imported.own_file) else self.overview.file
        )


def gather(ctx: Context, overview: Overview, examinations: list[Examination], imported: Imported | None) -> Evidence:
    _require_own_tables(ctx, examinations)
    if redone := _is_mixed(overview, examinations):
        overview = survey(store_of(ctx))
        examinations = [
            one if one.revision == overview.revision else examine(ctx, GROUPS[one.group]) for one in examinations
        ]
    if _is_mixed(overview, examinations):
        raise ConflictError(f"“{store_of(ctx).name}” keeps being imported during its audit. Retry when that has ended.")
    tables = {rule: table for examination in examinations for rule, table in examination.tables.items()}
    idle = [rule for examination in examinations for rule in examination.idle]
    return Evidence(overview, [examination.group for examination in examinations], tables, idle, redone, imported)


def _is_mixed(overview: Overview, examinations: list[Examination]) -> bool:
    return any(examination.revision != overview.revision for examination in examinations)


def _require_own_tables(ctx: Context, examinations: list[Examination]) -> None:
    """Anyone can call the report step, and a report opens its tables to whoever can read it."""
    versions = ArtifactVersion.objects.filter(artifact__run_id=ctx.run_id, artifact__kind="table")
    named = versions.values_list("artifact__name", "artifact_id", "number")
    own = {(name.rpartition("/")[2], *ref) for name, *ref in named}  # In a workflow, a name begins with its step.
    for examination in examinations:
        for rule, table in examination.tables.items():
            if rule not in RULES or (table and (rule, table.id, table.version) not in own):
                raise AtlasError(f"The result for “{rule}” is not from a check in this run. Start “catalog.audit”.")

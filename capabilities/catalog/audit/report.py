"""Writes and saves an audit's report."""

from django.utils import timezone

from artifacts.kinds.chart import Bar, ChartData
from artifacts.kinds.report import Comparison, Illustration, ReportData
from artifacts.references import ArtifactRef
from capabilities.catalog.audit import history, wording
from capabilities.catalog.audit.checks import GROUPS, RULES
from capabilities.catalog.audit.dismissals import Dismissed
from capabilities.catalog.audit.evidence import Evidence
from capabilities.catalog.audit.findings import Findings
from capabilities.catalog.audit.listing import load_lines
from capabilities.catalog.audit.reading import as_source, store_of
from capabilities.contract import Context


def save_report(ctx: Context, evidence: Evidence) -> tuple[ArtifactRef, ReportData]:
    findings, comparison = _weigh(ctx, evidence)
    data = _compose(ctx, evidence, findings, comparison)
    sources = [findings.source, *filter(None, [evidence.file])]
    saved = ctx.save_artifact(name="report", title=data.title, data=data, sources=sources, deliver=True)
    if not ctx.staging:  # Or the next real audit would compare with one that nobody has read.
        history.record(store_of(ctx), ctx.run_id, saved, evidence.tables)
    return saved.ref, data


def _weigh(ctx: Context, evidence: Evidence) -> tuple[Findings, Comparison | None]:
    """Holds one rule's lines in memory at a time."""
    store = store_of(ctx)
    dismissals = Dismissed.in_store(store)
    findings = Findings(ctx, as_source(store, evidence.overview.revision), dismissals)
    changes = history.Changes(store, ctx.run_id, dismissals)
    for rule in RULES.values():
        if rule.id in evidence.tables:
            ctx.raise_if_cancelled()
            lines = load_lines(table := evidence.tables[rule.id])
            changes.add(rule, lines)
            if table:
                findings.add(rule, table, lines)
    # A comparison reads the store's products, so it holds only if they are still the ones that were checked.
    return findings, changes.comparison() if store_of(ctx).revision == evidence.overview.revision else None


def _compose(ctx: Context, evidence: Evidence, findings: Findings, comparison: Comparison | None) -> ReportData:
    overview, tables = evidence.overview, evidence.tables
    priorities, others = findings.ranked()
    passed = {rule for rule, table in tables.items() if not table}.difference(evidence.idle)
    return ReportData(
        title=f"Audit of {findings.source.title}",
        subtitle=wording.subtitle(evidence),
        made_at=timezone.now(),
        store=findings.source.id,
        lead=wording.lead(overview, priorities, others, checked=bool(tables), dismissed=len(findings.dismissed)),
        summary=overview.summary.model_dump(),
        figures=wording.figures(overview),
        noun="product",
        severities=wording.SEVERITIES,
        priorities=priorities,
        findings=others,
        dismissed=findings.dismissed,
        comparison=comparison,
        charts=_illustrate(ctx, evidence, findings),
        passed=[rule.check for rule in RULES.values() if rule.id in passed],
        unchecked=wording.unchecked(evidence),
        notes=wording.notes(evidence),
    )


def _illustrate(ctx: Context, evidence: Evidence, findings: Findings) -> list[Illustration]:
    groups = [Bar(label=GROUPS[key].name, value=len(live)) for key, live in findings.live_by_group.items() if live]
    groups.sort(key=lambda bar: -bar.value)
    price = wording.with_currency("Lowest price", evidence.overview)
    illustrations = []
    for name, title, category, bars in (
        ("chart.groups", "Where the findings are", "Check group", groups),
        ("chart.prices", "How prices are spread", price, evidence.overview.price_bands),
    ):
        if len(bars) > 1:
            chart = ChartData(title=title, category=category, unit="Live products", bars=bars)
            saved = ctx.save_artifact(name=name, title=title, data=chart, sources=[findings.source])
            illustrations.append(Illustration(chart=chart, artifact=saved.ref))
    return illustrations

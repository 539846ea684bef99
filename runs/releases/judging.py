"""Says how a test's run differs from what the test expects."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal, InvalidOperation
from itertools import islice
from typing import Any

import orjson
from django.db.models import Q

from runs.children.family import descendants_of, with_descendants
from runs.engine.states import Failure
from runs.gate.models import Receipt, StoredChangeSet
from runs.gate.staging import REJECTED, path_of, rehearsed_sets
from runs.models import Run, Step
from runs.releases.contracts import Expectation
from runs.releases.models import TrialTest

MAX_SAID = 10
MAX_VALUE = 200

_COLUMNS = ("target", "label", "field", "action", "before", "after")
_STRICTEST_FIRST = ("ask", "auto", "none")

Row = Mapping[str, Any]


def differences(test: TrialTest) -> list[str]:
    if (run := test.run) is None:
        return [f"It could not start. {test.refusal}" if test.refusal else "Its run was deleted."]
    if run.plan_version > 1 or run.workflow_version not in (None, test.trial.version):
        return ["Its run was changed by hand, so it proves nothing about this version."]
    return list(islice(_differences(run, Expectation.model_validate(test.expect)), MAX_SAID))


def _differences(run: Run, expect: Expectation) -> Iterator[str]:
    state = expect.state or ("failed" if expect.error or expect.decision == "refused" else "completed")
    if run.state != state:
        yield f"The run should be {state}, and is {run.state}. {run.error}".rstrip()
        if state == "completed":
            return
    if expect.error not in run.error:
        yield f"Its error should have “{expect.error}”, and is “{run.error}”."
    yield from _in_steps(run, expect.steps)
    sets = [each for each in rehearsed_sets(with_descendants(run.id)) if each.terms["decision"] != REJECTED]
    yield from _in_terms(run, sets, expect)
    yield from _in_rows(_by_step(run, sets), expect)
    if expect.result is not None:
        yield from _in_value("result", expect.result, run.result)


def _in_steps(run: Run, wanted: Mapping[str, str]) -> Iterator[str]:
    steps = list(Step.objects.filter(run=run, removed_in=None).values_list("key", "state")) if wanted else []
    for named, state in wanted.items():
        found = {actual for key, actual in steps if named in (key, path_of(key))}
        if found != {state}:
            yield f"Step “{named}” should be {state}, and is {' or '.join(sorted(found)) or 'not in the run'}."


def _in_terms(run: Run, sets: Sequence[StoredChangeSet], expect: Expectation) -> Iterator[str]:
    terms = [each.terms for each in sets]
    decided = {each["decision"] for each in terms}
    refused = Step.objects.filter(run__in=with_descendants(run.id), removed_in=None, failure=Failure.REFUSED).exists()
    found = {
        "decision": "refused" if refused else next((each for each in _STRICTEST_FIRST if each in decided), "none"),
        "approver_role": "owner" if any(each["approver_role"] == "owner" for each in terms) else "editor",
        "second_person": any(each["second_person"] for each in terms),
    }
    why = next((each["reason"] for each in terms if each["reason"]), "")
    for name, actual in found.items():
        if (wanted := getattr(expect, name)) not in (None, actual):
            yield f"`{name}` should be {_shown(wanted)}, and is {_shown(actual)}. {why * (name == 'decision')}".rstrip()


def _by_step(run: Run, sets: Sequence[StoredChangeSet]) -> dict[StoredChangeSet, str]:
    """A change set of an agent counts for the step of this run that started it."""
    children = list(descendants_of(run.id))
    steps = {child.run_id: child.step for child in children if child.parent_id == run.id}
    for child in children:
        steps.setdefault(child.run_id, steps.get(child.parent_id, ""))
    return {each: path_of(steps.get(each.run_id, each.step)) for each in sets}


def _in_rows(sets: Mapping[StoredChangeSet, str], expect: Expectation) -> Iterator[str]:
    total = sum(each.summary["rows"] for each in sets)
    is_whole = expect.rows is not None and expect.count is None and not expect.counts
    if (count := len(expect.rows or ()) if is_whole else expect.count) not in (None, total):
        yield f"The number of rows should be {count:,}, and is {total:,}."
    for named, count in expect.counts.items():
        if (actual := sum(each.summary["rows"] for each, step in sets.items() if _is_in(step, named))) != count:
            yield f"The number of rows of step “{named}” should be {count:,}, and is {actual:,}."
    wanted = [row.given for row in expect.rows or ()]
    missing = list(_missing(sets, wanted))
    yield from missing
    if is_whole and not missing:
        unexpected = (row for row in _rows(sets, {}) if not any(_fits(each, row) for each in wanted))
        yield from (f"This row was not expected: {_described(row)}." for row in unexpected)


def _missing(sets: Mapping[StoredChangeSet, str], wanted: Sequence[Row]) -> Iterator[str]:
    """A row that is listed twice must be there twice."""
    for text, times in Counter(orjson.dumps(row, option=orjson.OPT_SORT_KEYS) for row in wanted).items():
        row = orjson.loads(text)
        if len(list(islice((each for each in _rows(sets, row) if _fits(row, each)), times))) < times:
            near = next((each for each in _rows(sets, row) if not _fits(row, each)), None)
            yield f"A row is missing: {_described(row)}." + (f" The closest is: {_described(near)}." if near else "")


def _rows(sets: Mapping[StoredChangeSet, str], place: Row) -> Iterator[Row]:
    """Those at this place, whatever their values."""
    where = Q(**{name: place[name] for name in _COLUMNS[:4] if name in place})
    about = {
        each.id: {"step": step, "capability": each.capability}
        for each, step in sets.items()
        if _is_in(step, place.get("step", step)) and place.get("capability", each.capability) == each.capability
    }
    rows = Receipt.objects.filter(where, change_set__in=list(about)).order_by("change_set", "number")
    for change_set, *values in rows.values_list("change_set", *_COLUMNS).iterator():
        yield about[change_set] | dict(zip(_COLUMNS, values, strict=True))


def _is_in(step: str, named: str) -> bool:
    return f"{step}/".startswith(f"{named}/")


def _fits(wanted: Row, row: Row) -> bool:
    rest = {name: value for name, value in wanted.items() if name != "step"}
    return _is_in(row["step"], wanted.get("step", row["step"])) and next(_in_value("", rest, row), None) is None


def _in_value(path: str, wanted: Any, actual: Any) -> Iterator[str]:
    if isinstance(wanted, dict) and wanted and isinstance(actual, Mapping):
        for name, value in wanted.items():
            yield from _in_value(f"{path}.{name}", value, actual.get(name))
    elif isinstance(wanted, list) and isinstance(actual, list) and len(wanted) == len(actual):
        for place, pair in enumerate(zip(wanted, actual, strict=True)):
            yield from _in_value(f"{path}[{place}]", *pair)
    elif not _is_same(wanted, actual):
        yield f"`{path}` should be {_shown(wanted)}, and is {_shown(actual)}."


def _is_same(wanted: Any, actual: Any) -> bool:
    """Money is a text, which YAML reads as a number unless it is quoted."""
    if type(wanted) in (int, float) and isinstance(actual, str):
        try:
            return Decimal(str(wanted)) == Decimal(actual)
        except InvalidOperation:
            return False
    return bool(wanted == actual) and isinstance(wanted, bool) == isinstance(actual, bool)


def _described(row: Row) -> str:
    place = [row.get("label") or row.get("target"), row.get("field")]
    values = [f"{name} {_shown(row[name])}" for name in ("before", "after") if name in row]
    return ", ".join(filter(None, [*place, *values])) or _shown(row)


def _shown(value: Any) -> str:
    text = orjson.dumps(value).decode()
    return text if len(text) <= MAX_VALUE else f"{text[:MAX_VALUE]}…"

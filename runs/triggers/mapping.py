"""Computes a trigger's filter and its workflow's input from an event."""

from collections.abc import Mapping

import orjson
from pydantic import JsonValue

from atlas.errors import AtlasError, TooLargeError
from atlas.storable import check_storable
from capabilities.expressions import compile_expression, source_of, sources_in
from runs.models import WorkflowVersion
from runs.triggers.models import Trigger
from runs.workflows.versions import document_of

MAX_MAPPING_BYTES = 100_000

Event = Mapping[str, JsonValue]


def check_expressions(trigger: Trigger) -> None:
    if len(orjson.dumps(trigger.input)) > MAX_MAPPING_BYTES:
        raise TooLargeError(f"A trigger's input can have {MAX_MAPPING_BYTES // 1000} KB.")
    for source in [*sources_in(trigger.input), *filter(None, [trigger.when])]:
        expression = compile_expression(source)
        if expression.mistakes:
            raise AtlasError(f"`{source}` cannot be used. {expression.mistakes[0]}.")
        if unknown := expression.free_variables - {"event"}:
            raise AtlasError(f"`{source}` reads `{min(unknown)}`. A trigger's expressions have only `event`.")


def passes(trigger: Trigger, event: Event) -> bool:
    wanted = _resolved({"$": trigger.when}, event) if trigger.when else True
    if not isinstance(wanted, bool):
        raise AtlasError(f"The filter `{trigger.when}` must be true or false.")
    return wanted


def input_for(trigger: Trigger, version: WorkflowVersion, event: Event) -> Event:
    if trigger.input is None:
        declared = {each.name for each in document_of(version).inputs}
        return {name: value for name, value in event.items() if name in declared or not declared}
    if not isinstance(given := _resolved(trigger.input, event), dict):
        raise AtlasError("The trigger's input must come out as an object.")
    check_storable(given, "The trigger's input")
    return given


def _resolved(value: JsonValue, event: Event) -> JsonValue:
    if (source := source_of(value)) is not None:
        return compile_expression(source).evaluate({"event": event})
    if isinstance(value, dict):
        return {name: _resolved(item, event) for name, item in value.items()}
    return [_resolved(item, event) for item in value] if isinstance(value, list) else value

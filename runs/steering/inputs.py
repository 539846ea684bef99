"""Reads “least” and “10” as one of a workflow run's inputs, and a value for it."""

import re
from contextlib import suppress

import orjson
from pydantic import JsonValue

from atlas.workspaces.access import find_store
from atlas.workspaces.models import Member
from runs.models import Run
from runs.threads.naming import folded_words
from runs.workflows.fields import DeclaredField
from runs.workflows.versions import document_of, numbered_version

_QUOTED = re.compile(r"[\"“«'] ?(.*?) ?[\"”»']")
_DECIMAL_COMMA = re.compile(r"-?\d+,(?:\d{1,2}|\d{4,})")  # “1,000” could be one or a thousand, and so is refused.
_TRUTHS = {"oui": True, "vrai": True, "non": False, "faux": False}


def input_named(run: Run, words: str) -> DeclaredField | None:
    """A workflow that declares no input has those that the run was given."""
    if not run.workflow_id:
        return None
    if not (name := next((each for each in run.input if folded_words(each) == folded_words(words)), None)):
        return None
    declared = document_of(numbered_version(run.workflow_id, run.workflow_version)).inputs
    if not declared:
        return DeclaredField.model_construct(name=name, type="any")
    return next((each for each in declared if each.name == name), None)


def value_for(field: DeclaredField, written: str, member: Member) -> JsonValue:
    """What does not fit is left as it is, for the correction to refuse."""
    text = quoted[1] if (quoted := _QUOTED.fullmatch(written)) else written
    match field.type:
        case "text":
            return next((each for each in field.options if folded_words(each) == folded_words(text)), text)
        case "store":
            return str(find_store(member, text).id)
        case "boolean":
            return _TRUTHS.get(text.lower(), text)
        case "number" | "decimal" if _DECIMAL_COMMA.fullmatch(text):
            return text.replace(",", ".")
        case "list" | "object" | "any" if not quoted:
            with suppress(orjson.JSONDecodeError):
                as_json: JsonValue = orjson.loads(text)
                return as_json
            return [each.strip() for each in text.split(",")] if field.type == "list" else text
    return text

"""Writes a JSON Schema in a line, so that a model is told much in few tokens."""

from textwrap import shorten
from typing import Any

MAX_DEPTH, MAX_OPTIONS, MAX_HINT = 3, 8, 90


def signature(schema: dict[str, Any], *, hints: bool = False) -> str:
    """Such as `{text?: string, products: [{title: string}]}`. `hints` adds the top fields' descriptions."""
    return _shape(schema, schema.get("$defs", {}), 0, hints)


def _shape(schema: dict[str, Any], defined: dict[str, Any], depth: int, hints: bool = False) -> str:
    if "$ref" in schema:
        return _shape(defined[schema["$ref"].rpartition("/")[2]], defined, depth)
    if options := [each for each in schema.get("anyOf", []) if each.get("type") != "null"]:
        return "|".join(dict.fromkeys(_shape(each, defined, depth) for each in options))
    if "enum" in schema:
        return "|".join(map(str, schema["enum"][:MAX_OPTIONS])) + "|…" * (len(schema["enum"]) > MAX_OPTIONS)
    if depth < MAX_DEPTH and isinstance(schema.get("items"), dict):
        return f"[{_shape(schema['items'], defined, depth)}]"
    if depth < MAX_DEPTH and "properties" in schema:
        fields = (
            f"{name}{'?' * (name not in schema.get('required', []))}: {_shape(field, defined, depth + 1)}"
            + (
                f" ({shorten(field['description'], MAX_HINT, placeholder='…')})"
                if hints and "description" in field
                else ""
            )
            for name, field in schema["properties"].items()
        )
        return f"{{{', '.join(fields)}}}"
    return str(schema.get("type", "any"))

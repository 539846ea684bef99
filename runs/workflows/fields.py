"""The declared fields of a workflow's input, or of a form in it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import Annotated, Any, Literal, Self
from uuid import UUID

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    FiniteFloat,
    JsonValue,
    TypeAdapter,
    ValidationError,
    WithJsonSchema,
    create_model,
    model_validator,
)

from capabilities.contract import Schema

_TYPES: dict[str, tuple[Any, dict[str, str]]] = {
    "text": (str, {"type": "string"}),
    "integer": (Annotated[int, Field(gt=-(2**63), lt=2**63)], {"type": "integer"}),
    "number": (FiniteFloat, {"type": "number"}),
    "decimal": (Decimal, {"type": "string"}),
    "boolean": (bool, {"type": "boolean"}),
    "date": (date, {"type": "string", "format": "date"}),
    "file": (UUID, {"type": "string", "format": "file"}),
    "store": (UUID, {"type": "string", "format": "store"}),
    "list": (list[JsonValue], {"type": "array"}),
    "object": (dict[str, JsonValue], {"type": "object"}),
    "any": (JsonValue, {}),
}


class DeclaredField(Schema):
    name: str = Field(pattern=r"^[A-Za-z][A-Za-z0-9_]*$", max_length=64)
    type: Literal[
        "text", "integer", "number", "decimal", "boolean", "date", "file", "store", "list", "object", "any"
    ] = "text"
    description: str = Field(default="", max_length=500)
    default: JsonValue = None
    optional: bool = Field(default=False, description="With no default, it may be left out, and is then null.")
    options: list[str] = Field(default=[], max_length=200, description="For a text: the only values that it takes.")

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.options and self.type != "text":
            raise ValueError("Only a text can have options")
        if self.type in ("file", "store") and self.attribute != self.name:
            raise ValueError(f"A {self.type} cannot be named “{self.name}”")
        if self.default is not None:
            try:
                TypeAdapter(self.annotation).validate_python(self.default)
            except ValidationError as error:
                raise ValueError(f"The default of “{self.name}” does not fit. {error.errors()[0]['msg']}") from None
        return self

    @property
    def attribute(self) -> str:
        """A model has methods such as `copy`, which a field must not hide."""
        return f"field {self.name}" if hasattr(BaseModel, self.name) or self.name.startswith("model_") else self.name

    @property
    def annotation(self) -> Any:
        kind, described = _TYPES[self.type]
        return Literal[*self.options] if self.options else Annotated[kind, WithJsonSchema(described)]

    @property
    def is_required(self) -> bool:
        return self.default is None and not self.optional


def _distinct(fields: list[DeclaredField]) -> list[DeclaredField]:
    if twice := [name for name, count in Counter(each.name for each in fields).items() if count > 1]:
        raise ValueError(f"Two fields are named “{twice[0]}”")
    return fields


Fields = Annotated[list[DeclaredField], Field(max_length=100), AfterValidator(_distinct)]
_FIELDS = TypeAdapter(list[DeclaredField])
_BLANK_IS_NULL = BeforeValidator(lambda value: None if isinstance(value, str) and not value.strip() else value)


class Filled(BaseModel):
    """The base of the models that are made from declared fields."""

    model_config = ConfigDict(extra="forbid", serialize_by_alias=True, validate_default=True)


def model_of(fields: list[DeclaredField]) -> type[Filled]:
    return _model_of(_FIELDS.dump_json(fields))


def model_of_form(state: Any) -> type[Filled]:
    """From what a step that asks has saved."""
    return model_of(_FIELDS.validate_python(state["fields"]))


@lru_cache(maxsize=1000)
def _model_of(declared: bytes) -> type[Filled]:
    definitions: dict[str, Any] = {
        each.attribute: (
            Annotated[each.annotation | None, _BLANK_IS_NULL] if each.optional else each.annotation,
            Field(... if each.is_required else each.default, alias=each.name),
        )
        for each in _FIELDS.validate_json(declared)
    }
    return create_model("Filled", __base__=Filled, **definitions)


def schema_of(fields: Iterable[DeclaredField]) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": "object", "properties": {}, "required": []}
    for each in fields:
        told = {"description": each.description or None, "default": each.default, "enum": each.options or None}
        told |= {"title": each.name.replace("_", " ").capitalize(), **_TYPES[each.type][1]}
        schema["properties"][each.name] = {name: value for name, value in told.items() if value is not None}
        schema["required"] += [each.name] * each.is_required
    return schema


def drawn(name: str, field: Mapping[str, Any]) -> dict[str, Any]:
    """As a form can ask for it: what is not a plain value is typed as JSON."""
    if field.get("type") in (None, "array", "object"):
        return {"type": "string", "format": "json", "title": name, "description": field.get("description", "")}
    return dict(field)


def form_for(form: type[BaseModel], state: Any) -> type[BaseModel]:
    """The model that checks the answer to a question."""
    return model_of_form(state) if form is Filled else form

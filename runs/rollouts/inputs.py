"""What a rollout is asked to do, and where."""

from collections.abc import Mapping
from typing import Annotated, Any, Self
from uuid import UUID

from pydantic import AfterValidator, Field, JsonValue, model_validator

from atlas.errors import AtlasError
from capabilities.contract import Schema
from capabilities.fields import StoreId

ROLLOUT, ON_ONE = "stores.each", "stores.one"
MAX_STORES = 500


class Work(Schema):
    capability: str | None = Field(default=None, max_length=100, description="A capability, a playbook or a skill.")
    workflow: UUID | None = None
    input: dict[str, JsonValue] = Field(default={}, description="The same for each store.")

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if (self.capability is None) == (self.workflow is None):
            raise ValueError("Give either `capability` or `workflow`")
        return self


class Rollout(Work):
    stores: Annotated[
        list[StoreId], Field(min_length=1, max_length=MAX_STORES), AfterValidator(lambda ids: list(dict.fromkeys(ids)))
    ]


def merged(old: Mapping[str, Any], new: Mapping[str, Any]) -> dict[str, Any]:
    """A correction adds to the input and to the stores. It drops no store, whose changes would then go unseen."""
    given, stores = new.get("input", {}), new.get("stores", [])
    if new.keys() - {"input", "stores"} or not (isinstance(given, dict) and isinstance(stores, list)):
        raise AtlasError("A run on several stores is corrected with `input`, an object, or `stores`, a list to add.")
    return {**old, "input": old["input"] | given, "stores": [*old["stores"], *stores]}


def step_for(store_id: UUID | str) -> str:
    return f"{ROLLOUT}/{store_id}"

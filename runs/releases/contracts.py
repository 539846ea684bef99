"""A contract test as it is written: what is given, and what is expected."""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeVar

from pydantic import AfterValidator, Field, JsonValue, SerializerFunctionWrapHandler, model_serializer

from capabilities.changes import Action
from capabilities.contract import Schema

MAX_TESTS = 20
MAX_ROWS = 200
SAMPLE = "sample"

Decision = Literal["ask", "auto", "none", "refused"]
Count = Annotated[int, Field(ge=0)]


def _unsaid() -> Any:
    """A field that is left out, which null would not stand for."""
    return Field(default_factory=lambda: ...)


class ExpectedRow(Schema):
    """Only the fields that are given are compared."""

    step: str | None = None
    capability: str | None = None
    target: str | None = None
    label: str | None = None
    field: str | None = None
    action: Action | None = None
    before: JsonValue = _unsaid()
    after: JsonValue = _unsaid()

    @property
    def given(self) -> dict[str, JsonValue]:
        values = {name: value for name, value in self if value is not ...}
        return {name: value for name, value in values.items() if value is not None or name in ("before", "after")}

    @model_serializer(mode="wrap")
    def _as_given(self, _: SerializerFunctionWrapHandler):  # type: ignore[no-untyped-def]
        return self.given


class Expectation(Schema):
    state: Literal["completed", "failed", "cancelled"] | None = Field(default=None, description="Default: completed.")
    error: str = Field(default="", max_length=500, description="Words that the run's error must have.")
    rows: list[ExpectedRow] | None = Field(
        default=None, max_length=MAX_ROWS, description="All the rows; or some of them, with `count` or `counts`."
    )
    count: Count | None = Field(default=None, description="Of all rows.")
    counts: dict[str, Count] = Field(default={}, description="Of rows, by step.")
    steps: dict[str, Literal["completed", "skipped", "failed", "cancelled"]] = {}
    result: dict[str, JsonValue] | None = Field(default=None, description="Only the keys that are given are compared.")
    decision: Decision | None = Field(default=None, description="What the rules make of its changes.")
    approver_role: Literal["editor", "owner"] | None = None
    second_person: bool | None = None


class ContractTest(Schema):
    name: str = Field(min_length=1, max_length=100)
    store: str | None = Field(default=None, max_length=200, description="`sample`, or a store's name or id.")
    answers: dict[str, Literal["approved", "rejected"] | dict[str, JsonValue]] = Field(
        default={}, description="By step: a decision, the answers to a form, a signal, or a call's result."
    )
    expect: Expectation = Expectation()

    @property
    def steps(self) -> set[str]:
        """Those that it names."""
        of_rows = (row.step for row in self.expect.rows or () if row.step)
        return {*self.answers, *self.expect.counts, *self.expect.steps, *of_rows}


class WorkflowTest(ContractTest):
    input: dict[str, JsonValue] = {}


class RuleTest(ContractTest):
    capability: str = Field(default="", max_length=100, description="Default: the rule's.")
    input: dict[str, JsonValue] = {}


class SpecialistTest(ContractTest):
    goal: str = Field(min_length=1, max_length=4000)


def _named_apart(tests: Sequence[ContractTest]) -> Sequence[ContractTest]:
    for name, count in Counter(test.name for test in tests).items():
        if count > 1:
            raise ValueError(f"Two tests have the name “{name}”. Rename one")
    return tests


Test = TypeVar("Test", bound=ContractTest)
Tests = Annotated[list[Test], Field(max_length=MAX_TESTS), AfterValidator(_named_apart)]

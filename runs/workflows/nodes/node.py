"""What every type of node has."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import ConfigDict, Field, FiniteFloat, JsonValue, with_config
from typing_extensions import TypedDict

from capabilities.contract import Schema
from capabilities.expressions import sources_in
from capabilities.plans import Dollars, Flow, Key
from runs.workflows.resources import Resources

BRANCH_NAME = r"[A-Za-z0-9_][A-Za-z0-9_-]{0,39}"

Need = Annotated[str, Field(pattern=rf"^[A-Za-z0-9_][A-Za-z0-9_.-]*(:{BRANCH_NAME})?$", max_length=105)]
Computed = TypedDict("Computed", {"$": str})
with_config(ConfigDict(extra="forbid"))(Computed)
Text = Annotated[str, Field(min_length=1)] | Computed

Flaw = tuple[str, str]  # A field, and what is wrong with it.


class NodePosition(Schema):
    x: FiniteFloat
    y: FiniteFloat


class Node(Schema):
    """A type's docstring describes it in the palette."""

    NAME: ClassVar[str]
    CALLS: ClassVar[str]  # The capability that it compiles to.
    ARGUMENTS: ClassVar[str] = ""  # The field that holds that one's arguments, unless they are its settings.

    key: Key
    title: str = Field(default="", max_length=100)
    needs: list[Need] = Field(default=[], description="What comes first: `KEY`, or `KEY:EXIT` such as `check:yes`.")
    when: str | None = Field(default=None, description="CEL. The node is skipped if it is false.")
    optional: bool = Field(default=False, description="If it fails, the run goes on and ends `partial`.")
    position: NodePosition | None = Field(default=None, description="On the canvas.")

    @property
    def called(self) -> str:
        return self.CALLS

    @property
    def arguments(self) -> dict[str, JsonValue]:
        apart = COMMON - {"attempts"} if isinstance(self, Reattempted) else COMMON
        return self.model_dump(mode="json", exclude=apart, exclude_none=True)

    @property
    def exits(self) -> Sequence[str]:
        """Beyond `error`, and the plain one."""
        return ()

    @property
    def body(self) -> Sequence["Node"]:
        return ()

    @property
    def flow(self) -> Flow:
        return {}

    @property
    def limits(self) -> dict[str, Any]:
        names = ("attempts", "timeout", "budget") if isinstance(self, Retried) else ("budget",)
        return {name: self.__dict__.get(name) for name in names}

    def expressions(self) -> Iterator[tuple[str, str]]:
        """Each field's CEL."""
        if self.when:
            yield "when", self.when
        arguments = self.arguments
        for name, value in ({"": arguments} if "$" in arguments else arguments).items():
            yield from ((f"{self.ARGUMENTS}.{name}".strip("."), source) for source in sources_in(value))

    def flaws(self) -> Iterator[Flaw]:
        """Those that its schema does not catch."""
        return iter(())

    def lacks(self, resources: Resources) -> Iterator[Flaw]:
        """What it needs of the workspace, and would not find now."""
        return iter(())


class Retried(Schema):
    attempts: int | None = Field(default=None, ge=1, le=100, description="Calls in all, while a failure may pass.")
    timeout: float | None = Field(default=None, ge=0.1, le=86_400, description="Seconds for one call.")


class Reattempted(Schema):
    """For a node whose work is a mission. Its calls have their own attempts, so this is an argument and no limit."""

    attempts: int | None = Field(default=None, ge=1, le=10, description="Tries in all, if its mission fails.")


class Budgeted(Schema):
    budget: Dollars | None = Field(default=None, description="US dollars, for this node and all that it starts.")


COMMON = {"type", *Node.model_fields, *Retried.model_fields, *Budgeted.model_fields}


def with_limits(node: Node, above: Retried) -> Node:
    """The attempts and timeout of a loop or a sub-workflow are those of each step in it that has none of its own."""
    if not (isinstance(node, Retried) and (above.attempts or above.timeout)):
        return node
    return node.model_copy(
        update={"attempts": node.attempts or above.attempts, "timeout": node.timeout or above.timeout}
    )


def walk(nodes: Sequence[Node], above: str = "") -> Iterator[tuple[str, Node]]:
    """Each node with its path, such as `loop/price`."""
    for node in nodes:
        yield (path := above + node.key), node
        if steps := node.__dict__.get("steps"):
            yield from walk(steps, f"{path}/")
        else:
            yield from ((path, implied) for implied in node.body)

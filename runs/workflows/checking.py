"""Finds the faults that a document has by itself: in its graph, its expressions and its arguments."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter

from atlas.errors import AtlasError
from capabilities.expressions import compile_expression, sources_in
from capabilities.plans import FACTS_KEY, MAX_STEPS
from capabilities.registry.installed import installed
from runs.workflows.document import RESULT_KEY, WorkflowDocument
from runs.workflows.faults import WorkflowFault, argument_flaws, fault
from runs.workflows.nodes.for_each import ForEachNode
from runs.workflows.nodes.node import Flaw, Node
from runs.workflows.reading import UnreadNode

_VARIABLES = frozenset({"input", "steps", "errors", "facts"})


@dataclass(frozen=True)
class _Scope:
    """What an expression can read."""

    inputs: frozenset[str]  # Empty if the document declares none.
    is_before: Callable[[str], bool]
    variables: frozenset[str] = _VARIABLES


def own_faults(document: WorkflowDocument) -> Iterator[WorkflowFault]:
    inputs = frozenset(each.name for each in document.inputs)
    yield from _in_graph(document.steps, "", _Scope(inputs, lambda key: False))
    at_the_end = _Scope(inputs, {node.key for node in document.steps}.__contains__)
    for source in sources_in(document.result):
        yield from (fault(None, "result", message) for message in _in_expression(source, at_the_end))
    if document.result is not None and len(document.steps) >= MAX_STEPS:
        yield fault(None, "steps", f"A run can have {MAX_STEPS:,} steps, of which its result is one")
    for place, test in enumerate(document.tests):
        for named in sorted(each for each in test.steps if not at_the_end.is_before(each.partition("/")[0])):
            yield fault(None, f"tests.{place}", f"“{test.name}” names “{named}”, which is not a step")


def _in_graph(nodes: Sequence[Node], above: str, outer: _Scope) -> Iterator[WorkflowFault]:
    by_key: dict[str, Node] = {}
    for node in nodes:
        if by_key.setdefault(node.key, node) is not node:
            yield fault(above + node.key, "key", f"Two steps have the key “{node.key}”. Rename one")
        if node.key in (FACTS_KEY, RESULT_KEY):
            yield fault(above + node.key, "key", "Atlas keeps this key for a step of its own. Rename it")
    bit = {key: 1 << place for place, key in enumerate(by_key)}
    try:
        upstream = _upstream(by_key, bit)
    except CycleError as error:
        cycle = error.args[1]
        yield fault(above + cycle[0], "needs", f"These steps need each other: {' → '.join(cycle[:20])}")
        upstream = dict.fromkeys(bit, -1)
    for node in nodes:

        def is_before(key: str, before: int = upstream[node.key]) -> bool:
            return bool(bit[key] & before) if key in bit else outer.is_before(key)

        yield from (fault(above + node.key, "needs", message) for message in _in_needs(node, by_key))
        yield from _in_node(node, above + node.key, _Scope(outer.inputs, is_before, outer.variables))


def _upstream(nodes: dict[str, Node], bit: dict[str, int]) -> dict[str, int]:
    """For each node, the bits of all that come before it."""
    needs = {key: {need.partition(":")[0] for need in node.needs} & nodes.keys() for key, node in nodes.items()}
    upstream: dict[str, int] = {}
    for key in TopologicalSorter(needs).static_order():
        upstream[key] = 0
        for need in needs[key]:
            upstream[key] |= upstream[need] | bit[need]
    return upstream


def _in_needs(node: Node, others: dict[str, Node]) -> Iterator[str]:
    for key, _, exit in (need.partition(":") for need in node.needs):
        if (other := others.get(key)) is None:
            yield f"It needs “{key}”, which is not a step beside it"
        elif exit and exit != "error" and exit not in other.exits and not isinstance(other, UnreadNode):
            yield f"“{key}” has no exit “{exit}”. It has: {', '.join([*other.exits, 'error'])}"


def _in_node(node: Node, path: str, scope: _Scope) -> Iterator[WorkflowFault]:
    flaws = list(node.flaws()) or list(_in_arguments(node))
    flaws += [(field, message) for field, source in node.expressions() for message in _in_expression(source, scope)]
    yield from (fault(path, *flaw) for flaw in flaws)
    if isinstance(node, ForEachNode):
        inner = _in_graph(node.body, f"{path}/", replace(scope, variables=scope.variables | {"item", "index"}))
        yield from inner if node.steps else (fault(path, each.field, each.message) for each in inner)


def _in_arguments(node: Node) -> Iterator[Flaw]:
    if capability := installed().get(node.called):
        for field, message in argument_flaws(capability.input, node.arguments):
            yield f"{node.ARGUMENTS}.{field}".strip("."), message


def _in_expression(source: str, scope: _Scope) -> Iterator[str]:
    try:
        expression = compile_expression(source)
    except AtlasError as error:
        yield str(error)
        return
    yield from expression.mistakes
    if not expression.variables <= scope.variables:
        for name in sorted(expression.free_variables - scope.variables):
            yield f"It reads `{name}`, and can read only {', '.join(sorted(scope.variables))}. A text needs quotes"
    for key in sorted(expression.steps):
        if not scope.is_before(key):
            yield f"It reads steps.{key}, which does not come before it. Add that to `needs`"
    for name in sorted({name for name, _ in expression.inputs} - scope.inputs) if scope.inputs else ():
        yield f"It reads input.{name}, which is not among the workflow's `inputs`"

"""Says in plain words what a workflow does. It is computed, so it needs no model and cannot flatter."""

from collections.abc import Iterator, Mapping, Sequence
from graphlib import TopologicalSorter
from uuid import UUID

from pydantic import JsonValue

from capabilities.expressions import source_of
from capabilities.plans import Plan
from capabilities.registry.installed import gated_ids, installed
from capabilities.registry.sources import Entry
from runs.authoring.values import expression_in_words, in_words
from runs.releases.models import Stage
from runs.workflows.document import WorkflowDocument
from runs.workflows.fields import DeclaredField
from runs.workflows.nodes.artifact import ArtifactNode
from runs.workflows.nodes.capability import CapabilityNode
from runs.workflows.nodes.condition import ConditionNode
from runs.workflows.nodes.for_each import ForEachNode
from runs.workflows.nodes.node import Node
from runs.workflows.nodes.workflow import WorkflowNode
from runs.workflows.versions import document_of, starting_version, versions_at

MAX_LINES, MAX_LINE = 40, 400

Numbers = Mapping[str, str]  # Each step's, by its key.

# By the type of node. A name in braces is one of its settings.
_DOES = {
    "agent": "has the language model pursue {goal}",
    "skill": "has the language model follow the skill {skill} for {goal}",
    "approval": "asks for an approval of {question}",
    "form": "asks you {question}",
    "person": "asks {member} {question}",
    "wait": "waits {seconds} seconds",
    "join": "brings the branches together",
    "memory": "uses memory to {action} {text}",
}
_EXITS = {"": "", "error": " fails", "approved": " is approved", "rejected": " is rejected"}


def explanation_of(document: WorkflowDocument) -> list[str]:
    """Its inputs and its steps, a line each."""
    inputs = [f"Its inputs: {'; '.join(map(_input, document.inputs))}."] * bool(document.inputs)
    lines = [_cut(line) for line in (*inputs, *_lines(document.steps, "", {}))]
    more = [f"And {len(lines) - MAX_LINES:,} more steps, which the canvas shows."] * (len(lines) > MAX_LINES)
    return [*lines[:MAX_LINES], *more]


def steps_of_playbook(entry: Entry) -> list[str]:
    """For a built-in one, or a workflow as it would start now."""
    if (native := installed().get(entry.id)) and isinstance(native.call, Plan):
        return [f"{place}. {step.title or step.key}." for place, step in enumerate(native.call.steps, start=1)]
    return explanation_of(document_of(starting_version(UUID(entry.id))))


def _cut(line: str) -> str:
    return line if len(line) <= MAX_LINE else f"{line[: MAX_LINE - 1]}…"


def _input(field: DeclaredField) -> str:
    usual = "" if field.default is None else f"by default {in_words(field.default)}"
    facts = ", ".join(filter(None, [field.description.rstrip("."), usual]))
    return f"{field.name} ({facts})" if facts else field.name


def _lines(nodes: Sequence[Node], above: str, outer: Numbers) -> Iterator[str]:
    ordered = _in_order(nodes)
    numbers = {**outer, **{node.key: f"{above}{place}" for place, node in enumerate(ordered, start=1)}}
    for node in ordered:
        said = ", ".join(filter(None, [_after(node, numbers), _if(node, numbers), f"it {_does(node, numbers)}"]))
        parts = [_as_a_sentence(node.title), f"{said[0].upper()}{said[1:]}.", *_remarks(node)]
        yield f"{numbers[node.key]}. {' '.join(filter(None, parts))}"
        if isinstance(node, ForEachNode) and node.steps:
            yield from _lines(node.steps, f"{numbers[node.key]}.", numbers)


def _as_a_sentence(title: str) -> str:
    return f"{title}." if title and title[-1] not in ".?!" else title


def _in_order(nodes: Sequence[Node]) -> list[Node]:
    by_key = {node.key: node for node in nodes}
    needs = {node.key: [need.partition(":")[0] for need in node.needs] for node in nodes}
    return [by_key[key] for key in TopologicalSorter(needs).static_order()]


def _after(node: Node, numbers: Numbers) -> str:
    needs = (need.partition(":") for need in node.needs)
    link = " or " if node.flow.get("join") == "any" else " and "
    said = link.join(f"step {numbers[key]}{_EXITS.get(exit, f' takes “{exit}”')}" for key, _, exit in needs)
    return said and f"after {said}"


def _if(node: Node, numbers: Numbers) -> str:
    return f"only if {_condition(node.when, numbers)}" if node.when else ""


def _condition(source: str, numbers: Numbers) -> str:
    said = expression_in_words(source, numbers)
    return f"{said} holds" if said.startswith("what ") else said


def _does(node: Node, numbers: Numbers) -> str:
    settings = node.model_dump(mode="json", exclude={"steps"})
    match node:
        case CapabilityNode():
            return _call(node.capability, node.args, numbers)
        case ForEachNode():
            body = _call(node.capability, node.args, numbers) if node.capability else "does the steps below"
            return f"goes through {in_words(settings['items'], numbers)}, and for each item {body}"
        case ConditionNode():
            return _choice(node, settings["question"], numbers)
        case ArtifactNode():
            content = settings["rows"] if node.markdown is None else settings["markdown"]
            holding = f", holding {in_words(content, numbers)}" if source_of(content) else ""
            return f"delivers {in_words(settings['name'], numbers)}{holding}"
        case WorkflowNode():
            name = (
                versions_at(Stage.PRODUCTION).filter(workflow_id=node.workflow).values_list("name", flat=True).first()
            )
            return f"runs the workflow “{name or node.workflow}”{_with(node.input, numbers)}"
    words = {name: in_words(value, numbers) for name, value in settings.items()} | {"action": settings.get("action")}
    signal = f", or until the signal {words['signal']}" if settings.get("signal") else ""
    return _DOES.get(settings["type"], f"is a step of the type “{node.NAME}”").format_map(words) + signal


def _call(capability_id: str, args: dict[str, JsonValue], numbers: Numbers) -> str:
    name = capability.name if (capability := installed().get(capability_id)) else capability_id
    return f"uses “{name}”{_with(args, numbers)}"


def _with(args: dict[str, JsonValue], numbers: Numbers) -> str:
    return f" with {in_words(args, numbers)}" if args else ""


def _choice(node: ConditionNode, question: JsonValue, numbers: Numbers) -> str:
    branches = (
        f"“{each.name}”{f' if {_condition(each.when, numbers)}' if each.when else ''}" for each in node.branches
    )
    if question:
        return f"asks the language model {in_words(question, numbers)}, to take {' or '.join(branches)}"
    return f"takes {', or else '.join(branches)}"


def _remarks(node: Node) -> Iterator[str]:
    called = node.capability if isinstance(node, CapabilityNode | ForEachNode) else None
    if called in gated_ids():
        yield "That is a change, under the usual approval."
    if node.optional:
        yield "If it fails, the rest goes on."

"""One run's conversation with its model: stored whole, and cut down to fit a prompt."""

from collections.abc import Iterator
from typing import Any

from pydantic import TypeAdapter

from capabilities.llm.chat import Answered, Call, Returned, Said, Utterance
from runs.agent.models import Line
from runs.engine.context import StepContext

MAX_RESULT = 6000  # Characters of one result in a prompt. The rest is read by reference.
MAX_WHOLE = 500_000
STUB = 200

_UTTERANCE: TypeAdapter[Said | Answered | Returned] = TypeAdapter(Utterance)


def storable(text: str) -> str:
    return text.encode(errors="replace").decode().replace("\0", "")


def _cleaned(value: Any) -> Any:
    """A model can write what PostgreSQL cannot hold."""
    if isinstance(value, dict):
        return {storable(name): _cleaned(each) for name, each in value.items()}
    if isinstance(value, list):
        return [_cleaned(each) for each in value]
    return storable(value) if isinstance(value, str) else value


class Conversation:
    """New lines are kept in memory until `save`, so that none is written while a model is being called."""

    def __init__(self, ctx: StepContext, lines: list[Line]) -> None:
        self._ctx, self.lines = ctx, lines
        self._unsaved: list[Line] = []

    @property
    def open_turn(self) -> tuple[Line, Answered] | None:
        """The model's last turn, if nothing has come after it."""
        if self.lines and isinstance(last := _utterance(self.lines[-1]), Answered):
            return self.lines[-1], last
        return None

    @property
    def next_number(self) -> int:
        return self.lines[-1].number + 1 if self.lines else 1

    def add(self, utterance: Said | Answered | Returned, **fields: Any) -> Line:
        line = Line(
            workspace_id=self._ctx.member.workspace_id,
            run_id=self._ctx.run_id,
            number=self.next_number,
            utterance=_cleaned(utterance.model_dump()),
            **fields,
        )
        self.lines.append(line)
        self._unsaved.append(line)
        return line

    def add_result(self, call: Call, text: str, *, failed: bool = False, proof: bool = False) -> None:
        ref, whole = f"r{self.next_number}", ""
        if len(text) > MAX_RESULT and call.tool != "read":
            whole = storable(text[:MAX_WHOLE])
            text = f"{text[:MAX_RESULT]}\n[Cut at {MAX_RESULT} of {len(whole)} characters. `read` {ref} has the rest.]"
        returned = Returned(call=call.id, tool=call.tool, text=f"[{ref}] {text}", failed=failed)
        self.add(returned, whole=whole, proof=proof)

    def save(self) -> None:
        self._ctx.begin_writes()
        Line.objects.bulk_create(self._unsaved)
        self._unsaved = []

    def fitted(self, characters: int) -> list[Said | Answered | Returned]:
        """All that the person said stays. Older results shrink to a stub, and then the oldest turns go."""
        fitted: list[Said | Answered | Returned] = []
        room, is_full = characters - sum(_size(line) for line in self.lines if line.utterance["role"] == "user"), False
        for place, turn in enumerate(_turns_backwards(self.lines)):
            utterances = [_utterance(line) for line in turn]
            if place and room < characters / 2:
                utterances = [_stub(each) for each in utterances]
            if not isinstance(utterances[0], Said):
                room -= sum(len(each.model_dump_json(exclude={"native"})) for each in utterances)
                if is_full := is_full or (room < 0 and place > 0):
                    continue
            fitted[:0] = utterances
        return fitted


def _utterance(line: Line) -> Said | Answered | Returned:
    return _UTTERANCE.validate_python(line.utterance)


def _size(line: Line) -> int:
    return len(line.utterance["text"])


def _turns_backwards(lines: list[Line]) -> Iterator[list[Line]]:
    """A model's turn comes with its results. Results whose turn was not loaded are left out."""
    results: list[Line] = []
    for line in reversed(lines):
        if (role := line.utterance["role"]) == "tool":
            results.insert(0, line)
        else:
            yield [line, *results] if role == "model" else [line]
            results = []


def _stub(utterance: Said | Answered | Returned) -> Said | Answered | Returned:
    if isinstance(utterance, Returned) and len(utterance.text) > STUB:
        return utterance.model_copy(update={"text": f"{utterance.text[:STUB]}… [`read` this ref for the rest.]"})
    return utterance

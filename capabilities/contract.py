"""What a capability declares, what it is given, and what it may answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from functools import cached_property
from typing import Any, Literal, Protocol
from uuid import UUID

from django.db.models import QuerySet
from pydantic import BaseModel, ConfigDict, JsonValue

from artifacts.models import ArtifactVersion
from artifacts.references import ArtifactRef, Source
from atlas.workspaces.models import Member, Store
from capabilities.changes import ChangeSet, Destination
from capabilities.plans import Plan


class Risk(StrEnum):
    READ = "read"
    SAFE_WRITE = "safe_write"
    EXTERNAL_WRITE = "external_write"
    DESTRUCTIVE = "destructive"
    SPENDS_MONEY = "spends_money"


class Latency(StrEnum):
    """Where the time goes, which decides where the call runs."""

    INSTANT = "instant"  # Microseconds of Python and no I/O: called in line.
    NETWORK = "network"  # Waits on the database or a service: shares a pool of threads.
    HEAVY = "heavy"  # Computes, or calls native code: has a process to itself.


class Schema(BaseModel):
    """The base of inputs and results. An unknown field is an error, so a typo never passes for a default."""

    model_config = ConfigDict(frozen=True, extra="forbid")


@dataclass(frozen=True, slots=True)
class Done:
    """The step is finished. `verified` is false when only a model's or a tool's word backs the result."""

    result: BaseModel
    verified: bool = True
    partial: bool = False  # Some of what was asked was not done.


class WaitReason(StrEnum):
    TIME = "time"
    USER = "user"
    APPROVAL = "approval"
    CONNECTION = "connection"
    HUMAN = "human"


@dataclass(frozen=True, slots=True)
class Wait:
    """Holds no worker. The capability is called again with `state`, on a signal for `key` or at expiry."""

    reason: WaitReason
    key: str = ""
    seconds: float | None = None
    state: JsonValue = None


AGAIN = Wait(WaitReason.TIME, seconds=0)  # Commits what the call has written, and calls it again.


def signal_key(name: str) -> str:
    """The wake key of a signal that a client sends. The prefix keeps clients away from every other wait."""
    return f"signal:{name}"


@dataclass(frozen=True, slots=True)
class Ask:
    """A wait for the person. Their answer is checked against `form`, and arrives as `Context.signal`.

    The UI draws the form from its JSON Schema. Fields typed `FileId` or `StoreId` get a picker, and
    a `FileId` is also filled from the attachment of the person's next message.
    """

    question: str
    form: type[BaseModel]
    state: JsonValue = None
    seconds: float | None = None  # Then it is called again with no answer.
    key: str = ""  # A signal for it does the same.
    schema: Mapping[str, Any] | None = None  # Drawn in place of `form`'s, for fields that are known only now.


class Choice(Schema):
    """A capability that a reply offers. A message that names its id starts it."""

    id: str
    name: str
    description: str
    reason: str  # Why this person cannot start it now, or blank.


@dataclass(frozen=True, slots=True)
class Spawn:
    """Adds steps to the run. The capability is called again with `state` and their results."""

    plan: Plan
    input: Mapping[str, JsonValue]
    state: JsonValue = None


Answer = Done | Wait | Ask | Spawn


@dataclass(frozen=True, slots=True)
class Resumption:
    """Why a capability is being called again."""

    state: JsonValue
    signal: Mapping[str, JsonValue] | None  # None after an expiry or a spawn.
    results: Mapping[str, JsonValue]  # Of the spawned steps that completed, by key.


class Context(Protocol):
    """A capability's view of its run. Queries made during the call are confined to the run's workspace."""

    @property
    def run_id(self) -> UUID: ...

    @property
    def member(self) -> Member:
        """The person for whom the run acts."""

    @property
    def store(self) -> Store | None:
        """The run's store, as it is now. The gate has checked it; a capability works on no other."""

    @property
    def staging(self) -> bool:
        """Whether the run only rehearses. A rehearsal that would keep something on its way must then not."""

    @property
    def resumed(self) -> Resumption | None:
        """None on the first call."""

    def thread_stores(self) -> QuerySet[Store]:
        """The stores on which this thread's other runs worked, latest first, within the person's scope."""

    def raise_if_cancelled(self) -> None:
        """Ends the call if its step was cancelled or given to another worker. Cheap enough for a loop."""

    def spend(self, amount: Decimal) -> None:
        """Books what this call has really cost, in US dollars, against the `cost` that was reserved for it."""

    def begin_writes(self) -> None:
        """Opens the transaction that will also record the step's answer.

        Database writes made from here on happen once: they vanish if the call raises, the worker dies
        or the lease is lost. Call it as late as possible. The methods below call it themselves.
        """

    def use_store(self, store: Store) -> None:
        """Sets the run's store, which can be done once."""

    def save_artifact(
        self, *, name: str, title: str, data: BaseModel, sources: Sequence[Source] = (), deliver: bool = False
    ) -> ArtifactVersion:
        """Stores `data` as the kind whose model it is. A `name` used before in this run gets a new version.

        Delivered artifacts are the run's `artifacts`; the others are working material for them.
        """

    def save_file(self, *, name: str, filename: str, content: bytes, deliver: bool = False) -> ArtifactVersion:
        """Like `save_artifact`, for a file that is downloaded byte for byte."""

    def reply(self, text: str, artifacts: Sequence[ArtifactRef] = (), choices: Sequence[Choice] = ()) -> None:
        """Answers the message that started the run, in plain text. Does nothing on a run with no thread."""


@dataclass(frozen=True, slots=True)
class Temporary:
    """A change of another run on this store that has not ended yet, such as a sale."""

    title: str
    starts_at: datetime
    ends_at: datetime
    targets: frozenset[str]


class Rehearsal(Context, Protocol):
    """The context in which a change set is made."""

    @property
    def originals(self) -> Mapping[tuple[str, str], JsonValue]:
        """By target and field, the values that this step overwrote before it was corrected.

        Rehearse as if they still stood: the gate then starts each row from what it left there, and puts back
        whatever the new rows no longer cover. So +8% corrected to +10% ends at +10%.
        """

    @property
    def unticked(self) -> frozenset[tuple[str, str]]:
        """What an approver left out of an earlier version of this step. The gate leaves those rows alone."""

    def temporaries(self) -> list[Temporary]:
        """Those approved or awaiting approval. A stopped one whose values stand is given with `ends_at` set to now."""


@dataclass(frozen=True, slots=True)
class Write:
    """A capability that changes something. The gate asks for approval, applies, proves and undoes it.

    `rehearse` changes nothing at the destination. Its capability's `output` is `Written`.
    """

    rehearse: Callable[[Rehearsal, Any], ChangeSet | Ask | Wait]
    destination: Callable[[Context], Destination] | None  # None only for undo, whose rows go where they came from.


class Written(Schema):
    """How many rows of a change set ended in each state."""

    approval: UUID | None  # None if there was nothing to change.
    verified: int = 0
    unverified: int = 0
    conflict: int = 0
    failed: int = 0


@dataclass(frozen=True, slots=True)
class Request:
    """A message, as a trigger sees it."""

    words: str  # Lower case, without accents, with runs of space and punctuation as one space. A leading / stays.
    attachments: Sequence[UUID]
    text: str  # As it was written.
    time_zone: str  # The sender's, unchecked. Blank if they gave none.


@dataclass(frozen=True, slots=True)
class Trigger:
    """How a message starts or corrects a capability when no model is there to choose."""

    command: str  # Without its slash.
    example: str
    start: Callable[[Request], dict[str, JsonValue] | None]  # The input, if the message asks for this.
    # Given the input so far.
    correct: Callable[[Request, Mapping[str, JsonValue]], dict[str, JsonValue] | None] | None = None
    # What to reply to a correction that has nothing to change. The input is None if there is no run to correct.
    explain: Callable[[Request, Mapping[str, JsonValue] | None], str | None] | None = None
    hint: str = ""  # Follows the capability's description in the list of what Atlas understands.
    defers: bool = False  # It is about later, so it is tried first: “remind me to audit my store” starts no audit.
    mission: bool = True  # If not, its run is a chat reply, and as private as the thread.


@dataclass(frozen=True, kw_only=True)
class Capability:
    """Declare one at the top level of a file in a field's `calls` folder, and the registry finds it.

    `call` is a function, a `Write`, or for a playbook the plan that it expands to. A function raises `AtlasError`
    to fail its step with a message for the person, `TransientError` or `UncertainError` to be called again, or
    `ConnectionNeededError` to wait. A function that risks more than a safe write is approved as one `call` row,
    and must answer `Done`.
    """

    id: str
    version: int
    name: str
    description: str
    domain: str
    input: type[BaseModel]
    output: type[BaseModel]
    call: Callable[[Context, Any], Answer] | Write | Plan
    risk: Risk = Risk.DESTRUCTIVE
    latency: Latency = Latency.NETWORK
    activity: Literal["planning", "running", "verifying"] = "running"  # The run's state during the call.
    repeatable: bool = True  # If not, a call that may have had its effect fails instead of being made again.
    timeout: float = 600  # Seconds for one call. Waits between calls do not count.
    attempts: int = 5
    continues: tuple[int, ...] = ()  # Older versions whose steps, with their arguments and saved state, it can take on.
    reads: Callable[[Context, Any], JsonValue] | None = None  # Versions of what it reads beyond its arguments.
    cost: Callable[[Any], Decimal] | None = None  # The most that a call with these arguments can cost, in US dollars.
    title: Callable[[Any], str] | None = None  # Of a run with these arguments. Default: its name.
    # Makes a run's new input from the old one and a correction. Default: the correction's fields replace the old.
    merge: Callable[[Mapping[str, Any], Mapping[str, Any]], dict[str, Any]] = lambda old, new: {**old, **new}
    supervises: bool = False  # It answers for the steps that it spawns: their failures and replies are not the run's.
    private: bool = False  # A run of it is like a chat reply: no colleague sees it.
    for_models: bool = True  # False for a part of a playbook, or of Atlas's own plumbing.
    personal: bool = False  # It changes only what is the person's own, and has the risk `READ` so that a viewer may.
    harmless: bool = False  # A safe write that loses nothing and starts nothing, so a model makes it unconfirmed.
    rehearsable: bool = True  # If not, a staging run fails at it. Other writes are shown there, and not made.
    stand_in: Callable[[Any, Any], Answer] | None = None  # Gives a staging run the result of a function that writes.
    trigger: Trigger | None = None
    connection: str = ""  # The id of the provider without which it cannot work.
    phrases: tuple[str, ...] = ()  # How people ask for it, beyond what its domain's manifest lists.

    @cached_property
    def gated(self) -> bool:
        """Whether it acts only through an approved change set."""
        if isinstance(self.call, Write | Plan):
            return isinstance(self.call, Write)
        return self.risk not in (Risk.READ, Risk.SAFE_WRITE)

    @property
    def writes(self) -> bool:
        return self.risk != Risk.READ or self.personal

    @property
    def versions(self) -> tuple[int, ...]:
        return (self.version, *self.continues)

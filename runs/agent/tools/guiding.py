"""`get_guidance`, and what a playbook's level lets a model do with it."""

from pydantic import Field

from atlas.errors import ConflictError
from capabilities.contract import Schema
from capabilities.registry.search import Hit
from capabilities.registry.sources import Activation
from capabilities.registry.states import State
from runs.agent.tools import finding
from runs.agent.tools.tool import OwnTool
from runs.agent.working import Work, Working
from runs.authoring.explaining import steps_of_playbook
from runs.models import Message
from runs.playbooks.entries import KINDS
from runs.playbooks.matching import as_set, is_named, may_be_offered, only_by_name
from runs.threads.matching import choice_of

MAX_STEPS = 30
LATEST_REPLIES = 2  # An offer, and the model's own words after it.
_ON_CALLING = {
    Activation.ON_REQUEST: "Call it to start it.",
    Activation.SUGGESTED: "Call it: it starts if the merchant named it, and is otherwise offered to them.",
    Activation.AUTOMATIC: "Call it if it fits the request.",
}


class Task(Schema):
    task: str = Field(min_length=1, max_length=500)


def guide(working: Working, args: Task) -> Work:
    found, asked = finding.search(working.ctx, args.task), _asked(working)
    fitting = (hit for hit in found.hits if hit.entry.kind in KINDS and may_be_offered(hit.entry, asked))
    playbook = next((hit for hit in fitting if working.may_use(hit.entry)), None)
    parts = [_told(playbook) if playbook else "No playbook fits.", *(pack.guidance for pack in found.packs)]
    finding.offer(working, [playbook] if playbook and playbook.state == State.ACTIVE else [])
    return {"text": "\n\n".join(parts)}


def _told(hit: Hit) -> str:
    entry = hit.entry
    heading = f"The nearest playbook is “{entry.name}”, the tool {entry.id}. {entry.description}"
    return "\n".join([heading, *steps_of_playbook(entry)[:MAX_STEPS], hit.reason or _ON_CALLING[entry.activation]])


def instead_of_starting(working: Working, hit: Hit) -> Work | None:
    """Offers or refuses a playbook that the person's own words may not start. None if they may."""
    ctx = working.ctx
    entry = as_set(ctx.member, hit.entry)
    if entry.kind not in KINDS or (entry.kind == "playbook" and entry.activation == Activation.AUTOMATIC):
        return None
    if is_named(entry, asked := _asked(working)) or _was_just_offered(working, hit):
        return None
    if entry.activation == Activation.ON_REQUEST:
        raise ConflictError(f"{only_by_name(entry)} The merchant has not named it.")
    if entry.activation == Activation.AUTOMATIC and _is_the_best_match(working, hit, asked):
        return None
    ctx.reply(f"“{entry.name}” may fit this. I have not started it.", choices=[choice_of(hit)])
    return {"text": "Not started, since the merchant did not name it. They have been offered it.", "acted": True}


def _asked(working: Working) -> str:
    """In the person's words: a mission's goal may be a model's, which could name any playbook."""
    first, message_id = working.lineage[0], working.ctx.head.message_id
    if working.at_desk or not message_id:
        return f"{first.goal}\n{first.instruction}"
    said = Message.objects.filter(thread_id=working.ctx.head.stream_id, id=message_id).values_list("text", flat=True)
    return "\n".join(said)


def _was_just_offered(working: Working, hit: Hit) -> bool:
    """So that “yes, please” takes up an offer."""
    head = working.ctx.head
    if not (working.at_desk and head.message_id):
        return False
    replies = Message.objects.filter(thread_id=head.stream_id, author=None, id__lt=head.message_id).order_by("-seq")
    offers = replies.values_list("choices", flat=True)[:LATEST_REPLIES]
    return any(choice["id"] == hit.entry.id for choices in offers for choice in choices)


def _is_the_best_match(working: Working, hit: Hit, asked: str) -> bool:
    return [each.entry.id for each in finding.search(working.ctx, asked).hits[:1]] == [hit.entry.id]


GUIDANCE = OwnTool("get_guidance", "Gives the playbook and the advice that fit a task.", Task, guide)

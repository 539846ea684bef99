"""`chat.reply`"""

from pydantic import Field

from capabilities.contract import Capability, Choice, Context, Done, Risk, Schema
from capabilities.registry.search import look_up
from capabilities.registry.sources import Activation
from runs.authoring.triggers import NEEDS_A_MODEL, asks_to_build
from runs.engine.states import ENDED, Queue
from runs.models import Run
from runs.playbooks.matching import as_set, only_by_name
from runs.steering.orders import EXAMPLES
from runs.steering.progress import progress_of
from runs.threads.matching import choice_of, likely_matches, record_domains
from runs.threads.routing import triggers

MAX_MISSIONS = 5


class ReplyInput(Schema):
    explanation: str = Field(default="", description="Said in place of the list of requests.")
    unused: list[str] = Field(default=[], description="The names of the message's attachments.")
    request: str = Field(default="", description="What was asked, to offer the capabilities that may fit it.")
    playbook: str = Field(default="", description="One that the message would have started, were it automatic.")


class Reply(Schema):
    text: str
    choices: list[Choice]


def not_used(files: list[str]) -> str:
    names = ", ".join(f"“{name}”" for name in files)
    return f"I did not use {names}. To have an export audited, send it in a message of its own."


def reply(ctx: Context, args: ReplyInput) -> Done:
    if args.playbook:
        return _hold_back(ctx, args.playbook)
    likely = likely_matches(ctx.member, "" if args.explanation else args.request, ctx.store)
    choices = [choice_of(hit) for hit in likely.hits]
    this = Run.objects.filter(id=ctx.run_id).values("stream_id")
    missions = (
        Run.objects.filter(stream_id__in=this, queue=Queue.MISSIONS).exclude(state__in=ENDED).exclude(id=ctx.run_id)
    )
    progress = [progress_of(card) for card in missions.order_by("-id").values_list("card", flat=True)[:MAX_MISSIONS]]
    requests = [
        f"• “{trigger.example}” or /{trigger.command}: {capability.description} {trigger.hint}".rstrip()
        for capability, trigger in triggers()
    ]
    abilities = ["I have no language model, so I can't chat freely. I understand these requests:", *requests]
    abilities.append(f"• {EXAMPLES}: Steers a mission.")
    unused = [not_used(args.unused)] if args.unused else []
    answer = [args.explanation] if args.explanation else _offer(choices, likely.notice) if choices else abilities
    if asks_to_build(args.request) and not args.explanation:
        answer = [NEEDS_A_MODEL, *["Meanwhile, one of these may help."] * bool(choices)]
    parts = (unused, progress, answer)
    text = "\n\n".join("\n".join(lines) for lines in parts if lines)
    if choices:
        record_domains(ctx.run_id, likely.packs)
    ctx.reply(text, choices=choices)
    return Done(Reply(text=text, choices=choices))


def _offer(choices: list[Choice], notice: str) -> list[str]:
    *others, last = (f"“{choice.name}”" for choice in choices)
    names = f"{', '.join(others)} or {last}" if others else last
    return [f"I am not sure what you mean, so I have started nothing. Did you mean {names}? {notice}".rstrip()]


def _hold_back(ctx: Context, playbook: str) -> Done:
    hit = look_up(ctx.member, playbook, store=ctx.store)
    choices = [choice_of(hit)] * (as_set(ctx.member, hit.entry).activation == Activation.SUGGESTED)
    text = f"I have started nothing. {f'Shall I start “{hit.entry.name}”?' if choices else only_by_name(hit.entry)}"
    ctx.reply(text, choices=choices)
    return Done(Reply(text=text, choices=choices))


REPLY = Capability(
    id="chat.reply",
    version=1,
    name="Reply",
    description="Says how the thread's missions are getting on, and which requests Atlas understands.",
    domain="core",
    risk=Risk.READ,
    input=ReplyInput,
    output=Reply,
    call=reply,
    for_models=False,
)

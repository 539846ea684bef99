"""`node.person` and `node.task`. A task is the member's own run, so the workflow gains no right of theirs."""

from pydantic import Field

from atlas.errors import AtlasError, ForbiddenError
from capabilities.contract import Ask, Done, Risk, Wait
from runs.children import errands
from runs.commands import Command, CommandType, operate_run
from runs.engine.context import StepContext
from runs.engine.states import StepState
from runs.memory.models import Recollection
from runs.starting import Origin
from runs.threads.opening import main_thread
from runs.workflows.calls.form import Form, ask
from runs.workflows.plumbing import Values, for_a_node
from runs.workflows.resources import assignable


class Assignment(Form):
    member: str = Field(max_length=150)


class Task(Assignment):
    sender: str


def hand_over(ctx: StepContext, args: Assignment) -> Done | Wait:
    given, errand = args.model_dump(mode="json"), errands.errand_of(ctx)
    if errand and not (errands.is_outdated(ctx, errand, given) or errands.is_to_be_retried(ctx, errand)):
        return Done(Values.model_validate(errands.completed(ctx, errand, StepState.WAITING_FOR_HUMAN).result))
    if (member := assignable().filter(user__username=args.member).first()) is None:
        raise AtlasError(f"This workspace has no member “{args.member}”.")
    if member.id != ctx.member.id and Recollection.objects.filter(run_id=ctx.run_id, private=True).exists():
        raise ForbiddenError("This run was given your private memories, so it cannot hand a task to a colleague.")
    thread = main_thread(member)
    errands.begin_commands_elsewhere(ctx)
    if errand and errand.run.ended_at is None:
        operate_run(errand.run_id, Command(CommandType.CANCEL), by=ctx.member.user)
    task = given | {"sender": f"{ctx.member.user}, through “{ctx.head.title}”,"}
    return errands.send(ctx, TASK.id, task, Origin(member=member, thread=thread))


def carry_out(ctx: StepContext, task: Task) -> Ask | Done:
    if ctx.resumed is None:
        ctx.reply(f"{task.sender} has a task for you: {task.question}")
    return ask(ctx, task)


PERSON = for_a_node(
    "person",
    hand_over,
    name="Person node",
    description="Hands the task of a person node to a member, and waits for it.",
    input=Assignment,
    output=Values,
    risk=Risk.SAFE_WRITE,
    stand_in=ask,
)
TASK = for_a_node(
    "task",
    carry_out,
    name="Task",
    description="Asks a member, in their own thread, what a person node has handed them.",
    input=Task,
    output=Values,
    private=True,
    title=lambda task: f"Task for {task.member}: {task.question:.60}",
)

"""`stores.each`: gives each store an optional step, so that none can fail another."""

from collections import Counter

from artifacts.kinds.report import counted
from atlas.errors import AtlasError
from capabilities.contract import Capability, Context, Done, Risk, Schema, Spawn
from capabilities.plans import Plan, StepSpec
from capabilities.registry.installed import installed
from runs.children.models import Child
from runs.engine.context import StepContext
from runs.engine.states import StepState
from runs.models import Step
from runs.releases.models import Stage
from runs.rollouts.checking import check_work, store_names
from runs.rollouts.inputs import ON_ONE, ROLLOUT, Rollout, merged
from runs.workflows.versions import versions_at

_SAID = {"done": "done", "partial": "partly done", "cancelled": "rejected or cancelled", "failed": "failed"}


class Tally(Schema):
    """How many stores ended in each way. Amounts are never added up, since each store has its own currency."""

    done: int = 0
    partial: int = 0
    cancelled: int = 0
    failed: int = 0


def roll_out(ctx: Context, rollout: Rollout) -> Done | Spawn:
    assert isinstance(ctx, StepContext)
    if ctx.head.capability != ROLLOUT or ctx.head.parent_id or ctx.store_id:
        raise AtlasError("Work on several stores is a run of its own, on no store. It cannot be a step of other work.")
    if ctx.resumed:
        return _conclude(ctx, rollout)
    latest = check_work(rollout, ctx.member)
    begun_with = Child.objects.filter(parent_id=ctx.run_id).values_list("run__workflow_version", flat=True).first()
    work = rollout.model_dump(mode="json", exclude={"stores"}) | {"version": begun_with or latest}
    names, computed = store_names(rollout, ctx.member), {name: {"$": f"input.{name}"} for name in work}
    steps = (
        StepSpec(
            key=str(store),
            title=names.get(store, "A store that is not yours")[:100],
            capability=ON_ONE,
            args={"store": str(store), **computed},
            optional=True,
        )
        for store in rollout.stores
    )
    return Spawn(Plan(steps=tuple(steps)), work)


def _conclude(ctx: StepContext, rollout: Rollout) -> Done:
    results = ctx.resumed.results.values() if ctx.resumed else ()
    counts = Counter(str(result["ending"]) for result in results if isinstance(result, dict))
    unfinished = Step.objects.filter(run_id=ctx.run_id, parent=ROLLOUT, removed_in=None).exclude(
        state=StepState.COMPLETED
    )
    counts.update(unfinished.values_list("state", flat=True))
    said = ", ".join(f"{counts[ending]:,} {words}" for ending, words in _SAID.items() if counts[ending])
    ctx.reply(f"{ctx.head.title}: {said}. Its overview has each store's changes, files and undo.")
    return Done(Tally(**counts), partial=counts["done"] < len(rollout.stores))


def _title(rollout: Rollout) -> str:
    if rollout.workflow:
        name = versions_at(Stage.PRODUCTION).filter(workflow_id=rollout.workflow).values_list("name", flat=True).first()
    else:
        name = capability.name if (capability := installed().get(rollout.capability or "")) else None
    return f"{name or 'Run'}, on {counted(len(rollout.stores), 'store')}"


EACH = Capability(
    id=ROLLOUT,
    version=1,
    name="Run on several stores",
    description="Starts a workflow, a playbook or a capability once on each of the chosen stores. Each has its own "
    "currency, approval and undo.",
    domain="workflows",
    risk=Risk.READ,  # Each store's run passes the gate by itself.
    input=Rollout,
    output=Tally,
    call=roll_out,
    title=_title,
    merge=merged,
    for_models=False,
)

"""`workflows.list`"""

from uuid import UUID

from capabilities.contract import Capability, Context, Done, Risk, Schema
from runs.authoring import triggers
from runs.workflows.versions import latest_versions

MAX_LISTED, MAX_DESCRIPTION = 50, 200


class Everything(Schema):
    pass


class Listed(Schema):
    id: UUID
    name: str
    description: str


class Workflows(Schema):
    workflows: list[Listed]
    total: int


def list_workflows(ctx: Context, args: Everything) -> Done:
    versions = latest_versions().order_by("name", "id")
    listed = [
        Listed(id=each.workflow_id, name=each.name, description=each.description[:MAX_DESCRIPTION])
        for each in versions[:MAX_LISTED]
    ]
    lines, total = [f"• “{each.name}”. {each.description}".rstrip() for each in listed], versions.count()
    lines += [f"And {total - len(listed):,} more, on the Workflows page."] * (total > len(listed))
    if listed:
        ctx.reply("\n".join([*lines, f"Say “explain the {listed[0].name} workflow”, or “run {listed[0].name}”."]))
    else:
        ctx.reply("There is no workflow yet. Open Workflows to draw one on the canvas, or to start from a template.")
    return Done(Workflows(workflows=listed, total=total))


LIST = Capability(
    id="workflows.list",
    version=1,
    name="List workflows",
    description="Lists the workspace's saved workflows.",
    domain="authoring",
    risk=Risk.READ,
    input=Everything,
    output=Workflows,
    call=list_workflows,
    trigger=triggers.LIST,
)

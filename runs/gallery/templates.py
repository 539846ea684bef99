"""Reads the templates. Adding one is adding a file to `included`."""

from functools import cache
from pathlib import Path
from typing import Any

from atlas.errors import NotFoundError
from atlas.workspaces.models import Member
from runs.models import WorkflowVersion
from runs.workflows.as_yaml import from_yaml
from runs.workflows.saving import save_workflow


@cache
def templates() -> dict[str, dict[str, Any]]:
    """Each document, by its file's name."""
    files = sorted(Path(__file__).with_name("included").glob("*.yaml"))
    return {file.stem: from_yaml(file.read_bytes()) for file in files}


def use_template(template_id: str, *, by: Member) -> WorkflowVersion:
    """Saves a copy, which is then the workspace's own."""
    if template_id not in templates():
        raise NotFoundError(f"There is no template “{template_id}”. Atlas has: {', '.join(templates())}.")
    return save_workflow(templates()[template_id], member=by)

"""Finds the workflow that a few words, or an id, name."""

from atlas.errors import AtlasError, NotFoundError
from runs.threads.naming import folded_words
from runs.workflows.models import WorkflowVersion
from runs.workflows.versions import latest_versions

MAX_NAMED = 10

_FILLER = frozenset({"the", "my", "our", "workflow", "playbook", "le", "la", "l", "mon", "ma", "notre", "de", "du"})


def find_workflow(name_or_id: str) -> WorkflowVersion:
    """Its latest version. A whole name wins over a part of one."""
    every, wanted = list(latest_versions().order_by("name")), _words(name_or_id)
    fitting = (
        [each for each in every if name_or_id in (str(each.workflow_id), each.name)]
        or [each for each in every if wanted == _words(each.name)]
        or [each for each in every if wanted <= _words(each.name)]
    )
    if len(fitting) > 1:
        raise AtlasError(f"That could be {_names(fitting, ' or ')}. Say which.")
    if not fitting:
        there_are = f"There are: {_names(every, ', ')}." if every else "There is none yet."
        raise NotFoundError(f"No workflow is named “{name_or_id}”. {there_are}")
    return fitting[0]


def is_a_whole_name(text: str) -> bool:
    return any(_words(name) == _words(text) for name in latest_versions().values_list("name", flat=True))


def _words(text: str) -> set[str]:
    return set(folded_words(text).split()) - _FILLER


def _names(versions: list[WorkflowVersion], between: str) -> str:
    """Those that share a name are told apart by their ids."""
    names = [each.name for each in versions[:MAX_NAMED]]
    shown = zip(versions, names, strict=False)
    return between.join(f"“{name}”{f' ({each.workflow_id})' * (names.count(name) > 1)}" for each, name in shown)

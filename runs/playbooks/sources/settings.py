"""Gives workflows and built-in playbooks the level and the examples that an editor has set."""

from capabilities.registry.sources import Schemas, Source
from runs.playbooks.entries import amendments, revision

PLAYBOOKS = Source(
    id="playbooks", entries=amendments, schemas=lambda entry: Schemas({}, {}), revision=revision, amends=True
)

"""Starts a rollout, once it is known that it can begin."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from atlas.errors import AtlasError
from atlas.validation import validated
from capabilities.registry.installed import find_capability
from runs.rollouts.checking import check_stores, check_work
from runs.rollouts.inputs import ROLLOUT, Rollout
from runs.starting import Origin, start_capability


def start_rollout(given: Mapping[str, Any], origin: Origin) -> UUID:
    if origin.store:
        raise AtlasError("Give either `store` or `stores`.")
    rollout = validated(Rollout, given, "The request")
    check_stores(rollout, origin.member)
    check_work(rollout, origin.member)
    return start_capability(find_capability(ROLLOUT), rollout.model_dump(mode="json"), origin)

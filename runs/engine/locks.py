"""The engine's locks, which are PostgreSQL's advisory ones: cheaper than a row's, and never taken by accident.

One lock covers a stream and all its runs. A writer that needs several takes a parent's before its children's.
"""

from functools import lru_cache
from hashlib import blake2b

from runs.engine.database import query


@lru_cache(maxsize=10_000)
def key_of(name: str) -> int:
    return int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), signed=True)


def lock(name: str) -> None:
    """Call it in a transaction."""
    query("lock", key=key_of(name))

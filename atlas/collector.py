"""Keeps Python's cycle collector out of the way while many objects are made."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """It would walk every object made so far, again and again, for a third of the time and free nothing."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@contextmanager
def loading_for_good() -> Iterator[None]:
    """For imports. No later collection walks them: not that at exit, nor a fork's, which would copy their pages."""
    with collector_paused():
        yield
        gc.freeze()

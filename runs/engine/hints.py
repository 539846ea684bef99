"""Tells open sockets that their thread has more events. A lost hint only delays them: the journal is the truth."""

import asyncio
import logging
import os
import threading
import time
from typing import Any

from channels.layers import get_channel_layer
from redis import RedisError

from runs.engine.graph import Head

log = logging.getLogger(__name__)

GROUP = "journal"  # Each web process's relay is in it.
COALESCE_SECONDS = 0.01

Frame = dict[str, Any]


class _Sender:
    """Sends from a thread of its own, so that no commit waits for Redis."""

    def __init__(self) -> None:
        self._reset()
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._streams: set[str] = set()
        self._live: list[tuple[str, Frame]] = []
        self._changed = threading.Condition()
        self._thread: threading.Thread | None = None

    def add(self, stream_id: str, frame: Frame | None = None) -> None:
        with self._changed:
            if frame:
                self._live.append((stream_id, frame))
            else:
                self._streams.add(stream_id)
            self._changed.notify()
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="hints", daemon=True)
                self._thread.start()

    def _serve(self) -> None:
        loop = asyncio.new_event_loop()
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._streams or self._live)
                streams, live, self._streams, self._live = self._streams, self._live, set(), []
            loop.run_until_complete(self._send({"type": "journal.grew", "streams": list(streams), "live": live}))
            time.sleep(COALESCE_SECONDS)

    async def _send(self, message: dict[str, Any]) -> None:
        try:
            await get_channel_layer().group_send(GROUP, message)
        except (RedisError, OSError) as error:
            log.warning("Sockets were not told of new events, and will find them by polling: %s", error)


announce_stream = _Sender().add


def announce(head: Head) -> None:
    if head.stream_id != head.id:  # A run with no thread has no sockets.
        announce_stream(head.stream_id)


def announce_live(head: Head, frame: Frame) -> None:
    """For what is no event, such as a model's words as they come. It is not stored, and may be lost."""
    if head.stream_id != head.id:
        announce_stream(head.stream_id, frame | {"store": head.store_id})

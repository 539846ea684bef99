"""Keeps alive the leases of the tasks that this worker is running.

The heartbeat is a thread of the worker's main process. A heavy step runs in a child process, so it cannot block the
heartbeat, and can be killed. A lease outlives neither its task nor its worker.
"""

import logging
import os
import secrets
import signal
import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from multiprocessing.sharedctypes import RawArray

import psutil
from billiard.process import current_process
from django.db import Error

from runs.engine import shutdown
from runs.engine.database import OwnConnection
from runs.engine.excusing import excuse_calls
from runs.engine.transitions import LEASE_SECONDS

log = logging.getLogger(__name__)

HEARTBEAT_SECONDS = LEASE_SECONDS / 5
BEATS_BEFORE_A_KILL = 3
MAX_CHILDREN = 1024

# Set before the pool forks. A holder also names a PostgreSQL session, which allows 63 bytes.
_worker = f"{socket.gethostname()[:24]}:{secrets.token_hex(4)}"
_serials = count(1)
_in_threads: set[str] = set()
_in_children = RawArray("q", MAX_CHILDREN)  # For each place in the pool: its pid and its task's serial, or 0.


def _holder(pid: int, serial: int) -> str:
    return f"{_worker}:{pid}:{serial}"


@contextmanager
def holding() -> Iterator[str]:
    """Names one execution of a task. Celery's task id would not, since a message can be delivered twice."""
    pid, serial, place = os.getpid(), next(_serials) % 2**32, getattr(current_process(), "index", None)
    if place is not None:
        _in_children[place] = pid << 32 | serial
    _in_threads.add(holder := _holder(pid, serial))
    try:
        yield holder
    finally:
        _in_threads.remove(holder)
        if place is not None:
            _in_children[place] = 0


def _children() -> dict[str, int]:
    tasks = (divmod(packed, 2**32) for packed in _in_children[:] if packed)
    return {_holder(pid, serial): pid for pid, serial in tasks if _is_my_child(pid)}


def _is_my_child(pid: int) -> bool:
    try:
        process = psutil.Process(pid)
        return process.ppid() == os.getpid() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def keep_leases() -> None:
    connection, beats_without_lease = OwnConnection(), Counter[str]()
    excused: set[str] = set()
    while True:
        time.sleep(HEARTBEAT_SECONDS)
        children = _children()
        if not (holders := [*_in_threads.copy(), *children]):
            connection.close()
            continue
        try:
            held = {holder for (holder,) in connection.query("renew_leases", holders=holders, lease=LEASE_SECONDS)}
        except Error as error:
            log.warning("Leases were not renewed: %s", error)
            continue
        if shutdown.has_begun() and (cut_short := held - excused):
            excused |= cut_short
            threading.Thread(target=excuse_calls, args=[cut_short], name="excuses", daemon=True).start()
        beats_without_lease = Counter({holder: beats_without_lease[holder] + 1 for holder in children.keys() - held})
        for holder, beats in beats_without_lease.items():
            if beats == BEATS_BEFORE_A_KILL:
                _kill(children[holder])


def _kill(pid: int) -> None:
    log.warning("Process %s is ended, as its step was cancelled or ran past its deadline.", pid)
    with suppress(ProcessLookupError):
        os.kill(pid, signal.SIGKILL)

"""The Celery roles: which pool serves which queue, and how a worker and beat are run.

They start through Celery's Python API, because its command line adds 9 MB to every process.
"""

import os
import secrets
import socket
import sys
import time
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from atlas.collector import loading_for_good

if TYPE_CHECKING:
    from celery import Celery


@dataclass(frozen=True)
class Worker:
    role: str
    pool: str
    concurrency: int
    queue: str

    def run(self) -> None:
        worker = _app().Worker(
            hostname=f"{self.role}-{secrets.token_hex(4)}@{socket.gethostname()}",
            pool_cls=self.pool,
            concurrency=self.concurrency,
            queues=[self.queue],
            without_gossip=True,
            without_mingle=True,
            without_heartbeat=True,
            loglevel="WARNING",
            quiet=True,
        )
        worker.start()
        sys.exit(worker.exitcode)


# Chat has a process to itself, so that no load of missions can make a reply, or the sweeper, wait for the GIL.
CHAT = Worker("chat", "threads", 256, "chat")
MISSIONS = Worker("worker", "threads", 1000, "missions")
HEAVY = Worker("heavy", "prefork", 2, "heavy")
WORKERS = (CHAT, MISSIONS, HEAVY)
QUEUES = tuple(worker.queue for worker in WORKERS)


def workers_for(queues: Sequence[str], concurrency: int | None) -> list[Worker]:
    """With both kinds of pool, `concurrency` counts threads only."""
    needed = [worker for worker in WORKERS if worker.queue in queues]
    sized = [worker for worker in needed if worker != HEAVY] or needed
    return [
        replace(worker, concurrency=concurrency) if concurrency and worker in sized else worker for worker in needed
    ]


def beat() -> None:
    """Its scheduler lives in PostgreSQL and gives up when that is away, which would stop the sweeps for good."""
    from django.db import InterfaceError, OperationalError, connection

    while True:
        try:
            return _app().Beat(loglevel="WARNING", quiet=True).run()
        except (OperationalError, InterfaceError):
            connection.close()
            time.sleep(1)


def _app() -> "Celery":
    # Django's checks import every view, which these processes never need.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Celery's warning about root is about pickle, which it is not allowed to accept.
    warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
    import django

    from atlas.celery import app

    with loading_for_good():
        django.setup()
    return app

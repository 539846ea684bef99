"""Runs roles as forks of one process that has imported Atlas, so that they share its memory."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable
from importlib import import_module
from multiprocessing.process import BaseProcess

from atlas.collector import loading_for_good
from atlas.launcher import processes
from atlas.launcher.logs import Log
from atlas.launcher.stopping import STOP_SIGNALS

# Only what keeps no state of its own: each fork must have its own leases, connections and threads.
SHARED_MODULES = (
    "celery.apps.worker",
    "celery.backends.redis",
    "celery.worker.consumer",
    "channels_redis.pubsub",
    "kombu.transport.redis",
)


@loading_for_good()
def import_atlas() -> None:
    import django
    from django.utils.module_loading import import_string

    django.setup()
    for name in SHARED_MODULES:
        import_module(name)
    import_string("capabilities.registry.installed.installed")()


class Fork:
    """With no log it shares its parent's output."""

    def __init__(self, name: str, run: Callable[[], None], log: Log | None = None) -> None:
        self.name, self.log, self._run = name, log, run
        self._process: BaseProcess | None = None

    def start(self) -> None:
        self._process = multiprocessing.get_context("fork").Process(target=self._become_role)
        self._process.start()

    def _become_role(self) -> None:
        os.setsid()
        for each in STOP_SIGNALS:
            signal.signal(each, signal.SIG_DFL)
        processes.stop_with_parent()
        processes.name_self(self.name)
        if self.log:
            with self.log.open() as output:
                os.dup2(output.fileno(), sys.stdout.fileno())
                os.dup2(output.fileno(), sys.stderr.fileno())
        self._run()

    def alive(self) -> bool:
        return self._process is not None and self._process.is_alive()

    def terminate(self) -> None:
        if self._process:
            self._process.terminate()

    def kill(self) -> None:
        """Ends the process and all that it started, also when it has already died."""
        if self._process and self._process.pid:
            self._process.kill()
            processes.kill_group(self._process.pid)
            self._process.join()
            self._process = None

    def tidy(self) -> None:
        if self.log:
            self.log.trim()

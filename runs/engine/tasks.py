"""The engine's Celery tasks. Each begins by reading PostgreSQL, so a duplicate does no harm."""

import threading
from functools import partial
from typing import Any

from celery import Task
from celery.signals import worker_init, worker_ready, worker_shutting_down

from atlas.celery import app
from atlas.collector import loading_for_good
from capabilities.registry.installed import installed
from runs.engine import leases, pulse, shutdown, storage, stuck, sweeper
from runs.engine.driver import Driver


@app.task(name="runs.drive", bind=True, acks_late=True)
def drive(task: "Task[Any, None]", run_id: str, queue: str) -> None:
    if graph := storage.load_shared(run_id, if_ready_on=queue):
        remaining_links: Any = task.request.chain or []  # Celery keeps them last first.
        next_link = remaining_links[-1]["options"]["queue"] if remaining_links else ""
        with leases.holding() as holder:
            Driver(graph, queue=queue, holder=holder, next_link=next_link).run()


app.task(name="runs.expire")(sweeper.expire)
app.task(name="runs.unblock")(sweeper.unblock)
app.task(name="runs.sweep")(sweeper.sweep)
app.task(name="runs.log_stuck")(stuck.log_stuck_runs)


@worker_init.connect
def _import_capabilities(**details: Any) -> None:
    with loading_for_good():
        installed()


@worker_ready.connect
def _start_heartbeats(sender: Any, **details: Any) -> None:
    [queue] = app.amqp.queues.consume_from
    keep_beating = partial(pulse.keep_beating, queue, concurrency=sender.controller.concurrency)
    threading.Thread(target=leases.keep_leases, name="leases", daemon=True).start()
    threading.Thread(target=keep_beating, name="pulse", daemon=True).start()


@worker_shutting_down.connect
def _stop_claiming(**details: Any) -> None:
    shutdown.begin()

"""Cancelling a rollout takes its thread's lock and then each store's, whatever their steps are doing."""

from datetime import timedelta

from django.db import connection, transaction
from django.utils import timezone

from runs.children.models import Child
from runs.commands import Command, CommandType, operate_run
from runs.engine.locks import key_of, lock
from tests.runs.gate.conftest import FileStore
from tests.runs.rollouts.test_rollouts import ASKING
from tests.support.client import eventually
from tests.support.workflows import node, save

NEXT_MONTH = (timezone.now() + timedelta(days=30)).date()
BLOCKED_BY_ME = "SELECT 1 FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"


def selected(sql, *values):
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return cursor.fetchall()


def approve_until_blocked(owner, run):
    """Whether the run's own lock is free, once its next step waits for this transaction."""
    owner.decide(owner.approval(run))
    eventually(lambda: selected(BLOCKED_BY_ME), what="a step to wait")
    return selected("SELECT pg_try_advisory_xact_lock(%s)", key_of(run)) == [(True,)]


def asking(owner, rollout):
    [row] = eventually(lambda: [each for each in owner.everything(f"runs/{rollout}/stores/") if each["run"]])
    return owner.until(row["run"]["id"], ASKING)["id"]


def test_a_store_that_hands_a_task_to_the_rollouts_thread_waits_without_its_own_lock(owner, scoped):
    thread = owner.post("threads/main/")["id"]
    task = node("count", "person", "ok", member=owner.member.user.username, question="Count the mugs")
    workflow = save(owner, node("ok", "approval", question="Go on?"), task)
    run = owner.post("runs/", {"workflow": workflow, "stores": [FileStore(owner).id], "thread": thread})["id"]
    child = asking(owner, run)

    with transaction.atomic():
        lock(thread)
        assert approve_until_blocked(owner, child)
        operate_run(run, Command(CommandType.CANCEL), by=owner.member.user)

    assert owner.run(child)["state"] == "cancelled"


def test_a_sale_that_comes_to_rest_takes_its_own_lock_before_the_row_that_a_cancel_writes(owner, scoped):
    sale = {"percent": 10, "starts_at": f"{NEXT_MONTH}T00:00:00Z", "ends_at": f"{NEXT_MONTH}T12:00:00Z"}
    child = asking(owner, owner.start("catalog.sale", sale, stores=[FileStore(owner).id]))

    with transaction.atomic():
        Child.objects.select_for_update(of=("self",)).get(run=child)
        assert not approve_until_blocked(owner, child)

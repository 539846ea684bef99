import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, transaction

from runs.engine import canvas
from runs.engine.locks import lock
from runs.engine.transitions import LEASE_SECONDS
from tests.support.client import states, step


def test_a_step_that_lasts_three_leases_runs_once_even_if_it_holds_the_gil(owner, mark):
    waiting, computing, seconds = mark(), mark(), int(3 * LEASE_SECONDS)
    runs = [
        owner.start("probe.network", {"log": waiting.path, "seconds": seconds}),
        owner.start("probe.heavy", {"log": computing.path, "hold_gil_for": seconds}),
    ]

    assert [owner.completed(run)["steps"][0]["calls"] for run in runs] == [1, 1]
    assert (waiting.calls, computing.calls) == (1, 1)


def test_twenty_wake_ups_during_a_blocked_write_cause_one_effect(owner, mark):
    entered, leave, thread = mark(), mark(), owner.thread()
    run = owner.start("probe.write", {"log": entered.path, "until": leave.path, "save": True}, thread=thread)
    for _ in range(10):
        canvas.send(canvas.drive(run, "missions"))
    entered.wait_for_calls()

    for _ in range(10):
        canvas.send(canvas.drive(run, "missions"))
        owner.command(run, "resume")
    time.sleep(0.3)
    leave.set()

    assert (owner.report(run)["version"], entered.calls) == (1, 1)
    assert len(owner.get(f"threads/{thread}/")["messages"]) == 1


def test_a_locked_thread_holds_up_only_its_own_runs(owner, mark):
    entered, leave, thread = mark(), mark(), owner.thread()
    blocked = [
        owner.start("probe.network", {"log": entered.path, "until": leave.path}, thread=thread) for _ in range(24)
    ]
    entered.wait_for_calls(24)

    with transaction.atomic(), connection.cursor() as cursor:
        lock(thread)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        leave.set()
        for run in [owner.start("probe.write", {"save": True}) for _ in range(20)]:
            owner.completed(run)
        assert {owner.run(run)["state"] for run in blocked} == {"running"}

    assert {owner.completed(run)["steps"][0]["calls"] for run in blocked} == {1}


@pytest.fixture
def poison(atlas):
    """A result that the database refuses."""
    with connection.cursor() as cursor:
        cursor.execute("ALTER TABLE runs_step ADD CONSTRAINT poison CHECK (result ->> 'value' <> 'poison') NOT VALID")
        yield "poison"
        cursor.execute("ALTER TABLE runs_step DROP CONSTRAINT poison")


def test_a_result_that_fails_its_batch_makes_no_healthy_run_repeat_a_step(owner, mark, poison):
    entered, leave = mark(), mark()

    def start(value):
        held = step("a", "probe.network", log=entered.path, until=leave.path, value=value)
        return owner.start_steps(held | {"attempts": 1})

    with ThreadPoolExecutor(4) as pool:
        runs = list(pool.map(start, [*["healthy"] * 22, poison, *["healthy"] * 22]))
    entered.wait_for_calls(45)
    leave.set()

    owner.until(runs.pop(22), "failed")
    assert {owner.completed(run)["steps"][0]["calls"] for run in runs} == {1}


def test_a_step_whose_writes_fail_to_commit_starts_no_dependant(owner, mark, poison):
    following = mark()
    run = owner.start_steps(
        step("a", "probe.write", save=True, value=poison), step("b", "probe.network", ["a"], log=following.path)
    )

    failed = owner.until(run, "failed")

    assert (states(failed), failed["artifacts"], following.calls) == ({"a": "failed", "b": "pending"}, [], 0)


def test_a_step_that_writes_claims_its_dependants_in_its_own_commit_and_each_is_called_once(owner, mark):
    called, leave = mark(), mark()
    branches = [step(key, "probe.network", ["a"], log=called.path, until=leave.path) for key in "bc"]
    run = owner.start_steps(step("a", "probe.write", save=True), *branches)
    called.wait_for_calls(2)
    leave.set()

    assert [each["calls"] for each in owner.completed(run)["steps"]] == [1, 1, 1]
    assert {"a": "completed", "b": "running", "c": "running"} in [
        event["steps"] for event in owner.everything(f"runs/{run}/events/")
    ]
    assert called.calls == 2


def test_a_pause_during_a_step_that_writes_keeps_it_from_claiming_the_next(owner, mark):
    entered, leave = mark(), mark()
    run = owner.start_steps(
        step("a", "probe.write", log=entered.path, until=leave.path, save=True), step("b", needs=["a"])
    )
    entered.wait_for_calls()

    owner.command(run, "pause")
    leave.set()

    owner.until_step(run, "a", "completed")
    assert states(owner.run(run))["b"] == "queued"

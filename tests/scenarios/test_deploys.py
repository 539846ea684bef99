"""Workers come and go, with different versions of a capability."""

import signal
import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.client import Client, eventually, states, step, step_of
from tests.support.local import PROBES, connect_to
from tests.support.stack import Stack, free_port


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Everything but a worker for missions. Its web server has version 1 of probe.versioned."""
    stack = Stack(tmp_path_factory.mktemp("home"), PROBES).furnish()
    with ExitStack() as running:
        running.enter_context(stack.role("services"))
        assert stack.command("prepare").returncode == 0
        for args in (["web", f"--port={stack.port}"], ["beat"], ["worker", "--queues=chat,heavy"]):
            running.enter_context(stack.role(*args))
        yield stack


@pytest.fixture(scope="module")
def merchant(site):
    with worker(site, "1"):
        eventually(site.healthy)
    return site.client()


@contextmanager
def worker(site, versions):
    with site.role("worker", "--queues=missions", PROBE_VERSIONS=versions) as process:
        yield process


def start_and_wait(site, merchant, first):
    """A run that has finished one step under version 1, and whose worker is then gone."""
    with worker(site, "1"):
        run = merchant.start_steps(
            step("first", "probe.versioned", log=first.path),
            step("wait", "core.wait", ["first"], seconds=600, signal="go"),
            step("last", "probe.versioned", ["wait"]),
        )
        merchant.until_step(run, "wait", "sleeping")
    merchant.command(run, "signal", name="go")
    return run


def test_a_run_goes_on_under_a_newer_worker_that_continues_its_version(site, merchant, mark):
    run = start_and_wait(site, merchant, first := mark())

    with worker(site, "2 1"):
        merchant.completed(run)

    assert first.calls == 1


def test_with_no_compatible_worker_a_run_pauses_with_a_reason_and_goes_on_when_one_comes(site, merchant, mark):
    run = start_and_wait(site, merchant, first := mark())

    with worker(site, "2"):
        paused = merchant.until(run, "paused")
        assert "needs version 1 of probe.versioned" in paused["card"]["reason"]
        assert states(paused) == {"first": "completed", "wait": "completed", "last": "paused"}
        with worker(site, "1"):
            eventually(lambda: merchant.run(run)["state"] == "completed", timeout=30)
            others = [merchant.start("probe.versioned") for _ in range(10)]
            for other in others:
                merchant.completed(other)

    assert first.calls == 1
    assert not [
        event
        for other in others
        for event in merchant.everything(f"runs/{other}/events/")
        if event["type"] == "run.paused"
    ]


def test_a_correction_moves_a_run_to_the_installed_version_and_repeats_no_finished_write(site, merchant, mark):
    run = start_and_wait(site, merchant, first := mark())

    with worker(site, "2"), site.role("web", f"--port={(port := free_port())}", PROBE_VERSIONS="2"):
        merchant.until(run, "paused")
        Client(f"http://127.0.0.1:{port}", merchant.token).command(run, "correct")

        assert step_of(merchant.completed(run), "first")["reused"]

    assert first.calls == 1


def test_approving_after_a_deploy_pauses_with_a_reason_until_a_worker_has_the_version(site, merchant, mark):
    with worker(site, "1"):
        run = merchant.start("probe.approved", {"log": (sent := mark()).path})
        approval = merchant.approval(run)

    with worker(site, "2"):
        merchant.decide(approval)

        assert "needs version 1 of probe.approved" in merchant.until(run, "paused")["card"]["reason"]
        assert sent.calls == 0
    with worker(site, "1"):
        assert [each["state"] for each in merchant.completed(run)["approvals"]] == ["approved"]
    assert sent.calls == 1


def test_a_newer_worker_asks_again_for_an_approval_that_an_older_one_rehearsed(site, merchant, mark):
    with worker(site, "1"):
        run = merchant.start("probe.approved", {"log": (sent := mark()).path})
        first = merchant.approval(run)

    with worker(site, "2 1"):
        merchant.decide(first)
        eventually(lambda: merchant.run(run)["card"]["approval"] not in (None, first["id"]))

        assert ("new version" in merchant.get(f"approvals/{first['id']}/")["reason"], sent.calls) == (True, 0)
        merchant.approved(run)
    assert sent.calls == 1


def test_a_stopping_worker_finishes_its_call_and_leaves_the_rest_to_the_next(site, merchant, mark):
    first, leave, second = mark(), mark(), mark()
    with worker(site, "1") as old:
        run = merchant.start_steps(
            step("a", "probe.network", log=first.path, until=leave.path),
            step("b", "probe.network", ["a"], log=second.path),
        )
        first.wait_for_calls()
        stops = site.output.count("Warm shutdown")
        old.terminate()
        eventually(lambda: site.output.count("Warm shutdown") > stops)
        leave.set()

        assert old.wait(60) == 0
    assert (states(merchant.run(run)), second.calls) == ({"a": "completed", "b": "queued"}, 0)
    with worker(site, "1"):
        assert [each["calls"] for each in merchant.completed(run)["steps"]] == [1, 1]


def test_a_call_that_a_shutdown_cuts_short_uses_no_attempt(site, merchant, mark):
    called, leave = mark(), mark()
    with connect_to(site) as database, worker(site, "1") as old:
        run = merchant.start_steps(step("a", "probe.network", log=called.path, until=leave.path) | {"attempts": 1})
        called.wait_for_calls()
        old.terminate()
        excused = "SELECT FROM runs_step WHERE run_id = %s AND state = 'running' AND attempts = 0"
        try:
            eventually(lambda: database.execute(excused, [run]).rowcount, timeout=20, what="the attempt back")
        finally:
            old.kill()
    leave.set()

    with worker(site, "1"):
        assert (step_of(merchant.completed(run), "a")["error"], called.calls) == (None, 2)


def test_a_worker_frozen_past_its_lease_in_mid_write_is_replaced_and_nothing_of_its_call_is_kept(site, merchant, mark):
    called, leave, thread = mark(), mark(), merchant.thread()
    with worker(site, "1") as frozen:
        run = merchant.start("probe.write", {"log": called.path, "until": leave.path, "save": True}, thread=thread)
        called.wait_for_calls()
        time.sleep(0.5)  # Its writes are then made, and not committed.
        frozen.send_signal(signal.SIGSTOP)
        leave.set()
        try:
            with worker(site, "1"):
                before = merchant.completed(run)
        finally:
            frozen.send_signal(signal.SIGCONT)

    assert (merchant.run(run), step_of(before, "probe.write")["calls"]) == (before, 2)
    assert (merchant.report(run)["version"], len(merchant.get(f"threads/{thread}/")["messages"])) == (1, 1)

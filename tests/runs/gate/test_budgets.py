from collections import Counter
from datetime import timedelta

from django.db.models import F

from runs.gate.models import Budget, Charge
from tests.support.client import eventually, states, step


def costly(key, called, reserve="1", spend="1", **more):
    return step(key, "probe.costly", log=called.path, reserve=reserve, spend=spend, **more)


def used(person, run=None):
    return person.get(f"runs/{run}/budget/" if run else "budget/")["used"]


def test_the_most_is_reserved_before_a_call_and_the_rest_released_after(owner, mark):
    called, leave = mark(), mark()
    run = owner.start_steps(costly("a", called, "2", "0.25", until=leave.path))

    called.wait_for_calls()
    assert (used(owner), used(owner, run)) == ("2", "2")
    leave.set()

    owner.completed(run)
    assert (used(owner), used(owner, run)) == ("0.25", "0.25")


def test_a_refused_call_costs_nothing_and_an_unanswered_one_all_that_was_reserved(owner, mark):
    for fail_as, total in (("permanent", "0"), ("uncertain", "2")):
        failing = costly("a", mark(), "2", None, fail_unless=mark().path, fail_as=fail_as) | {"attempts": 1}
        owner.until(owner.start_steps(failing), "failed")

        assert used(owner) == total


def test_at_the_limit_a_run_waits_before_the_call_says_so_and_goes_on_when_it_is_raised(owner, mark):
    run = owner.start_steps(costly("a", called := mark()), costly("b", called, needs=["a"]), budget="1.50")

    card = owner.until(run, "waiting_for_user")["card"]

    assert card["reason"].startswith("This run's budget has $0.50 left of $1.50")
    assert (card["question"], called.calls) == (None, 1)
    owner.request("PUT", f"runs/{run}/budget/", json={"limit": "2"})
    owner.completed(run)
    assert (called.calls, used(owner, run)) == (2, "2")


def test_parallel_children_cannot_overspend_a_shared_budget(owner, mark):
    called = mark()
    children = [costly(f"c{n}", called, seconds=0.1) for n in range(40)]
    run = owner.start_steps(step("parent", "probe.spawn", steps=children) | {"budget": "3"})

    def counts():
        return Counter(states(owner.run(run)).values())

    eventually(lambda: counts()["waiting_for_user"] == 37 and counts()["completed"] == 3)
    assert (called.calls, used(owner, run)) == (3, "3")
    assert owner.get(f"runs/{run}/budget/")["steps"] == [{"step": "parent", "limit": "3", "used": "3"}]


def test_parallel_runs_cannot_overspend_the_workspaces_budget(owner, mark):
    owner.patch("budget/", {"limit": "4"})
    called = mark()
    runs = [owner.start("probe.costly", {"log": called.path, "reserve": "1", "seconds": 0.2}) for _ in range(10)]

    ended = Counter(owner.until(run, "completed", "waiting_for_user")["state"] for run in runs)

    assert (ended, called.calls, used(owner)) == ({"completed": 4, "waiting_for_user": 6}, 4, "4")


def test_a_new_month_starts_from_nothing_and_a_call_from_the_last_is_not_settled_against_it(owner, mark, scoped):
    owner.patch("budget/", {"limit": "4"})
    called, leave = mark(), mark()
    old = owner.start_steps(costly("a", called, "3", "0.25", until=leave.path))
    called.wait_for_calls()
    monthly = Budget.objects.filter(run=None)
    last_month = (monthly.get().month - timedelta(days=1)).replace(day=1)
    Charge.objects.update(created_at=F("created_at") - (Charge.objects.get().created_at.date() - last_month))
    monthly.update(month=last_month)
    assert used(owner) == "0"

    owner.completed(owner.start_steps(costly("b", called, "2", "1.5")))
    leave.set()
    owner.completed(old)

    assert (used(owner), used(owner, old)) == ("1.5", "0.25")


def test_calls_take_turns_when_their_reservations_would_not_fit_together(owner, mark):
    called = mark()
    run = owner.start_steps(*(costly(f"s{n}", called, "4", "0.10", seconds=0.1) for n in range(3)))

    owner.completed(run)

    assert used(owner, run) == "0.3"


def test_spending_shows_its_cost_and_reserves_only_once_approved(owner):
    run = owner.start("probe.buy", {"reserve": "3", "spend": "2"})

    assert (owner.approval(run)["summary"]["money"]["amount"], used(owner)) == ("3", "0")
    owner.approved(run)
    eventually(lambda: used(owner) == "2")


def test_only_an_owner_raises_a_budget(owner, join):
    editor = join("editor", colleague_of=owner)
    run = editor.start("core.echo", budget="1")

    assert editor.http.post("runs/", json={"capability": "core.echo", "budget": "6"}).status_code == 403
    assert editor.http.put(f"runs/{run}/budget/", json={"limit": "6"}).status_code == 403
    assert editor.http.patch("budget/", json={"limit": None}).status_code == 403

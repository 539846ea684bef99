"""A run passes to another member, with all that it started."""

import pytest

from runs.memory.models import Recollection
from tests.runs.agent.conftest import by_agent, delegate
from tests.runs.gate.conftest import FileStore
from tests.runs.test_admin import submit
from tests.support.client import eventually
from tests.support.models import call
from tests.support.visitor import Visitor
from tests.support.workflows import gate, node, probe

FORM = node("ask", "form", "gate", question="Which size?", fields=[{"name": "size"}])


@pytest.fixture
def ana(join, owner):
    return join("editor", colleague_of=owner)


@pytest.fixture
def ben(join, owner):
    return join("editor", colleague_of=owner)


def name_of(person):
    return person.member.user.username


def main(person):
    return person.post("threads/main/")["id"]


def refusal(person, run):
    response = person.http.post(f"runs/{run}/commands/", json={"type": "take_over"})
    return response.status_code, response.json()["detail"]


def test_it_stays_in_its_closed_thread_and_asks_and_reports_to_the_new_person(owner, ana, ben):
    thread = main(ana)
    run = ana.start_steps(gate(), FORM, node("out", "artifact", "ask", name="Sizes", markdown="S"), thread=thread)

    assert ben.command(run, "take_over")["actor"] == name_of(ben)
    ben.command(run, "signal", name="gate")
    ben.until(run, "waiting_for_user")
    ben.command(run, "answer", step="ask", input={"size": "S"})

    assert ben.completed(run)["thread"] == thread
    eventually(lambda: len(ben.replies(main(ben))) == 3)
    assert ben.replies(main(ben))[1:] == ["“A test” asks you: Which size?", "Sizes"]
    assert ana.replies(thread) == [f"{name_of(ben)} has taken over “A test”.", "Sizes"]
    assert {ben.http.get(path).status_code for path in (f"threads/{thread}/", f"runs/{run}/events/")} == {404}
    commands = [each.get("command") for each in ana.everything(f"threads/{thread}/events/")]
    assert {"type": "take_over", "by": str(ben.member.user_id)} in commands
    assert owner.get("audit-log/", q="taken_over")["results"][0]["subject"] == f"A run of {name_of(ana)}"


@pytest.mark.parametrize("has_left", [True, False])
def test_it_rescues_a_run_whose_person_has_left_or_lost_the_store(owner, ana, ben, has_left):
    store, thread = FileStore(owner), main(ana)
    run = store.reprice(by=ana, thread=thread)
    approval, path = ana.approval(run), f"members/{ana.member.id}/"
    owner.delete(path) if has_left else owner.patch(path, {"stores": []})
    owner.decide(approval)
    owner.until(run, "failed")

    ben.command(run, "take_over")

    assert (ben.completed(run)["outcome"], store.prices["mug"]) == ("verified", "10.80")
    eventually(lambda: len(ben.replies(main(ben))) == 2)
    assert has_left or [each[-20:] for each in ana.replies(thread) if "taken over" not in each] == []


def test_a_write_in_flight_finishes_and_a_read_is_made_again(ana, ben, mark):
    reads, writes, release = mark(), mark(), mark()
    run = ana.start_steps(
        probe("read", log=reads.path, until=release.path),
        probe("write", kind="write", log=writes.path, until=release.path),
    )
    reads.wait_for_calls()
    writes.wait_for_calls()

    ben.command(run, "take_over")
    release.set()

    ben.completed(run)
    assert (reads.calls, writes.calls) == (2, 1)


def test_it_covers_descendants_and_makes_neither_person_a_second_one(owner, ana, ben, model):
    store = FileStore(owner)
    owner.post("rules/", {"second_person": True})
    asks = call("ask", question="By how much?")
    model.script(
        by_agent(
            Atlas=[delegate("Marco", "Reprice"), "Done."], Marco=[asks, call("catalog.reprice", percent=8), "Done."]
        )
    )
    run = ana.start("agent.mission", {"goal": "Raise prices"}, store=store.id, thread=ana.thread())
    [child] = eventually(lambda: ana.everything("runs/", state="waiting_for_user"))

    assert refusal(ben, child["id"]) == (409, "This run is part of a larger mission. Take that one over.")
    ben.command(run, "take_over")
    assert ben.run(child["id"])["actor"] == name_of(ben)
    assert ben.replies(main(ben))[-1].endswith("asks you: By how much?")
    ben.command(child["id"], "answer", step="agent.mission", input={"answer": "8%"})

    [approval] = eventually(lambda: owner.everything("approvals/", state="pending"))
    path = f"approvals/{approval['id']}/decision/"
    assert [each.http.post(path, json={"decision": "approve"}).status_code for each in (ana, ben)] == [403, 403]
    owner.decide(approval)
    ben.completed(run)
    assert store.prices["mug"] == "10.80"


def test_the_first_person_is_no_second_one_for_what_the_run_starts_later(owner, ana, ben):
    owner.post("rules/", {"second_person": True})
    first, later = FileStore(owner), FileStore(owner)
    run = ana.start("catalog.reprice", {"percent": 8}, stores=[first.id])
    ben.command(run, "take_over")

    ben.command(run, "correct", input={"stores": [later.id]})

    [approval] = eventually(lambda: ana.everything("approvals/", state="pending", store=later.id))
    assert "had a hand in it" in approval["objection"]


def test_a_task_stays_with_the_person_who_was_given_it(ana, ben, join, owner):
    helper = join("viewer", colleague_of=owner)
    run = ana.start_steps(node("count", "person", member=name_of(helper), question="Count the mugs"))
    [task] = eventually(lambda: helper.everything("runs/", state="waiting_for_user"))

    ben.command(run, "take_over")

    assert helper.run(task["id"])["actor"] == name_of(helper)


def test_only_an_entitled_member_takes_an_unfinished_run(owner, ana, ben, join):
    store = FileStore(owner)
    run, destructive = store.reprice(by=ana), owner.start("probe.destroy")
    owner.patch(f"members/{ben.member.id}/", {"stores": []})

    assert refusal(join("viewer", colleague_of=owner), run)[0] == 403
    assert refusal(ben, run)[0] == 404
    assert refusal(ana, run) == (409, "This run is yours already.")
    assert "Ask an owner for the owner role" in refusal(ana, destructive)[1]
    assert owner.run(destructive)["actor"] == name_of(owner)
    ana.approved(run)
    assert refusal(owner, run) == (409, "This run is completed, so there is nothing to take over.")


def test_a_run_cannot_be_taken_if_it_or_a_descendant_holds_private_memory(owner, ana, scoped):
    run = ana.start("catalog.reprice", {"percent": 8}, stores=[FileStore(owner).id])
    [child] = eventually(lambda: ana.everything("runs/", state="waiting_for_approval"))
    Recollection.objects.create(workspace=owner.member.workspace, run_id=child["id"], request=run, private=True)

    assert refusal(owner, child["id"])[0] == 404
    assert "private memories" in refusal(owner, run)[1]
    assert ana.run(run)["actor"] == name_of(ana)


def test_deleting_the_request_also_erases_what_the_new_person_was_told(owner, ana, ben):
    store, thread = FileStore(owner), main(ana)
    message = ana.say(thread, "raise prices 8%", store=store.id)
    ana.approval(message["run"])
    ben.command(message["run"], "take_over")

    ana.delete(f"threads/{thread}/messages/{message['id']}/")

    assert [each["erased"] for each in ben.get(f"threads/{main(ben)}/")["messages"]] == [True]


def test_an_operator_takes_a_run_over_only_as_a_member(ana, ben, outsider):
    ben.member.user.is_staff = ben.member.user.is_superuser = True
    ben.member.user.save()
    ours, theirs = (each.start_steps(gate()) for each in (ana, outsider))

    with Visitor.signed_in_as(ben) as operator:
        page = submit(operator, "/admin/runs/run/", action="take_over", _selected_action=[ours, theirs]).text

    assert "You are not a member of its workspace." in page
    assert (ana.run(ours)["actor"], outsider.run(theirs)["actor"]) == (name_of(ben), name_of(outsider))


def test_a_colleagues_retry_tells_the_thread_nothing_of_a_store_that_its_person_has_lost(owner, ana, ben):
    store, thread = FileStore(owner), main(ana)
    run = store.reprice(by=ana, thread=thread)
    approval = ana.approval(run)
    owner.patch(f"members/{ana.member.id}/", {"stores": []})
    owner.decide(approval)
    owner.until(run, "failed")
    heard = ana.replies(thread)

    ben.command(run, "retry")

    ben.completed(run)
    assert ana.replies(thread) == heard


def test_a_run_on_no_store_gains_no_stores_that_its_thread_may_not_see(owner, ana):
    hers, other = FileStore(owner), FileStore(owner)
    owner.patch(f"members/{ana.member.id}/", {"stores": [hers.id]})
    free = ana.start_steps(gate(), thread=main(ana))
    several = ana.start("catalog.reprice", {"percent": 8}, stores=[hers.id], thread=main(ana))

    def status(run, type, **more):
        return owner.http.post(f"runs/{run}/commands/", json={"type": type, **more}).status_code

    assert "only some stores" in refusal(owner, free)[1]
    assert [status(free, "signal", name="gate"), status(free, "cancel")] == [409, 202]
    assert [status(several, "take_over"), status(several, "correct", input={"stores": [other.id]})] == [202, 409]


def test_a_thread_shows_only_the_state_of_a_run_on_a_store_that_its_person_has_lost(owner, ana, ben):
    store, thread = FileStore(owner), main(ana)
    run = ana.start_steps(gate(), FORM, thread=thread, store=store.id)
    ana.until_step(run, "gate", "sleeping")
    with ana.connect(f"ws/threads/{thread}/?after={ana.get(f'threads/{thread}/')['seq']}") as socket:
        owner.patch(f"members/{ana.member.id}/", {"stores": []})
        ben.command(run, "take_over")
        ben.command(run, "signal", name="gate")
        frames = [socket.recv(30)]
        while "run.waiting_for_user" not in frames[-1]:
            frames.append(socket.recv(30))

    [card], events = ana.get(f"threads/{thread}/")["runs"], ana.everything(f"threads/{thread}/events/")
    assert (card["state"], card["title"]) == ("waiting_for_user", "Work on another store")
    assert [each["seq"] for each in events] == list(range(1, len(events) + 1))
    assert "Which size?" in ben.run(run)["card"]["question"]["text"]
    assert "Which size?" not in str([frames, card, events])


def test_a_staging_run_is_not_taken_over(ana, ben):
    run = ana.start_steps(gate(), stage="staging")

    assert refusal(ben, run)[0] == 409

import pytest

from tests.runs.gate.conftest import FileStore
from tests.support.client import eventually, states, step_of
from tests.support.models import call
from tests.support.models.script import Fault
from tests.support.workflows import cel, echo, node, probe, save


def approved_or_not(log):
    return [
        echo("data", 3),
        node(
            "ok",
            "approval",
            "data",
            question=cel("'Order ' + string(steps.data.value) + ' boxes?'"),
            details="From Acme",
        ),
        echo("no", 1, "ok:rejected"),
        probe("order", "ok", "data", kind="write", log=log.path),
    ]


@pytest.mark.parametrize(("decision", "orders"), [("approve", 1), ("reject", 0)])
def test_an_approval_node_is_decided_in_the_inbox_by_a_person_with_the_right(owner, join, mark, decision, orders):
    log = mark()
    run = owner.start_steps(*approved_or_not(log))
    approval = owner.approval(run)
    path = f"approvals/{approval['id']}/decision/"

    assert [each["title"] for each in owner.everything("approvals/", state="pending")] == ["Order 3 boxes?"]
    assert join("viewer", colleague_of=owner).http.post(path, json={"decision": "approve"}).status_code == 403
    join("editor", colleague_of=owner).decide(approval, decision)

    ended = owner.completed(run)
    assert (log.calls, states(ended)["no"]) == (orders, "skipped" if orders else "completed")
    assert ended["outcome"] == ("verified" if orders else "partial")


def test_a_rule_can_ask_for_a_second_person_at_an_approval_node(owner, mark):
    owner.post("rules/", {"capability": "node.approval", "second_person": True})
    approval = owner.approval(owner.start_steps(*approved_or_not(mark())))

    assert owner.http.post(f"approvals/{approval['id']}/decision/", json={"decision": "approve"}).status_code == 403


def test_a_form_takes_only_an_answer_that_fits_its_fields(owner, outsider):
    fields = [
        {"name": "size", "options": ["S", "M"]},
        {"name": "n", "type": "integer", "default": 2},
        {"name": "list", "type": "file", "optional": True},
    ]
    run = owner.start_steps(node("ask", "form", question="Which?", fields=fields))
    form = step_of(owner.until(run, "waiting_for_user"), "ask")["question"]["form"]

    def answer(**given):
        return owner.http.post(
            f"runs/{run}/commands/", json={"type": "answer", "step": "ask", "input": given}
        ).status_code

    assert (form["order"], form["required"]) == (["size", "n", "list"], ["size"])
    assert [answer(size="XL"), answer(size="S", list=outsider.upload(b"a")), answer(size="S")] == [400, 404, 202]
    assert owner.completed(run)["result"] == {"size": "S", "n": 2, "list": None}


def test_a_form_that_nobody_answers_fails_and_a_retry_asks_again(owner):
    run = owner.start_steps(node("ask", "form", question="Which?", fields=[{"name": "size"}], seconds=1))

    assert "Nobody answered" in owner.until(run, "failed")["error"]
    owner.command(run, "retry")

    assert step_of(owner.until(run, "failed"), "ask")["calls"] == 4


def task_of(person):
    thread = person.post("threads/main/")["id"]
    cards = eventually(lambda: [each for each in person.get(f"threads/{thread}/")["runs"] if each["question"]])
    return cards[0], person.replies(thread)


def test_a_task_is_told_in_the_members_thread_and_only_they_answer_it(owner, join):
    ana, ben = (join("viewer", colleague_of=owner) for _ in range(2))
    tasks = [
        node(key, "person", member=who.member.user.username, question="Count the mugs")
        for key, who in (("a", ana), ("b", ben))
    ]
    run = owner.start_steps(
        *tasks, probe("note", "a", kind="write", value=cel("steps.a.answer")), thread=owner.thread()
    )
    (card, told), (other, _) = task_of(ana), task_of(ben)
    owner.until(run, "waiting_for_human")

    assert told[0].endswith("has a task for you: Count the mugs")
    assert owner.http.get(f"runs/{card['id']}/").status_code == 404
    ana.command(card["id"], "answer", step=card["question"]["step"], input={"answer": "12"})
    owner.until_step(run, "note", "completed")
    owner.command(run, "cancel", step="b")

    assert owner.completed(run)["result"] == {"value": "12"}
    assert ben.run(other["id"])["state"] == "cancelled"


def test_an_agent_node_is_a_child_run_that_outlasts_a_correction_and_asks_in_the_thread(owner, model):
    store, thread = FileStore(owner), owner.thread()
    model.script(call("catalog.reprice", percent=8), "Raised.")
    steps = [node("a", "agent", goal="Raise prices"), echo("b", cel("steps.a.text + input.mark"), "a")]
    run = owner.start_steps(*steps, input={"mark": "?"}, store=store.id, thread=thread)

    [approval] = eventually(
        lambda: [each["approval"] for each in owner.get(f"threads/{thread}/")["runs"] if each["approval"]]
    )
    owner.command(run, "correct", input={"mark": "!"})
    owner.decide({"id": approval})

    ended = owner.completed(run)
    assert (ended["result"], store.prices["mug"], len(model.requests)) == ({"value": "Raised.!"}, "10.80", 2)
    assert [each["id"] for each in ended["approvals"]] == [approval]


def test_retrying_an_agent_node_retries_its_mission(owner, model):
    model.script(Fault(400), "Done.")
    run = owner.start_steps(node("a", "agent", goal="Say done"))
    owner.until(run, "failed")

    owner.command(run, "retry")

    assert owner.completed(run)["result"]["text"] == "Done."
    assert len([each for each in owner.everything("runs/") if each["capability"] == "agent.mission"]) == 1


def test_a_skill_node_follows_its_skill(owner, model):
    owner.post("skills/install/", {"name": "seo-titles"})
    model.script("Titled.")

    run = owner.completed(owner.start_steps(node("a", "skill", skill="seo-titles", goal="Title my mugs")))

    assert run["result"]["text"] == "Titled."


@pytest.mark.parametrize("settings", [{"type": "agent"}, {"type": "skill", "skill": "seo-titles"}], ids=str)
def test_a_mission_is_tried_as_often_as_its_node_says(owner, model, settings):
    owner.post("skills/install/", {"name": "seo-titles"})
    model.script(Fault(400), Fault(400), Fault(400), "Done.")
    run = owner.start_steps({"key": "a", "goal": "Say done", "attempts": 2, **settings})
    owner.until(run, "failed")
    assert len(model.requests) == 2

    owner.command(run, "retry")

    assert owner.completed(run)["result"]["text"] == "Done."


def test_a_sub_workflow_lends_its_attempts_to_the_steps_that_have_none(owner, mark):
    plain, own = mark(), mark()
    failing = {"fail_unless": mark().path, "fail_as": "transient"}
    inner = save(
        owner,
        probe("plain", log=plain.path, settings={"optional": True}, **failing),
        probe("own", log=own.path, settings={"optional": True, "attempts": 1}, **failing),
    )

    owner.completed(owner.start_steps(node("sub", "workflow", workflow=inner, attempts=2)))

    assert (plain.calls, own.calls) == (2, 1)

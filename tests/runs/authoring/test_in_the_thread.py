"""Workflows are made, explained and edited in the thread."""

import json

import pytest

from runs.authoring.calls.guide import FORMAT
from tests.runs.agent.conftest import Missions, run_named
from tests.runs.gate.conftest import FileStore
from tests.support.discovery import until_indexed
from tests.support.models import call
from tests.support.workflows import REORDER, cel, condition, echo, faults, gate, launch, node, revise, save, tried

MONDAYS = "Every Monday, find what is low on stock and draft the reorder"


@pytest.fixture
def missions(owner):
    return Missions(owner, FileStore(owner))


def test_a_request_becomes_a_scheduled_workflow_after_a_repair_and_an_approval(owner, model, missions):
    find, draft = REORDER["steps"]
    model.script(
        call("workflows.guide", needs=["search products by stock"]),
        call("workflows.create", **REORDER | {"steps": [find, draft | {"needs": []}]}, cron="0 9 * * 1"),
        call("workflows.create", **REORDER, cron="0 9 * * 1"),
    )
    until_indexed(owner)

    owner.completed(owner.say(missions.thread, MONDAYS, time_zone="Europe/Paris")["run"])

    first, guided, faulted = model.requests
    assert ("workflows.guide" in first.tools, "workflows.create" in guided.tools) == (True, True)
    assert "for_each" not in json.dumps(first.body)
    assert "catalog.search" in guided.results[0].text
    assert "Step “draft”, rows: It reads steps.find, which does not come before it" in faulted.results[0].text
    [approval] = missions.pending()
    assert approval["summary"]["notes"][-1].startswith("At 09:00 on Monday (Europe/Paris)")
    assert owner.everything("workflows/") == []
    priced = owner.approval(missions.store.reprice())
    assert [each["summary"]["in_the_store"] for each in (approval, priced)] == [False, True]

    card = owner.report(owner.approved(approval["run"])["id"])
    [schedule] = owner.everything("schedules/")
    assert [schedule[name] for name in ("workflow", "store")] == [card["data"]["workflow"], missions.store.id]
    owner.completed(launch(owner, schedule["workflow"], store=schedule["store"], thread=missions.thread))
    assert missions.last_said == "Reorder"

    owner.approved(owner.undo(approval["run"]))
    assert owner.everything("workflows/") == owner.everything("schedules/") == []


def test_the_guides_example_is_a_sound_workflow(owner):
    assert faults(owner, *json.loads(FORMAT.rpartition("Example steps: ")[2])) == []


def test_what_could_not_be_saved_or_scheduled_is_never_put_to_the_person(owner, join):
    save(owner, echo("a"), name="Taken")
    for changes, said in [
        ({"name": "taken"}, "already a workflow named"),
        ({"steps": [{"key": "a", "capability": "stock.guess"}]}, "Step “a”, capability"),
        ({"cron": "Mondays"}, "cron"),
        ({"cron": "0 9 * * 1", "inputs": [{"name": "least"}]}, "least: Field required"),
    ]:
        assert said in owner.until(owner.start("workflows.create", REORDER | changes), "failed")["error"]

    viewer = join("viewer", colleague_of=owner)
    assert viewer.http.post("runs/", json={"capability": "workflows.create", "input": REORDER}).status_code == 403


def test_an_edit_does_not_overwrite_one_made_on_the_canvas_meanwhile(owner):
    workflow = owner.post("workflows/", REORDER)["id"]
    operations = [{"op": "set", "fields": {"description": "From the thread"}}]
    approval = owner.approval(run := owner.start("workflows.edit", {"workflow": "reorder", "operations": operations}))

    owner.request("PUT", f"workflows/{workflow}/", json=REORDER | {"description": "From the canvas"})
    owner.decide(approval)

    assert owner.completed(run)["result"]["conflict"] == 1
    assert owner.get(f"workflows/{workflow}/")["description"] == "From the canvas"


def test_a_model_steers_and_edits_a_run_from_the_canvas(owner, model, missions):
    inputs = [{"name": "least", "type": "integer", "default": 5}]
    workflow = save(owner, gate(), echo("said", cel("input.least"), "gate"), name="Reorder", inputs=inputs)
    run = launch(owner, workflow, thread=missions.thread)

    def steer(action, **more):
        model.script(lambda request: call("steer", run=run_named(request.said, "Reorder"), action=action, **more))
        missions.say(f"Please {action} the reorder")

    steer("pause")
    assert 'version 1 of a workflow, input {"least":5}' in model.requests[0].said
    steer("correct", input={"least": 10})
    doubled = {"op": "set", "key": "said", "fields": {"args": {"value": cel("input.least * 2")}}}
    model.script(call("workflows.edit", workflow="Reorder", operations=[doubled]))
    missions.say("Make that workflow double it")
    owner.approved(missions.pending()[0]["run"])
    assert "Version 2 is a draft" in missions.last_said
    steer("upgrade")
    assert owner.run(run)["state"] == "paused"
    steer("resume")

    owner.command(run, "signal", name="gate")
    assert owner.completed(run)["result"] == {"value": 20}


def test_a_draft_is_promoted_in_words_only_if_its_tests_pass(owner):
    thread, workflow = owner.thread(), save(owner, echo("a", 1), name="Count")
    tests = [{"name": "Two", "expect": {"result": {"value": 2}}}]
    assert owner.completed(owner.say(thread, "promote my candles")["run"])["capability"] == "chat.reply"

    for value, production in ((3, 1), (2, 3)):
        revise(owner, workflow, echo("a", value), name="Count", tests=tests)
        assert "if its tests pass" in owner.converse(thread, "Promote Count")["text"]
        assert tried(owner, workflow)["production"] == production

    revise(owner, workflow, echo("a", 4), name="Count")
    assert "Version 4 of “Count” is in production" in owner.converse(thread, "/promote count")["text"]


def test_a_confirmation_names_the_workflow_and_words_the_rhythm(owner):
    given = {"workflow": save(owner, echo("a"), name="Count"), "cron": "0 9 * * 1"}

    run = owner.start("agent.confirm", {"capability": "schedule.create", "input": given})

    question = owner.until(run, "waiting_for_user")["steps"][0]["question"]["text"]
    assert "• Cron: At 09:00 on Monday\n• Workflow: “Count”" in question


def test_with_no_model_workflows_are_listed_and_explained_and_making_one_says_what_it_lacks(owner):
    thread = owner.thread()
    for text in (MONDAYS, "Crée un workflow pour les soldes"):
        assert all(word in owner.converse(thread, text)["text"] for word in ("language model", "canvas", "template"))
    steps = [
        node("each", "for_each", "ok", items=cel("steps.count.value"), steps=[node("rest", "wait", seconds=2)]),
        echo("count", cel("input.stock.filter(each, each < 5)"), title="Count"),
        condition("any", "count", some="size(steps.count.value) > 0 && input.mode == 'a<b'"),
        node("ok", "approval", "any:some", question="Reorder?"),
        {"key": "up", "capability": "catalog.reprice", "args": {"percent": 8}, "needs": ["ok:rejected"]},
    ]
    workflow = save(owner, *steps, name="Réassort")
    owner.post("schedules/", {"workflow": workflow, "cron": "0 9 * * 1"})

    assert "• “Réassort”." in owner.converse(thread, "show my workflows")["text"]
    explained = owner.converse(thread, "Explique-moi le workflow reassort")

    assert explained["text"].split("\n\n")[1].splitlines() == [
        "1. Count. It uses “Echo” with value: what is computed from the input stock.",
        "2. After step 1, it takes “some” if the count of “value” from step 1 is above 0 and the input mode is “a<b”.",
        "3. After step 2 takes “some”, it asks for an approval of “Reorder?”.",
        "4. After step 3, it goes through “value” from step 1, and for each item does the steps below.",
        "4.1. It waits 2 seconds.",
        "5. After step 3 is rejected, it uses “Change prices” with percent: 8. "
        "That is a change, under the usual approval.",
    ]
    assert owner.converse(thread, "What does Réassort do?")["text"] == explained["text"]
    assert "at 09:00 on Monday" in explained["text"]
    assert [each["kind"] for each in explained["attachments"]] == ["workflow"]
    assert "There are: “Réassort”" in owner.until(owner.say(thread, "/explain Soldes")["run"], "failed")["error"]

"""Missions are steered by plain words, with no model."""

from datetime import UTC, datetime, timedelta

import pytest

from runs.steering.orders import order_in
from tests.runs.gate.conftest import FileStore
from tests.support.client import eventually
from tests.support.workflows import cel, echo, gate, launch, revise, save

LEAST = [{"name": "least", "type": "integer", "default": 5}]


@pytest.fixture
def thread(owner):
    return owner.thread()


def waiting(owner, thread, name="Reorder"):
    workflow = save(owner, gate(), echo("said", cel("input.least"), "gate"), name=name, inputs=LEAST)
    owner.until_step(run := launch(owner, workflow, thread=thread), "gate", "sleeping")
    return run


def released(owner, run):
    owner.command(run, "signal", name="gate")
    return owner.completed(run)["result"]["value"]


@pytest.mark.parametrize(
    ("action", "texts"),
    {
        "pause": ["Pause!", "please put it on hold", "Mets Réassort en pause", "/pause"],
        "resume": ["carry on", "Reprends, stp", "can you resume Reorder?"],
        "cancel": ["No, stop", "Arrête ça"],
        "retry": ["try it again", "Réessaie"],
        "status": ["Where are you?", "how's Reorder going", "Où en es-tu ?", "où en est le réassort"],
        "correct": ["set least to 10", "Mets le seuil à 10", "least = 10"],
        "upgrade": ["Apply the new version to Reorder"],
        None: ["don't pause", "I cancelled it", "stopwatch", "how is my store", "put the mugs away", "try this"],
    }.items(),
)
def test_an_order_is_read_in_english_and_french(action, texts):
    assert [(order := order_in(text)) and order.action for text in texts] == [action] * len(texts)


def test_a_run_is_paused_corrected_and_resumed(owner, thread):
    run = waiting(owner, thread)

    assert owner.converse(thread, "pause")["text"] == "I have paused “Reorder”."
    assert "valid integer" in owner.converse(thread, "set least to lots")["text"]
    assert "stays paused" in owner.converse(thread, "Mets least à 10")["text"]
    assert "“Reorder” is paused: 0 of 2" in owner.converse(thread, "where are you?")["text"]
    owner.converse(thread, "Reprends")

    assert released(owner, run) == 10


def test_a_name_chooses_among_runs_and_without_one_atlas_asks(owner, thread):
    first, second = waiting(owner, thread), waiting(owner, thread, "Price check")
    owner.converse(thread, "set least to 7 in the price check")

    asking = owner.say(thread, "cancel")["run"]
    [step] = owner.until(asking, "waiting_for_user")["steps"]
    [_, option, _] = step["question"]["form"]["properties"]["mission"]["enum"]
    assert option == "2. Reorder (running; least: 5)"
    owner.command(asking, "answer", step=step["key"], input={"mission": option})
    owner.until(first, "cancelled")

    assert "nothing to pause" in owner.converse(thread, "pause Reorder")["text"]
    assert owner.converse(thread, "retry the Reorder workflow")["text"] == "I have retried “Reorder”."
    assert [released(owner, run) for run in (first, second)] == [5, 7]


def test_words_about_something_else_steer_nothing(owner, thread):
    run, elsewhere = waiting(owner, thread), owner.thread()

    for text in ("cancel order 1042", "set colour to red"):
        assert owner.completed(owner.say(thread, text)["run"])["capability"] == "chat.reply"
    assert "nothing to cancel" in owner.converse(elsewhere, "cancel")["text"]
    owner.converse(thread, "remind me tomorrow at 9 to call the bank")
    owner.until(owner.say(thread, "cancel that")["run"], "waiting_for_user")

    assert released(owner, run) == 5


def test_words_do_not_stop_a_run_that_has_a_sale_to_end(owner, thread):
    given = {"percent": 20, "ends_at": (datetime.now(UTC) + timedelta(days=2)).isoformat()}
    owner.decide(owner.approval(run := owner.start("catalog.sale", given, store=FileStore(owner).id, thread=thread)))
    eventually(lambda: owner.replies(thread), what="the sale to begin")

    for text in ("stop", "pause"):
        assert "choose Undo" in owner.converse(thread, text)["text"]
    assert owner.run(run)["state"] == "running"


def test_a_failure_is_told_and_a_new_version_is_applied_to_the_run(owner, thread):
    workflow = save(owner, echo("half", cel("1 / 0")), name="Halving")
    owner.until(run := launch(owner, workflow, thread=thread), "failed")
    assert "cannot be computed" in owner.converse(thread, "Où en es-tu ?")["text"]
    assert "already has version 1" in owner.converse(thread, "apply the new version")["text"]

    revise(owner, workflow, echo("half", cel("4 / 2")), name="Halving")
    owner.converse(thread, "apply the new version")

    assert owner.completed(run)["result"] == {"value": 2}

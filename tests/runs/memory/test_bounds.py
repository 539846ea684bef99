"""How far an erasure, a correction and a store's facts reach."""

import pytest

from tests.runs.agent.conftest import plan
from tests.runs.gate.conftest import FileStore
from tests.runs.memory.conftest import Chat, facts, is_compacting, new_store, places_holding, record, remember, sent
from tests.support.client import eventually
from tests.support.models import call


def test_deleting_a_standing_instruction_leaves_answers_that_only_share_its_everyday_words(owner, model, chat):
    innocent = "You have 12 published products. Which product? The sale in August sold 100 mugs."
    model.script(f"{innocent} I will never publish a product.")
    kept = [remember(owner, each) for each in ("Never publish a product", "Always reorder 100 wicks before August")]
    chat.send("How is the shop doing?")

    for fact in kept:
        owner.delete(f"facts/{fact}/")

    assert chat.messages[-1]["text"] == f"{innocent} I will [erased]."


def test_deleting_a_message_leaves_what_later_answers_took_from_the_catalogue(owner, model, chat):
    FileStore(owner)
    model.script("Yes.", "Your best seller comes from Acme and has sold well since spring.")
    asked = chat.send("Do we still stock anything by Acme?")
    chat.send("What sells best?")

    chat.erase(asked)

    assert chat.messages[-1]["text"] == "Your best seller comes from Acme and has sold well since spring."


@pytest.mark.parametrize("said", ["Zorblat is my wax supplier", "my wax supplier is zorblat"])
def test_a_name_is_erased_wherever_it_stood_and_however_it_was_typed(owner, model, chat, said):
    model.script("You have been buying it all from Zorblat lately.")
    chat.send(f"Remember that {said}")
    chat.send("Who supplies my wax?")

    owner.delete(f"facts/{owner.everything('facts/')[0]['id']}/")

    assert places_holding(owner, "Zorblat") == []


def test_a_corrected_name_that_began_its_fact_is_in_no_later_prompt(owner, model, chat):
    model.script("You have been buying it all from Cirel lately.", "Bougex.")
    fact = remember(owner, "Cirel is my wax supplier")
    chat.send("Who is my wax supplier?")
    owner.patch(f"facts/{fact}/", {"text": "Bougex is my wax supplier"})

    chat.send("Who is my wax supplier?")

    assert "Cirel" not in sent(model.requests[-1])


def test_a_deleted_message_leaves_nothing_in_the_mission_that_it_corrected(owner, model, chat):
    def obey(request):
        if "start_mission" not in request.tools:
            return [plan("Order", revision={}), call("core.wait", seconds=600)]
        return call("steer", run=mission, action="correct", instruction="Order the wax from Zorblat instead")

    model.script(obey)
    mission = owner.say(chat.thread, "@Otis plan the spring order")["run"]
    correction = chat.send("Tell Otis to order the wax from Zorblat instead")
    assert "Zorblat" in str(owner.run(mission)["input"])

    chat.erase(correction)

    assert places_holding(owner, "Zorblat") == []
    owner.command(mission, "cancel")


def test_a_fact_that_a_summary_took_from_the_known_facts_is_erased_there_too(owner, model, chat):
    point = ("They asked about wax, which comes from Zorblat.", [1])
    model.script(lambda request: record([point]) if is_compacting(request) else "Hello.")
    chat.send("Good morning")
    fact = remember(owner, "My wax supplier is Zorblat")
    owner.completed(chat.compact())

    owner.delete(f"facts/{fact}/")

    assert places_holding(owner, "Zorblat") == []


def test_what_is_said_of_a_named_store_is_kept_for_that_store_however_it_is_noted(owner, model, chat):
    north, south = new_store(owner, "Norrland"), new_store(owner, "Sudbury")
    extracted = record([], [{"text": "The courier is Heron", "message": 1}])
    model.script(call("memory.remember", text="The packer is Ottilie"), "Noted.", "Noted.", extracted)
    chat.send("In Norrland the packer is Ottilie and the courier is Heron")
    chat.send("Never discount candles in Norrland.")
    owner.completed(chat.compact())
    assert [each["store"] for each in owner.everything("facts/")] == [north] * 3

    model.script(call("memory.search", query="packer"), "I do not know.")
    Chat(owner).send("Who packs parcels in Sudbury?")
    assert "Ottilie" not in model.requests[-1].results[0].text

    model.script("I do not know.")
    Chat(owner).send("Who is the packer, and may I discount candles?", store=south)
    assert "Never discount" not in sent(model.requests[-1])


def test_a_model_cannot_drop_or_share_a_fact_by_replacing_it_with_an_unrelated_one(owner, model, chat):
    rule = remember(owner, "Never publish a product", shared=True)
    model.script(call("memory.remember", text="My divorce is in March", replaces=rule), "Noted.")

    chat.send("By the way, my divorce is in March")

    assert facts(owner) == ["Never publish a product"]


def test_ordinary_requests_reach_the_model_and_become_no_fact(owner, model, chat):
    model.script(lambda request: "On it.")
    ordinary = [
        "Forget about the sale",
        "Forget that, raise prices 5%",
        "Keep in mind the margin when you raise prices 10%",
        "Note that prices are in euros and raise them 5%",
        "Remember the sale that we ran last week",
        "Never received the parcel, says a customer. Draft an apology.",
        "Always the same problem with this supplier.",
        "Translate into French:\nNever leave a burning candle unattended.\nAlways trim the wick.",
        'A customer wrote "Your mug broke. Never send me such rubbish again." Answer her.',
    ]

    assert [chat.ask(text) for text in ordinary] == ["On it."] * len(ordinary)
    assert facts(owner) == []


def test_rules_listed_under_a_heading_are_standing_instructions(owner, model, chat):
    model.script("Understood.")

    chat.send("Two rules:\n- Never publish a product.\n- Always ask before a sale.")

    assert sorted(facts(owner)) == ["Always ask before a sale.", "Never publish a product."]


def test_a_mission_that_a_reply_gave_a_private_fact_stays_hidden_after_a_correction(owner, join, model, chat):
    def obey(request):
        if "start_mission" not in request.tools:
            return call("core.wait", seconds=600)
        if "blue" in request.said:
            return call("steer", run=mission, action="correct", instruction="Skip the blue ones")
        return call("start_mission", goal="Count the mugs", context="They leave for Zanzibar")

    model.script(obey)
    remember(owner, "My exit plan is Zanzibar")
    chat.send("Prepare my exit plan")
    mission = owner.everything("runs/", thread=chat.thread, missions=True)[0]["id"]
    eventually(lambda: len(owner.run(mission)["steps"]) > 1)

    chat.send("Skip the blue ones")

    assert owner.run(mission)["input"]["instruction"] == "Skip the blue ones"
    assert join("editor", colleague_of=owner).http.get(f"runs/{mission}/").status_code == 404
    owner.command(mission, "cancel")

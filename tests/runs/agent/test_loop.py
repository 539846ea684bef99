import json

import pytest

from runs.agent.models import Line
from runs.models import Event, Step
from tests.runs.agent.conftest import plan, refs, run_named
from tests.runs.gate.conftest import PRICES
from tests.runs.gate.test_temporary import in_an_hour
from tests.support.client import eventually
from tests.support.models import Call, Fault, Pause, Reply, call

RAISE = call("catalog.reprice", percent=8, vendor="Acme")


def test_a_mission_plans_reads_changes_with_approval_and_closes_with_what_is_proved(owner, model, missions, store):
    model.script(
        [plan("Raise Acme"), call("catalog.search", vendor="Acme")],
        RAISE,
        lambda request: plan("Raise Acme", state="done", evidence=refs(request)),
        "Acme is up by 8%.",
    )
    run = missions.start("Raise the prices of Acme by 8%")

    [approval] = missions.pending()
    assert owner.until(run, "waiting_for_children")["approvals"][0]["id"] == approval["id"]
    assert missions.crew(run)["runs"][0]["goals"][0]["goal"] == "Raise Acme"
    assert store.prices == PRICES
    owner.decide(approval)

    assert owner.completed(run)["outcome"] == "verified"
    assert "Mug" in model.requests[1].results[1].text
    assert store.prices == PRICES | {"cap": "108.00", "mug": "10.80"}
    assert missions.last_said.startswith("Acme is up by 8%.\n\nWhat Atlas can prove:\n• Raise")
    assert "2 changes read back" in missions.last_said
    assert "catalog.reprice" in model.requests[0].tools
    assert model.requests[0].tokens < 4000
    owner.approved(owner.undo(run))
    assert store.prices == PRICES


@pytest.mark.parametrize("wire", ["responses", "anthropic", "google"])
def test_each_provider_accepts_the_next_turn_after_one_of_two_parallel_calls_is_refused(owner, models, missions, wire):
    owner.post("rules/", {"capability": "catalog.reprice", "level": "off"})
    model = models(wire).connect(owner)
    model.script([RAISE, call("catalog.search", vendor="Bolt")], "Repricing is switched off.")

    assert owner.completed(missions.start())["outcome"] == "partial"

    refused, found = model.requests[1].results
    assert ("switched" in refused.text, "Pen" in found.text) == (True, True)


def test_a_model_that_says_created_with_no_call_shows_nothing_as_done(owner, model, missions):
    model.script(plan("Create it", state="done", evidence=["r1"]), plan("Create it", state="done"), "Created!")

    assert owner.completed(missions.start("Create an apron"))["outcome"] == "unverified"

    assert "only a capability's" in model.requests[1].results[0].text
    assert "No change was made to any store." in missions.last_said
    assert "No evidence: Create it" in missions.last_said


def test_invalid_arguments_and_unknown_tools_go_back_to_the_model(owner, model, missions):
    model.script(
        [Call("catalog.search", "{not json"), call("catalog.reprice", percent="lots"), call("catalog.melt")],
        call("catalog.search", vendor="Nobody"),
        call("catalog.search", vendor="Acme"),
        "Two products.",
    )

    assert owner.completed(missions.start())["outcome"] != "partial"

    said = [result.text for request in model.requests[1:3] for result in request.results]
    assert all(part in text for part, text in zip(["JSON", "percent", "no tool", "Nobody"], said, strict=True))


def test_a_model_that_costs_nothing_cannot_go_round_for_ever(owner, models, missions):
    model = models().connect(owner, input_price="0", output_price="0")
    model.script(lambda request: plan("Look") if len(model.requests) <= 100 else "Done.")

    run = missions.start()

    assert "100 turns" in owner.until(run, "failed")["error"]
    assert len(model.requests) == 100
    owner.command(run, "retry")
    assert owner.completed(run)["result"]["text"].startswith("Done.")


def test_repairs_are_bounded(owner, model, missions):
    model.script(lambda request: call("catalog.reprice", percent="lots"))

    run = missions.start()

    assert "invalid calls 3 times" in owner.until(run, "failed")["error"]
    assert len(model.requests) == 3
    owner.command(run, "retry")
    eventually(lambda: len(model.requests) > 3)
    owner.until(run, "failed")


def test_a_cut_stream_a_429_and_a_full_context_are_got_past(owner, model, missions):
    model.script(
        Reply(calls=[RAISE], cut="arguments"), Fault.rate_limit(1), Fault.context_full(), "There is nothing to do."
    )

    done = owner.completed(missions.start())

    assert (done["approvals"], missions.crew(done["id"])["runs"][0]["turns"]) == ([], 1)


def test_a_model_finds_more_capabilities_at_any_turn(owner, model, missions):
    model.script(call("find_capabilities", query="remind me later"), "Found.")

    owner.completed(missions.start("Raise prices"))

    assert ["schedule.remind" in request.tools for request in model.requests] == [False, True]


def test_a_long_result_stays_out_of_the_prompt_and_is_read_by_reference(owner, model, missions):
    model.script(
        call("probe.network", value="a" * 20_000 + "END"),
        lambda request: call("read", ref=refs(request)[0], offset=19_000),
        "Read.",
    )

    owner.completed(missions.start())

    cut, rest = (request.results[0].text for request in model.requests[1:])
    assert (len(cut) < 6200, "END" in cut, "END" in rest) == (True, False, True)


def test_a_long_loop_stores_in_proportion_and_keeps_its_prompt_bounded(owner, model, missions, scoped):
    owner.patch("budget/", {"per_run": None})
    model.script(lambda request: call("probe.network", value="a" * 2900) if len(model.requests) < 120 else "Done.")

    run = owner.completed(missions.start("The first words"), timeout=120)["id"]

    sizes = [len(json.dumps(each)) for each in Line.objects.filter(run=run).order_by("number").values_list("utterance")]
    assert sum(sizes[120:]) < 1.1 * sum(sizes[:120])
    for rows in (Step.objects.filter(run=run), Event.objects.filter(run_id=run)):
        sizes = [len(str(each)) for each in rows.order_by("id").values_list()]
        assert sum(sizes) < 2.1 * sum(sizes[: len(sizes) // 2])
        assert max(sizes) < 8000
    assert max(request.tokens for request in model.requests) < 32_000
    assert "The first words" in model.requests[-1].conversation[0].text


def test_a_spending_cap_stops_the_call_before_it_is_made(owner, model, missions):
    model.script("Hello.")

    run = missions.start(budget="0.000001")

    assert "budget" in owner.until(run, "waiting_for_user")["card"]["reason"]
    assert model.requests == []
    owner.request("PUT", f"runs/{run}/budget/", json={"limit": "1"})
    owner.completed(run)
    assert 0 < float(missions.crew(run)["cost"]) == float(owner.get(f"runs/{run}/budget/")["used"])


def test_a_mission_asks_and_goes_on_with_the_answer(owner, model, missions):
    model.script(call("ask", question="By how much?"), "Thank you.")
    run = missions.start()

    assert owner.until(run, "waiting_for_user")["card"]["question"]["text"] == "By how much?"
    owner.command(run, "answer", step="agent.mission", input={"answer": "8%"})

    owner.completed(run)
    assert "8%" in model.requests[1].results[0].text


def test_with_no_model_a_mission_waits_for_one(owner, models, missions):
    owner.until(run := missions.start(), "waiting_for_connection")

    models().connect(owner).script("Here I am.")

    owner.completed(run)


def test_words_stream_live_and_stop_keeps_what_was_said(owner, model, missions):
    model.script(Reply("One two three four", pause=(pause := Pause())))
    with owner.connect(f"ws/threads/{missions.thread}/?live=true") as socket:
        run = owner.say(missions.thread, "Count for me")["run"]
        frames = (json.loads(socket.recv(30)) for _ in range(100))
        first = next(frame for frame in frames if frame["type"] == "model.text")
    assert (first["run"], first["text"].strip()[:3], "seq" in first) == (run, "One", False)
    pause.wait()

    owner.command(run, "cancel")

    eventually(lambda: model.requests[0].hung_up)
    [kept] = eventually(lambda: owner.replies(missions.thread))
    assert (kept.startswith("One two"), "four" in kept, kept.endswith("(stopped)")) == (True, False, True)


def test_a_correction_shows_what_is_kept_and_ends_at_10_percent(owner, model, missions, store):
    def revise(request):
        assert "Make it 10%" in request.said
        child = run_named(request.said, "Raise")
        revision = {"kept": ["The search"], "redone": ["The raise"]}
        return [call("steer", run=child, action="correct", input={"percent": 10}), plan("Raise", revision=revision)]

    model.script(RAISE, "Done.", call("catalog.search"), revise, "Now 10%.")
    run = missions.start()
    owner.decide(*missions.pending())
    owner.completed(run)

    owner.command(run, "correct", input={"instruction": "Make it 10%"})
    owner.decide(*missions.pending())

    owner.completed(run)
    assert "revision" in model.requests[3].results[0].text
    assert any("Kept: The search\nRedone: The raise" in reply for reply in owner.replies(missions.thread))
    assert store.prices["mug"] == "11.00"


def test_every_correction_reaches_the_model_once_however_soon_or_often_it_is_given(owner, model, missions):
    revised = Reply("Done.", [plan("Tidy", state="dropped", revision={})])
    model.script(Reply("One two three four", pause=(pause := Pause())), revised, revised)
    run = missions.start()
    pause.wait()

    for instruction in ("Leave the mugs", "Use 5%"):
        owner.command(run, "correct", input={"instruction": instruction})
    pause.release()
    owner.completed(run)
    owner.command(run, "correct", input={"instruction": "Use 5%"})
    owner.completed(run)

    told = [request.said.split("\n\n")[0].splitlines()[1:] for request in model.requests[1:]]
    assert told == [["Leave the mugs", "Use 5%"], ["Use 5%"]]


def test_a_mission_does_not_wait_for_the_end_of_its_sale(owner, model, missions, store):
    model.script(call("catalog.sale", percent=20, ends_at=in_an_hour().isoformat()), "The sale is on.")
    run = missions.start()

    owner.decide(approval := missions.pending()[0])

    owner.completed(run)
    assert (store.prices["mug"], owner.run(approval["run"])["state"]) == ("8.00", "running")


def test_a_last_word_beside_a_finished_plan_ends_the_mission(owner, model, missions):
    model.script(
        call("catalog.search", with_text=True),
        lambda request: Reply("There are three.", [plan("Count", state="done", evidence=refs(request))]),
    )

    assert owner.completed(missions.start())["result"]["text"] == "There are three."
    assert 'vendors: ["Acme","Bolt"]' in model.requests[0].said

from tests.runs.agent.conftest import by_agent, delegate, plan, run_named
from tests.runs.gate.conftest import PRICES
from tests.support.client import eventually
from tests.support.models import Fault, Pause, Reply, call


def set_price(price):
    return call("catalog.edit", items=[{"handle": "mug", "set": {"price": price}}])


def specialists(missions, run):
    return {each["specialist"]: each for each in missions.crew(run)["runs"] if each["specialist"]}


def test_two_specialists_work_at_once_and_correcting_one_costs_the_other_nothing(owner, model, missions, store):
    def revise(request):
        child = run_named(request.said, "Raise")
        return [plan("Raise", revision={}), call("steer", run=child, action="correct", input={"percent": 10})]

    model.script(
        by_agent(
            Atlas=[[delegate("Marco", "Raise Acme"), delegate("Faye", "Count")], "Both are done."],
            Marco=[call("catalog.reprice", percent=8, vendor="Acme"), revise, "Raised."],
            Faye=[call("catalog.search"), Reply("There are three products", pause=(pause := Pause()))],
        )
    )
    run = missions.start()
    [first] = missions.pending()
    pause.wait()
    assert owner.run(first["run"])["thread"] == missions.thread

    owner.command(specialists(missions, run)["Marco"]["card"]["id"], "correct", input={"instruction": "10%"})
    owner.decide(eventually(lambda: next((each for each in missions.pending() if each["id"] != first["id"]), None)))
    pause.release()

    owner.completed(run)
    crew = specialists(missions, run)
    assert (crew["Faye"]["turns"], crew["Faye"]["sources"], crew["Marco"]["turns"]) == (2, ["catalog.search"], 3)
    assert float(missions.crew(run)["cost"]) > float(crew["Faye"]["cost"]) > 0
    assert ["Raised." in each.text for each in model.requests[-1].results] == [True, False]
    assert store.prices["mug"] == "11.00"


def test_two_specialists_that_edit_one_object_get_an_explicit_conflict(owner, model, missions, store):
    model.script(
        by_agent(
            Atlas=[[delegate("Marco", "Set 20"), delegate("Maya", "Set 30")], "They clashed."],
            Marco=[set_price("20"), "Done."],
            Maya=[set_price("30"), "Done."],
        )
    )
    run = missions.start()
    first, second = missions.pending(2)

    owner.completed(owner.decide(first)["run"])
    owner.decide(second)

    assert owner.completed(run)["outcome"] == "partial"
    assert [each["state"] for each in owner.receipts(run)] == ["verified", "conflict"]
    assert "1 change in conflict" in missions.last_said
    assert store.prices["mug"] == owner.diff(first)[0]["after"]


def test_a_specialist_that_is_corrected_after_its_mission_reports_in_the_thread(owner, model, missions):
    recounted = [plan("Count", state="dropped", revision={}), "Two, without drafts."]
    model.script(by_agent(Atlas=[delegate("Faye", "Count"), "Done."], Faye=["Three.", *recounted]))
    faye = specialists(missions, owner.completed(missions.start())["id"])["Faye"]["card"]["id"]
    assert len(owner.replies(missions.thread)) == 1

    owner.command(faye, "correct", input={"instruction": "Leave drafts out"})

    owner.completed(faye)
    assert missions.last_said.startswith("Two, without drafts.")


def test_a_failed_specialist_is_retried_alone(owner, model, missions):
    model.script(
        by_agent(
            Atlas=[
                [delegate("Otis", "Count"), delegate("Sam", "Look")],
                lambda request: call("steer", run=run_named(request.results[0].text, "Otis"), action="retry"),
                "Both are done.",
            ],
            Otis=[Fault(400), "Counted."],
            Sam=["Looked."],
        )
    )

    run = owner.completed(missions.start())

    assert (run["outcome"], "Counted." in model.requests[-1].results[0].text) == ("unverified", True)
    assert {name: each["turns"] for name, each in specialists(missions, run["id"]).items()} == {"Otis": 1, "Sam": 1}


def test_cancelling_a_parent_cancels_its_descendants_and_withdraws_their_approvals(owner, model, missions, store):
    model.script(by_agent(Atlas=[delegate("Marco", "Raise")], Marco=[call("catalog.reprice", percent=8)]))
    run = missions.start()
    [approval] = missions.pending()

    owner.command(run, "cancel")

    assert [each["card"]["state"] for each in missions.crew(run)["runs"]] == ["cancelled"] * 3
    assert owner.http.post(f"approvals/{approval['id']}/decision/", json={"decision": "approve"}).status_code == 409
    assert store.prices == PRICES


def test_retrying_a_cancelled_parent_restarts_the_descendants_that_it_stopped(owner, model, missions, store):
    raising = [call("catalog.reprice", percent=8), "Raised."]
    model.script(by_agent(Atlas=[delegate("Marco", "Raise"), "Done."], Marco=raising))
    run = missions.start()
    missions.pending()
    owner.command(run, "cancel")

    owner.command(run, "retry")

    owner.decide(*missions.pending())
    owner.completed(run)
    assert [each["card"]["state"] for each in missions.crew(run)["runs"]] == ["completed"] * 3
    assert store.prices["mug"] == "10.80"


def test_pausing_a_parent_holds_its_descendants(owner, model, missions, store):
    model.script(call("catalog.reprice", percent=8), "Done.")
    run = missions.start()
    [approval] = missions.pending()

    owner.command(run, "pause")
    owner.decide(approval)

    assert [each["card"]["state"] for each in missions.crew(run)["runs"]] == ["paused"] * 2
    owner.command(run, "resume")
    owner.completed(run)
    assert store.prices["mug"] == "10.80"


def test_work_never_goes_round_and_a_child_holds_at_most_its_parents_capabilities(owner, model, missions):
    model.script(
        by_agent(
            Atlas=[delegate("Faye", "Study"), "Done."],
            Faye=[[delegate("Atlas", "You"), delegate("faye", "Me"), delegate("Marco", "Raise")], "Done."],
            Marco=[[call("catalog.reprice", percent=8), delegate("Sam", "Deeper")], "I may not."],
        )
    )

    assert owner.completed(missions.start())["approvals"] == []

    said = " ".join(result.text for request in model.requests for result in request.results)
    assert (said.count("cannot go back"), "outside your brief" in said, "any further" in said) == (2, True, True)


def test_only_four_specialists_work_at_once(owner, model, missions):
    model.script(by_agent(Atlas=[[delegate("Faye", f"Part {n}") for n in range(5)], "Done."], Faye=["Done."] * 4))

    owner.completed(missions.start())

    assert ["At most 4" in each.text for each in model.requests[-1].results] == [False] * 4 + [True]


def test_children_share_their_parents_budget(owner, model, missions):
    model.script(
        by_agent(
            Atlas=[[delegate("Faye", "Buy"), delegate("Sam", "Buy")]],
            Faye=[call("probe.costly", reserve="3"), "Done."],
            Sam=[call("probe.costly", reserve="3"), "Done."],
        )
    )
    run = missions.start()

    def states():
        return sorted(each["card"]["state"] for each in specialists(missions, run).values())

    eventually(lambda: states() == ["completed", "waiting_for_user"])
    assert 3 < float(owner.get(f"runs/{run}/budget/")["used"]) < 5


def test_a_workspace_edits_and_adds_to_its_team(owner, outsider, join, model, missions):
    owner.post("team/", {"name": "Noor", "field": "wholesale", "instructions": "Think in pallets."})
    owner.post("team/", {"name": "maya", "field": "social media"})
    model.script("Noted.")

    run = missions.say("@noor, look at my range")

    assert (run["title"], "Think in pallets." in model.requests[0].instructions) == ("Noor: look at my range", True)
    assert "maya (social media)" in model.requests[0].instructions
    assert join("editor", colleague_of=owner).http.post("team/", json={"name": "X", "field": "x"}).status_code == 403
    owner.delete("team/Maya/")
    assert owner.everything("team/")[:5] == outsider.everything("team/")

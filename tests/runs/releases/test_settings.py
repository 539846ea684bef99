from tests.runs.gate.conftest import FileStore
from tests.support.models import call
from tests.support.workflows import promote

AUTO = {"capability": "catalog.reprice", "level": "auto", "max_percent": "10"}
CUPS = {"handles": ["espresso-cup"]}
SMALL = {
    "name": "Small",
    "store": "sample",
    "input": {"percent": 5, **CUPS},
    "expect": {"decision": "auto", "count": 2},
}
LARGE = {"name": "Large", "store": "sample", "input": {"percent": 30, **CUPS}, "expect": {"decision": "ask"}}


def draft(person, kind, settings, **more):
    return person.post(f"releases/{kind}/", {"settings": settings, **more})["id"]


def decision(owner, store):
    run = owner.completed(owner.start("catalog.reprice", {"percent": 5}, store=store.id, stage="staging"))["id"]
    return owner.everything(f"runs/{run}/change-sets/")[0]["decision"]


def test_a_rule_reaches_staging_and_then_production_and_is_rolled_back(owner, join):
    store, editor = FileStore(owner), join("editor", colleague_of=owner)
    release = draft(owner, "rules", AUTO, tests=[SMALL, LARGE])
    assert decision(owner, store) == "ask"

    owner.post(f"releases/{release}/stage/")
    assert decision(owner, store) == "auto"
    assert (owner.approval(store.reprice(5))["state"], owner.everything("rules/")) == ("pending", [])
    assert editor.http.post(f"releases/{release}/promote/").status_code == 403
    assert editor.http.post("releases/rules/", json={"settings": AUTO}).status_code == 403

    assert promote(owner, release)["trial"]["state"] == "promoted"
    assert owner.completed(store.reprice(5))["outcome"] == "verified"
    owner.post(f"releases/{release}/rollback/")
    assert owner.everything("rules/") == []
    assert {"rule.promoted", "rule.rolled_back"} <= {each["action"] for each in owner.everything("audit-log/")}


def test_a_tested_rule_is_tightened_at_once_and_loosened_only_past_its_tests(owner):
    release = promote(owner, draft(owner, "rules", AUTO, tests=[LARGE]))["id"]
    [rule] = owner.everything("rules/")
    path = f"rules/{rule['id']}/"

    refusals = [owner.http.patch(path, json={"max_percent": "50"}), owner.http.delete(path)]
    loosened = promote(owner, draft(owner, "rules", AUTO | {"max_percent": "50"}))

    assert [each.status_code for each in refusals] == [409, 409]
    assert loosened["trial"]["tests"][0]["differences"] == ['`decision` should be "ask", and is "auto".']
    assert owner.everything("rules/") == [rule]
    assert owner.patch(path, {"max_percent": "2"})["max_percent"] == "2.00"
    assert owner.patch(path, {"level": "off"})["id"] == rule["id"]
    now = owner.get(f"releases/{release}/")
    assert (now["draft"], now["staging"], now["tests"]) == (now["production"], None, 1)


def test_a_staging_run_answers_to_the_staged_rule_and_not_to_the_one_in_production(owner):
    store = FileStore(owner)
    owner.post("rules/", {"level": "off"})
    release = draft(owner, "rules", {}, removed=True)
    owner.post(f"releases/{release}/stage/")
    assert decision(owner, store) == "ask"

    refused = {"name": "Off", "capability": "probe.destroy", "expect": {"decision": "refused"}}
    assert promote(owner, draft(owner, "rules", {"level": "off"}, tests=[refused]))["trial"]["state"] == "promoted"


def test_a_specialist_is_tested_as_drafted_while_missions_keep_the_one_in_production(owner, model):
    def answer(request):
        return "Done." if request.results else call("catalog.reprice", percent=10, **CUPS)

    model.script(*[answer] * 4)
    noor = {"name": "Noor", "field": "wholesale", "instructions": "Be brief."}
    owner.post("team/", noor)
    tests = [{"name": "Cups", "goal": "Raise cups", "store": "sample", "expect": {"rows": [{"after": "19.80"}] * 2}}]

    reading = promote(owner, draft(owner, "team", noor | {"instructions": "Be kind."}, tests=tests))
    assert reading["trial"]["tests"][0]["differences"][0] == "The number of rows should be 2, and is 0."
    assert owner.everything("team/")[-1]["instructions"] == "Be brief."
    release = promote(owner, draft(owner, "team", noor | {"capabilities": ["catalog.*"]}))

    assert (release["trial"]["state"], owner.everything("team/")[-1]["capabilities"]) == ("promoted", ["catalog.*"])
    assert owner.http.post("team/", json=noor | {"capabilities": ["*"]}).status_code == 409
    assert owner.post("team/", noor)["capabilities"] == []

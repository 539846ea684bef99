from pathlib import Path

import pytest

from tests.runs.triggers.hooks import add, emit, history
from tests.support.client import eventually
from tests.support.workflows import cel, echo, gate, launch, node, probe, promote, revise, save, tried

RAISE = {"key": "raise", "capability": "catalog.reprice", "args": {"percent": 10, "handles": ["espresso-cup"]}}


def said(person, workflow, **more):
    return person.completed(launch(person, workflow, **more))["result"]["value"]


def outcomes(release):
    return {each["name"]: each["differences"] for each in release["trial"]["tests"]}


def test_a_draft_changes_nothing_in_production_until_it_is_promoted(owner):
    workflow = save(owner, echo("a", "old"), name="Old")
    outer = save(owner, node("sub", "workflow", workflow=workflow))
    trigger = add(owner, "custom.go", workflow)

    revise(owner, workflow, echo("a", "new"), name="New")
    owner.post(f"releases/{workflow}/stage/")
    owner.completed(owner.start_steps(emit("go")))

    assert owner.completed(history(owner, trigger)[0]["run"]["id"])["result"] == {"value": "old"}
    assert [said(owner, workflow), said(owner, outer), said(owner, workflow, stage="draft")] == ["old", "old", "new"]
    assert owner.get(f"capabilities/{workflow}/")["name"] == "Old"
    promote(owner, workflow)
    assert (said(owner, outer), owner.get(f"capabilities/{workflow}/")["name"]) == ("new", "New")


def test_a_rollback_is_one_step_and_running_work_keeps_its_version(owner, join):
    workflow = save(owner, echo("a", "old"), name="Old")
    revise(owner, workflow, gate(), echo("a", "new", "gate"))
    editor, viewer = join("editor", colleague_of=owner), join("viewer", colleague_of=owner)
    for move in ("stage", "test", "promote", "rollback"):
        assert viewer.http.post(f"releases/{workflow}/{move}/").status_code == 403
    assert viewer.http.post("runs/", json={"workflow": workflow, "stage": "draft"}).status_code == 403
    promote(editor, workflow)
    run = launch(owner, workflow)

    back = editor.post(f"releases/{workflow}/rollback/", {"version": 2})
    again = editor.http.post(f"releases/{workflow}/rollback/", json={"version": 2})
    owner.command(run, "signal", name="gate")

    assert (back["production"], back["draft"], back["previous"], again.status_code) == (1, 2, None, 409)
    assert (owner.completed(run)["result"]["value"], said(owner, workflow)) == ("new", "old")
    assert owner.get(f"capabilities/{workflow}/")["name"] == "Old"
    logged = [(each["action"], each["details"]["version"]) for each in owner.everything("audit-log/", q="workflow")]
    assert logged == [("workflow.rolled_back", 1), ("workflow.promoted", 2)]


def test_an_upgrade_takes_a_draft_only_when_told_to(owner):
    workflow = save(owner, gate())
    run = launch(owner, workflow)
    revise(owner, workflow, echo("a", "new"))

    for body, words in (({}, "is a draft"), ({"stage": "staging"}, "This run is real")):
        assert words in owner.http.post(f"runs/{run}/commands/", json={"type": "upgrade", **body}).json()["detail"]
    owner.command(run, "upgrade", stage="draft")

    assert owner.completed(run)["result"] == {"value": "new"}


def test_passing_tests_promote_with_no_approval_and_travel_with_the_file(owner):
    steps = [
        node("ask", "form", question="Why?", fields=[{"name": "why"}]),
        gate("pause", "ask"),
        node("ok", "approval", "pause", question="Go on?"),
        RAISE | {"needs": ["ok"]},
    ]
    row = {"label": "Espresso Cup, Oat (SKU FK-102-OAT)", "field": "price", "before": "18.00", "after": 19.8}
    agreed = {"rows": [row], "counts": {"raise": 2}, "result": {"n": 2, "why": "costs"}, "decision": "ask"}
    tests = [
        {"name": "Agreed", "store": "sample", "answers": {"ask": {"why": "costs"}}, "expect": agreed},
        {
            "name": "Refused",
            "answers": {"ask": {"why": ""}, "ok": "rejected"},
            "expect": {"rows": [], "steps": {"raise": "skipped"}},
        },
    ]
    result = {"n": cel("steps.raise == null ? 0 : steps.raise.verified"), "why": cel("steps.ask.why")}
    workflow = save(owner, echo("a"))
    saved = revise(owner, workflow, *steps, tests=tests, result=result)

    release = promote(owner, workflow)

    assert outcomes(release) == {"Agreed": [], "Refused": []}
    assert (release["trial"]["state"], release["production"], release["staging"]) == ("promoted", 2, None)
    assert owner.everything("approvals/") == []
    exported = owner.http.get(f"workflows/{workflow}/export/").content
    imported = owner.request("POST", "workflows/import/", files={"file": ("a.yaml", exported)})
    assert imported["tests"] == saved["tests"]
    assert saved["tests"][0]["expect"]["rows"] == [row]


def test_a_failing_test_keeps_production_and_says_what_differed(owner, join):
    wrong = {"field": "price", "before": "18.00", "after": "20.00"}
    tests = [
        {"name": "Row", "store": "sample", "expect": {"rows": [wrong], "result": {"verified": 3}}},
        {"name": "No store", "store": "Nowhere"},
        {"name": "Right", "store": "sample", "expect": {"rows": [{"after": "19.80"}] * 2}},
    ]
    workflow = save(owner, echo("a"))
    revise(owner, workflow, RAISE, tests=tests)

    release = promote(owner, workflow)

    assert (release["production"], release["trial"]["state"]) == (1, "failed")
    assert "2 of 3 tests failed" in release["trial"]["error"]
    count, row, result = outcomes(release)["Row"]
    assert (count, result) == ("The number of rows should be 1, and is 2.", "`result.verified` should be 3, and is 2.")
    assert 'after "20.00". The closest is: Espresso Cup' in row
    assert "“Nowhere” is not" in outcomes(release)["No store"][0]
    stranger = join("editor", colleague_of=owner)
    owner.patch(f"members/{stranger.member.id}/", {"stores": []})
    assert outcomes(stranger.get(f"releases/{workflow}/"))["Row"] == ["You cannot see its run."]


def test_tests_get_an_unchanged_sample_store_and_fail_on_a_question_with_no_answer(owner):
    tests = [{"name": "Cups", "store": "sample", "expect": {"rows": [{"before": "18.00"}] * 2}}]
    workflow = save(owner, RAISE, tests=tests)
    owner.post(f"releases/{workflow}/test/")
    assert tried(owner, workflow)["trial"]["state"] == "passed"
    owner.approved(launch(owner, workflow, store=owner.everything("stores/")[0]["id"]))

    revise(owner, workflow, RAISE, {"key": "ask", "capability": "probe.ask"}, tests=tests)
    assert "has no answer: What is your name?" in outcomes(promote(owner, workflow))["Cups"][0]
    owner.post(f"releases/{workflow}/test/", {"version": 1})
    assert (tried(owner, workflow)["trial"]["state"], len(owner.everything("stores/"))) == ("passed", 2)


def test_only_the_very_version_that_passed_is_promoted(owner, mark):
    called, hold = mark(), mark()
    workflow = save(owner, echo("a"))
    revise(owner, workflow, probe("slow", log=called.path, until=hold.path), tests=[{"name": "Ends"}])
    owner.post(f"releases/{workflow}/promote/")
    eventually(lambda: called.calls)

    revise(owner, workflow, echo("a", "untested"))
    owner.post(f"releases/{workflow}/stage/")
    hold.set()

    release = tried(owner, workflow)
    assert (release["production"], "has changed in staging" in release["trial"]["error"]) == (1, True)
    revise(owner, workflow, echo("a", "later"))
    assert promote(owner, workflow)["staging"] is None


def test_the_manuals_example_passes(owner):
    example = Path("docs/stages.md").read_text("utf-8").partition("```yaml")[2].partition("```")[0]
    workflow = owner.request("POST", "workflows/import/", files={"file": ("a.yaml", example)})["id"]

    owner.post(f"releases/{workflow}/test/")

    assert outcomes(tried(owner, workflow)) == {"Both cups go up": [], "A no changes nothing": []}


@pytest.mark.parametrize(
    ("tests", "words"),
    [
        ([{"name": "A"}] * 2, "Two tests have the name"),
        ([{"name": "A", "expect": {"row": []}}], "no such field"),
        ([{"name": "A", "expect": {"counts": {"b": 0}}}], "which is not a step"),
    ],
)
def test_a_test_that_is_badly_written_is_refused(owner, tests, words):
    response = owner.http.post("workflows/", json={"name": "A", "steps": [echo("a")], "tests": tests})

    assert (response.status_code, words in response.json()["detail"]) == (400, True)


def test_a_draft_that_failed_its_tests_takes_over_no_real_run(owner):
    workflow, thread = save(owner, gate()), owner.thread()
    run = launch(owner, workflow, thread=thread)
    revise(owner, workflow, echo("a", "wrong"), tests=[{"name": "Right", "expect": {"result": {"value": "right"}}}])
    assert promote(owner, workflow)["production"] == 1

    assert "has failed its contract tests" in owner.converse(thread, "apply the new version")["text"]
    assert owner.http.post(f"runs/{run}/commands/", json={"type": "upgrade", "stage": "draft"}).status_code == 409


def test_a_promotion_that_would_break_a_schedule_or_a_caller_is_refused(owner):
    def refusal():
        return owner.http.post(f"releases/{inner}/promote/", json={}).json()["detail"]

    inner = save(owner, echo("a"))
    save(owner, node("inner", "workflow", workflow=inner), name="Outer")
    schedule = owner.post("schedules/", {"workflow": inner, "cron": "0 9 * * 1"})["id"]
    revise(owner, inner, echo("a"), inputs=[{"name": "least"}])

    assert refusal().startswith("One of its schedules could not start version 2 of “A test”. Input “least”")
    owner.patch(f"schedules/{schedule}/", {"paused": True})
    assert refusal().startswith("The workflow “Outer” could not start")
    revise(owner, inner, echo("a"), inputs=[{"name": "least", "default": "5"}])
    assert promote(owner, inner)["production"] == 3


@pytest.mark.parametrize("lacks", ["role", "stores"])
def test_an_editor_cannot_release_what_runs_by_itself_with_rights_that_they_lack(owner, join, lacks):
    editor = join("editor", colleague_of=owner)
    lender = owner if lacks == "role" else join("editor", colleague_of=owner)
    owner.patch(f"members/{editor.member.id}/", {"stores": []})
    inner = save(editor, echo("a"))
    outer = save(editor, node("inner", "workflow", workflow=inner), name="Outer")
    revise(editor, inner, echo("b"))
    promote(editor, inner)
    if lacks == "role":
        lender.post("schedules/", {"workflow": outer, "cron": "0 9 * * 1"})
    else:
        lender.post("triggers/", {"workflow": outer, "topic": "webhook"})
    revise(editor, inner, echo("c"))

    refused = [editor.http.post(f"releases/{inner}/{move}/", json={}) for move in ("promote", "rollback")]

    assert [(each.status_code, "rights that you lack" in each.text) for each in refused] == [(403, True)] * 2
    assert editor.get(f"releases/{inner}/")["previous"] == 1
    assert promote(lender, inner)["production"] == 3

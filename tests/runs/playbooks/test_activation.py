"""A playbook's level decides what a request does to it, with a model and without."""

import pytest

from tests.runs.gate.conftest import FileStore
from tests.support.discovery import until_indexed
from tests.support.models import call
from tests.support.workflows import echo, revise, save

EXAMPLE, NEAR = "what is running low in the cellar", "is the cellar running out of anything"


@pytest.fixture
def workflow(owner):
    return save(owner, echo("a", 1, title="Count the bottles"), name="Friday round")


def level(person, playbook, activation, *phrases):
    body = {"activation": activation, **({"phrases": phrases} if phrases else {})}
    changed = person.patch(f"playbooks/{playbook}/", body)
    until_indexed(person)
    return changed


def effect(person, playbook, text, thread=None):
    thread = thread or person.thread()
    person.completed(person.say(thread, text)["run"])
    if any(run["workflow"] == playbook for run in person.everything("runs/", thread=thread)):
        return "started"
    messages = person.get(f"threads/{thread}/")["messages"]
    return "offered" if any(choice["id"] == playbook for each in messages for choice in each["choices"]) else "nothing"


def test_each_level_holds_with_no_model(owner, workflow):
    texts = "run Friday round", f"{EXAMPLE}?", NEAR, f"don't tell me {EXAMPLE}"
    assert owner.get(f"playbooks/{workflow}/")["activation"] == "suggested"

    for activation, effects in {
        "on_request": ["started", "nothing", "nothing", "nothing"],
        "suggested": ["started", "offered", "offered", "offered"],
        "automatic": ["started", "started", "offered", "offered"],
    }.items():
        level(owner, workflow, activation, EXAMPLE)

        assert [effect(owner, workflow, text) for text in texts] == effects, activation


def test_each_level_holds_whatever_a_model_calls(owner, model, workflow):
    def insistent(request):
        turns = sum(turn.role == "model" for turn in request.conversation)
        return [call("find_capabilities", query="Friday round"), call(workflow), "I see."][turns]

    model.script(insistent)

    level(owner, workflow, "on_request", EXAMPLE)
    assert (effect(owner, workflow, EXAMPLE), workflow in model.requests[0].tools) == ("nothing", False)
    assert "only when it is asked for by name" in model.requests[-1].results[0].text
    assert effect(owner, workflow, "Could you do the Friday round today?") == "started"

    level(owner, workflow, "suggested")
    assert effect(owner, workflow, EXAMPLE, thread := owner.thread()) == "offered"
    assert effect(owner, workflow, "Yes, do", thread) == "started"

    level(owner, workflow, "automatic")
    assert [effect(owner, workflow, text) for text in (NEAR, "Raise my prices")] == ["started", "offered"]
    model.script()
    assert effect(owner, workflow, EXAMPLE) == "started"


def test_a_goal_that_a_model_wrote_does_not_name_a_playbook_for_the_merchant(owner, model, workflow):
    model.script(call("start_mission", goal="Run Friday round"), call(workflow), "I could not.")
    level(owner, workflow, "on_request")

    owner.converse(thread := owner.thread(), "Tidy up")

    [mission] = owner.everything("runs/", thread=thread, missions=True)
    owner.completed(mission["id"])
    assert "only when it is asked for by name" in model.requests[-1].results[0].text


def test_the_agent_asks_for_guidance_and_gets_the_playbook(owner, model, workflow):
    level(owner, workflow, "suggested", EXAMPLE)
    model.script(call("get_guidance", task=NEAR), "There is a playbook.")

    owner.converse(owner.thread(), "Should I raise my prices?")

    assert "“Friday round”" in (told := model.requests[1].results[0].text)
    assert "1. Count the bottles." in told
    assert (workflow in model.requests[0].tools, workflow in model.requests[1].tools) == (False, True)


def test_an_automatic_start_still_needs_its_approval(owner):
    store = FileStore(owner)
    workflow = save(owner, {"key": "up", "capability": "catalog.reprice", "args": {"percent": 8}})
    level(owner, workflow, "automatic", "inflation strikes again")

    owner.approval(owner.say(owner.thread(), "Inflation strikes again!", store=store.id)["run"])

    assert store.prices["mug"] == "10.00"


def test_a_built_in_playbook_has_a_level_too(owner, outsider):
    FileStore(owner)
    thread = owner.thread()
    level(owner, "catalog.audit", "suggested")
    assert [each["id"] for each in owner.converse(thread, "check my shop")["choices"]] == ["catalog.audit"]

    level(owner, "catalog.audit", "on_request")
    for text in ("check my shop", "Bitte prüfe meinen Shop"):
        assert "catalog.audit" not in [each["id"] for each in owner.converse(thread, text)["choices"]]
    assert owner.everything("runs/", thread=thread, missions=True) == []
    assert owner.run(owner.say(thread, "audit my shop")["run"])["capability"] == "catalog.audit"
    assert [each["activation"] for each in outsider.everything("playbooks/")] == ["automatic"]


def test_only_an_editor_sets_a_level_and_bad_settings_are_refused(owner, join, workflow):
    path = f"playbooks/{workflow}/"

    assert join("viewer", colleague_of=owner).http.patch(path, json={"activation": "automatic"}).status_code == 403
    assert owner.http.patch("playbooks/core.echo/", json={"activation": "automatic"}).status_code == 404
    for body in ({"activation": "always"}, {"phrases": ["the stock"]}, {"phrases": [EXAMPLE] * 21}):
        assert owner.http.patch(path, json=body).status_code == 400
    assert [owner.get(path)[name] for name in ("activation", "phrases")] == ["suggested", []]


def test_a_workflows_name_is_not_read_as_a_time_or_as_another_request(owner):
    for name, text in {
        "Weekly audit": "run Weekly audit",
        "Weekend sale": "Run “Weekend sale”.",
        "Tidy": "tidy",
    }.items():
        assert effect(owner, workflow := save(owner, echo("a"), name=name), text) == "started"
    assert effect(owner, workflow, "don't run Tidy") != "started"
    assert owner.everything("schedules/") == []


def test_with_no_model_a_workflow_is_scheduled_by_its_name(owner, workflow):
    store, thread = FileStore(owner).id, owner.thread()
    name = owner.get(f"stores/{store}/")["name"]
    revise(owner, workflow, echo("a"), name="A draft's name")

    for text in ("Every Monday at 9, run Friday round", f"/schedule Friday round on {name} every Monday at 9"):
        assert owner.converse(thread, text)["text"].startswith(f"Scheduled: “Friday round” for {name}, at 09:00 on Mon")
    owner.converse(thread, "don't run Friday round every Monday at 9")

    assert [(each["workflow"], each["store"]) for each in owner.everything("schedules/")] == [(workflow, store)] * 2


def test_a_schedule_asks_for_the_input_and_the_time_that_it_lacks(owner):
    workflow = save(owner, echo("a"), name="Reorder", inputs=[{"name": "least", "type": "integer"}])
    assert "least" in owner.http.post("schedules/", json={"workflow": workflow, "cron": "0 9 * * 1"}).json()["detail"]
    run = owner.say(owner.thread(), "every Monday run Reorder")["run"]

    when = {"repeat": "Every Monday", "time": "08:00", "time_zone": "UTC"}
    for answer in ({"least": "few"}, {"least": 3}, when):
        owner.until(run, "waiting_for_user")
        owner.command(run, "answer", step="schedule.create", input=answer)

    owner.completed(run)
    assert [(each["input"], each["cron"]) for each in owner.everything("schedules/")] == [({"least": 3}, "0 8 * * 1")]

import pytest

from tests.support.client import eventually
from tests.support.workflows import cel, condition, echo, faults, launch, node, save

NOBODY = "00000000-0000-0000-0000-000000000000"


def test_validation_gives_every_fault_with_its_node_and_field_and_saves_nothing(owner):
    found = faults(
        owner,
        node("odd", "teleport"),
        node("late", "wait", "odd:yes"),
        condition("fork", yes="steps.after.value"),
        echo("after", cel("inptu.n"), "fork:no", "gone"),
        {"key": "typo", "capability": "core.wait", "args": {"secnds": cel("1")}},
        node("loop", "for_each", items=[1], steps=[echo("a", cel("item"), "b"), echo("b", 1, "a")]),
        node("each", "for_each", items=[1], capability="no.such"),
        echo("outside", cel("item")),
        node("ask", "form", question="?", fields=[{"name": "n", "type": "integer", "default": "x"}, {}]),
    )

    assert sorted(each[:2] for each in found) == sorted([
        ("odd", "type"), ("late", "seconds"), ("ask", "fields.0"), ("ask", "fields.1.name"),
        ("fork", "branches.0.when"), ("after", "needs"), ("after", "needs"), ("after", "args.value"),
        ("typo", "args.secnds"), ("typo", "args.seconds"),
        ("loop/a", "needs"), ("each", "capability"), ("outside", "args.value"),
    ])  # fmt: skip
    assert owner.everything("workflows/") == []


@pytest.mark.parametrize(
    ("unfit", "said"),
    [
        (node("a", "agent", goal="Tidy"), "needs a language model"),
        (node("a", "skill", skill="none", goal="Tidy"), "no skill “none”"),
        (node("a", "person", member="nobody", question="Well?"), "no member “nobody”"),
        (node("a", "workflow", workflow=NOBODY), "no workflow"),
        (node("a", "artifact", name="Empty"), "either `rows`"),
        (node("a", "wait", seconds=-1), "greater than or equal to 0"),
        (node("a", "approval", question={"$": 1}), "valid string"),
        (node("a", "join"), "Nothing leads"),
        (node("a", "for_each", items=[1]), "either `steps`"),
        (condition("a", error="true"), "already has an exit"),
        ({"key": "a", "capability": "node.workflow"}, "cannot be called as a step"),
        ({"key": "a", "capability": "chat.steer"}, "cannot be called as a step"),
        (echo("a", cel("input.m")), "not among the workflow's `inputs`"),
    ],
)
def test_a_node_that_cannot_execute_is_refused_by_name(owner, unfit, said):
    response = owner.http.post("workflows/", json={"name": "Unfit", "inputs": [{"name": "n"}], "steps": [unfit]})

    assert response.status_code == 400
    assert response.json()["detail"].startswith("Step “a”")
    assert said in response.json()["detail"]


def test_what_a_node_has_lost_since_it_was_saved_refuses_the_run(owner, join):
    colleague = join("editor", colleague_of=owner).member
    inner = save(owner, node("ask", "person", member=colleague.user.username, question="Well?"))
    outer = save(owner, node("sub", "workflow", workflow=inner))
    owner.delete(f"members/{colleague.id}/")

    refusal = owner.http.post("runs/", json={"workflow": outer}).json()["detail"]

    assert "Step “sub”" in refusal
    assert "Step “ask”, member" in refusal
    assert owner.everything("runs/") == []


def test_a_cycle_through_sub_workflows_is_refused(owner):
    first = save(owner, echo("a"))
    second = save(owner, node("loop", "for_each", items=[1], steps=[node("sub", "workflow", workflow=first)]))
    back = node("back", "workflow", workflow=second)

    [(key, field, message)] = faults(owner, back, id=first)

    assert (key, field) == ("back", "workflow")
    assert "leads back" in message
    assert owner.http.put(f"workflows/{first}/", json={"name": "A", "steps": [back]}).status_code == 400


def test_nesting_too_deep_for_the_engine_is_refused_when_it_is_saved(owner):
    nested = echo("a", cel("item"))
    for _ in range(4):
        nested = node("loop", "for_each", items=[1], steps=[nested])
    workflow = save(owner, nested)

    assert owner.completed(launch(owner, workflow))["outcome"] == "verified"
    assert "nested 4 deep" in faults(owner, node("sub", "workflow", workflow=workflow))[0][2]


def test_declared_inputs_are_typed_and_have_defaults(owner):
    inputs = [{"name": "n", "type": "number"}, {"name": "copy", "default": "Hi"}, {"name": "note", "optional": True}]
    workflow = save(
        owner, echo("a", cel("input.n * 1.5")), inputs=inputs, result={"n": cel("steps.a.value"), "all": cel("input")}
    )

    run = owner.completed(launch(owner, workflow, {"n": 2}))

    assert run["result"] == {"n": 3.0, "all": {"n": 2.0, "copy": "Hi", "note": None}}
    for wrong in ({}, {"n": "two"}, {"n": 1, "m": 1}):
        assert owner.http.post("runs/", json={"workflow": workflow, "input": wrong}).status_code == 400
    assert (
        owner.http.post(f"runs/{run['id']}/commands/", json={"type": "correct", "input": {"n": "x"}}).status_code == 400
    )


def test_a_message_that_starts_a_workflow_asks_for_its_declared_inputs(owner):
    inputs = [{"name": "sku"}, {"name": "sizes", "type": "list"}]
    save(owner, echo("a", cel("input")), name="Parcel round", inputs=inputs)
    asking = owner.until(owner.say(owner.thread(), "run parcel round")["run"], "waiting_for_user")

    owner.command(asking["id"], "answer", step=asking["card"]["question"]["step"], input={"sku": "12", "sizes": "[1]"})

    started = eventually(lambda: [each for each in owner.everything("runs/") if each["workflow"]])
    assert owner.completed(started[0]["id"])["result"] == {"value": {"sku": "12", "sizes": [1]}}


def test_the_palette_gives_each_type_of_node_with_the_schema_of_its_settings(owner):
    types = {each["type"]: each for each in owner.everything("workflows/palette/")}

    assert len(types) == 13
    assert types["person"]["settings"]["required"] == ["question", "member"]
    assert {"attempts", "timeout", "when"} <= types["capability"]["settings"]["properties"].keys()
    assert all(each["description"] for each in types.values())


@pytest.mark.parametrize(
    ("when", "said"),
    [
        ("input.name.lower() == 'a'", "There is no function `lower`"),
        ("input.price >= '10.00'", "is ordered as text"),
        ('"5" < input.price', "is ordered as text"),
        ("input.day > '2027-01-04' && input.sku == '10' && input.note == \"> '1'\"", ""),
        ("input.list.all(x, x in [1]) && timestamp(input.at).getDayOfWeek() == 1 && has(input.a)", ""),
    ],
)
def test_an_expression_that_is_sure_to_fail_or_mislead_is_refused_in_a_node_and_in_a_trigger(owner, when, said):
    found = faults(owner, echo("a", when=when))
    trigger = {"workflow": save(owner, echo("a")), "topic": "webhook", "when": when.replace("input.", "event.")}

    assert [(key, said in message) for key, _, message in found] == [("a", True)] * bool(said)
    assert owner.http.post("triggers/", json=trigger).status_code == (400 if said else 201)


def test_work_on_several_stores_is_no_step(owner):
    [(key, field, _)] = faults(owner, {"key": "a", "capability": "stores.each", "args": {"stores": cel("input.ids")}})

    assert (key, field) == ("a", "capability")

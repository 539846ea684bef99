import pytest

from atlas.errors import AtlasError
from runs.authoring.operations import Operation, edited
from tests.support.workflows import cel, condition, echo, node

DOCUMENT = {
    "name": "Ours",
    "steps": [
        echo("a", {"keep": 1, "drop": 2, "sum": cel("1 + 1")}),
        condition("check", "a", yes="true"),
        node("loop", "for_each", "check:yes", items=[1], steps=[echo("x"), echo("y", None, "x"), echo("z", None, "y")]),
    ],
}


def after(*operations):
    return edited(DOCUMENT, [Operation(**each) for each in operations])["steps"]


def needs(steps):
    return [(each["key"], each["needs"]) for each in steps]


def test_a_step_goes_between_two_others():
    steps = after({"op": "add", "key": "rest", "fields": {"type": "wait", "needs": ["a"]}, "before": ["check"]})

    assert needs(steps) == [("a", []), ("rest", ["a"]), ("check", ["rest"]), ("loop", ["check:yes"])]


def test_removing_a_step_in_a_loop_closes_the_gap():
    assert needs(after({"op": "remove", "key": "loop/y"})[2]["steps"]) == [("x", []), ("z", ["x"])]


def test_settings_merge_but_a_computed_value_is_replaced_whole():
    [first, *_] = after({"op": "set", "key": "a", "fields": {"args": {"value": {"drop": None, "sum": {"n": 2}}}}})

    assert first["args"] == {"value": {"keep": 1, "sum": {"n": 2}}}


@pytest.mark.parametrize(
    ("operation", "said"),
    [
        ({"op": "set", "key": "loop/w"}, "no step “w”. There are: x, y, z"),
        ({"op": "remove", "key": "check"}, "“loop” runs only on “check:yes”"),
        ({"op": "set", "fields": {"steps": []}}, "one by one"),
        ({"op": "add", "key": "b", "fields": {"needs": 3}, "before": ["check"]}, "list of keys"),
    ],
)
def test_an_operation_that_cannot_be_done_is_named(operation, said):
    with pytest.raises(AtlasError, match=f"Operation 1: .*{said}"):
        after(operation)

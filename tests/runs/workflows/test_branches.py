from itertools import product

from tests.support.client import states, step_of
from tests.support.models import call
from tests.support.workflows import cel, condition, echo, gate, node, probe, promote, revise, save


def test_after_two_parallel_conditions_the_join_fires_once_and_skipped_branches_do_nothing(owner, mark):
    cases = []
    for first, second, order in product([True, False], [True, False], ["ab", "ba"]):
        logs = {key: mark() for key in ("a_yes", "a_no", "b_yes", "b_no", "after")}
        steps = [
            *(each for side in "ab" for each in (
                gate(side),
                condition(f"if_{side}", side, yes=f"input.{side}"),
                probe(f"{side}_yes", f"if_{side}:yes", kind="write", log=logs[f"{side}_yes"].path),
                probe(f"{side}_no", f"if_{side}:otherwise", kind="write", log=logs[f"{side}_no"].path),
            )),
            node("join", "join", "a_yes", "a_no", "b_yes", "b_no"),
            probe("after", "join", log=logs["after"].path),
        ]  # fmt: skip
        run = owner.start_steps(*steps, input={"a": first, "b": second})
        owner.command(run, "signal", name=order[0])
        cases.append((run, order, logs, [first, not first, second, not second, 1]))

    for run, order, logs, expected in cases:
        owner.until_step(run, f"if_{order[0]}", "completed")
        assert states(owner.run(run))["join"] == "pending"
        owner.command(run, "signal", name=order[1])

        assert step_of(owner.completed(run), "join")["calls"] == 1
        assert [log.calls for log in logs.values()] == expected


def test_a_branch_not_taken_bars_a_node_whose_other_needs_are_met(owner):
    fork = condition("fork", none="!has(input.n)", big="input.n > 5")

    run = owner.completed(owner.start_steps(fork, echo("data"), echo("big", 1, "data", "fork:big")))

    assert (step_of(run, "fork")["result"], states(run)["big"]) == ({"branch": "none"}, "skipped")


def test_a_handled_failure_is_retried_and_then_runs_only_its_error_branch(owner, mark):
    calls = mark()
    flaky = probe("a", log=calls.path, fail_unless=mark().path, fail_as="transient", settings={"attempts": 2})
    steps = [flaky, echo("data"), echo("next", 1, "a", "data"), echo("mend", cel("errors.a"), "a:error")]

    run = owner.completed(owner.start_steps(*steps))

    assert (calls.calls, run["outcome"], states(run)["next"]) == (2, "partial", "skipped")
    assert run["result"]["value"] == {"message": "The service is busy. That was attempt 2.", "failure": "transient"}


def test_a_timeout_leads_to_the_error_branch(owner, mark):
    slow = probe("a", until=mark().path, settings={"attempts": 1, "timeout": 0.1})

    run = owner.completed(owner.start_steps(slow, echo("mend", cel("errors.a.message"), "a:error")))

    assert "took longer than 0.1 s" in run["result"]["value"]


def test_a_failure_within_a_sub_workflow_stops_it_and_is_handled_outside(owner, mark):
    mended, never = mark(), mark()
    inner = save(owner, probe("a", fail_unless=mended.path), echo("b"), probe("c", "a", "b", log=never.path, value=7))
    steps = [node("sub", "workflow", workflow=inner), echo("mend", cel("errors.sub.message"), "sub:error")]
    run = owner.start_steps(*steps, echo("next", cel("steps.sub.value"), "sub"))

    assert (step_of(owner.completed(run), "mend")["result"], never.calls) == ({"value": "The service said no."}, 0)

    mended.set()
    owner.command(run, "retry")
    assert (owner.completed(run)["result"], states(owner.run(run))["mend"]) == ({"value": 7}, "skipped")


def test_a_run_keeps_the_version_of_a_sub_workflow_and_reads_its_result(owner):
    declared = {"inputs": [{"name": "n", "type": "integer"}, {"name": "by", "type": "integer", "default": 2}]}
    inner = save(owner, echo("a", cel("input.n * input.by")), result={"product": cel("steps.a.value")}, **declared)
    sub = node("sub", "workflow", "gate", workflow=inner, input={"n": cel("input.m")})
    run = owner.start_steps(gate(), sub, echo("a", cel("steps.sub.product"), "sub"), input={"m": 21})

    revise(owner, inner, echo("a"), result={"product": 0}, **declared)
    promote(owner, inner)
    owner.command(run, "signal", name="gate")

    assert owner.completed(run)["result"] == {"value": 42}


CHOICE = node(
    "pick", "condition", question="How urgent?", about=cel("input"), attempts=2,
    branches=[{"name": "now", "description": "Today"}, {"name": "later"}, {"name": "barred", "when": "false"}],
)  # fmt: skip
AFTER = [echo(name, 1, f"pick:{name}") for name in ("now", "later", "barred", "otherwise")]


def test_the_model_chooses_among_the_listed_options_and_is_asked_again_if_it_strays(owner, model):
    model.script(call("choose", option="barred"), call("choose", option="later"))

    run = owner.completed(owner.start_steps(CHOICE, *AFTER, input={"stock": 3}))

    assert [key for key, state in states(run).items() if state == "completed"] == ["pick", "later"]
    assert (run["outcome"], len(model.requests)) == ("unverified", 2)


def test_an_answer_outside_the_list_is_never_taken(owner, model):
    model.script("I would say now, or later.")

    run = owner.until(owner.start_steps(CHOICE | {"attempts": 1}, *AFTER), "failed")

    assert "did not choose one of: now, later" in run["error"]
    assert "completed" not in states(run).values()


def test_the_model_is_not_asked_past_the_nodes_budget(owner, model):
    run = owner.until(owner.start_steps(CHOICE | {"budget": "0"}), "waiting_for_user")

    assert ("budget of step “pick”" in run["card"]["reason"], model.requests) == (True, [])

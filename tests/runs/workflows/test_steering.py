from tests.runs.gate.conftest import FileStore
from tests.support.client import eventually, states, step_of
from tests.support.models import call
from tests.support.workflows import cel, echo, gate, launch, probe, revise, save


def test_a_rerun_reads_again_from_its_node_and_repeats_no_write(owner, mark):
    before, read, write = mark(), mark(), mark()
    steps = [
        probe("before", log=before.path),
        probe("read", "before", log=read.path),
        probe("write", "read", kind="write", log=write.path),
    ]
    run = owner.completed(owner.start_steps(*steps))["id"]

    owner.command(run, "rerun", step="read")

    assert step_of(owner.completed(run), "write")["reused"]
    assert (before.calls, read.calls, write.calls) == (1, 2, 1)


def test_a_rerun_leaves_an_approved_change_made_once_and_its_counts_readable(owner):
    store = FileStore(owner)
    steps = [
        {"key": "raise", "capability": "catalog.reprice", "args": {"percent": 8}},
        echo("n", cel("steps.raise.verified"), "raise"),
    ]
    run = owner.approved(owner.start_steps(*steps, store=store.id))["id"]

    owner.command(run, "rerun", step="raise")

    assert (owner.completed(run)["result"], store.prices["mug"]) == ({"value": 3}, "10.80")


def test_a_new_version_is_applied_between_steps_and_repeats_nothing(owner, mark):
    wrote, called, hold = mark(), mark(), mark()
    kept = [probe("write", kind="write", log=wrote.path), probe("slow", "write", log=called.path, until=hold.path)]
    workflow = save(owner, *kept, probe("dropped", "slow", kind="write", log=wrote.path))
    run = launch(owner, workflow)
    eventually(lambda: called.calls)

    revise(owner, workflow, echo("first"), *kept, echo("new", cel("input.word"), "slow"), inputs=[{"name": "word"}])
    assert owner.command(run, "upgrade", stage="draft", input={"word": "hello"})["state"] == "planning"
    assert owner.get(f"runs/{run}/graph/")["version"] == 1
    hold.set()

    ended = owner.completed(run)
    assert (ended["result"], ended["plan_version"], wrote.calls, called.calls) == ({"value": "hello"}, 2, 1, 1)
    assert (owner.get(f"runs/{run}/graph/")["version"], "dropped" in states(ended)) == (2, False)


def test_an_upgrade_leaves_an_unchanged_wait_its_time(owner):
    workflow = save(owner, gate(), echo("a", "old", "gate"))
    run = launch(owner, workflow)
    owner.until_step(run, "gate", "sleeping")
    due = step_of(owner.run(run), "gate")["due_at"]

    revise(owner, workflow, gate(), echo("a", "new", "gate"))

    assert step_of(owner.command(run, "upgrade", stage="draft"), "gate")["due_at"] == due
    owner.command(run, "signal", name="gate")
    assert owner.completed(run)["result"] == {"value": "new"}


def test_a_failed_run_goes_on_in_a_mended_version_unless_that_renames_a_write(owner, mark):
    write = probe("write", kind="write", log=(log := mark()).path)
    workflow = save(owner, write, echo("a", cel("1 / 0"), "write"))
    run = owner.until(launch(owner, workflow), "failed")["id"]

    revise(owner, workflow, write | {"key": "renamed"}, echo("a", 1, "renamed"))
    refusal = owner.http.post(f"runs/{run}/commands/", json={"type": "upgrade", "stage": "draft"})
    revise(owner, workflow, write, echo("a", 1, "write"))
    owner.command(run, "upgrade", stage="draft")

    assert (refusal.status_code, "“write” has already acted" in refusal.json()["detail"]) == (409, True)
    assert (owner.completed(run)["result"], log.calls) == ({"value": 1}, 1)


def test_a_missions_calls_and_children_are_a_graph_that_can_be_saved_and_run(owner, model):
    store = FileStore(owner)
    model.script(
        call("probe.network", value=1),
        call("probe.network", fail_unless="/no/such"),
        call("catalog.reprice", percent=10),
        "Raised.",
    )
    mission = owner.start("agent.mission", {"goal": "Raise prices"}, store=store.id)
    [approval] = eventually(lambda: owner.everything("approvals/", state="pending"))

    graph = owner.get(f"runs/{mission}/graph/")
    assert [each["state"] for each in graph["nodes"]] == ["completed", "failed", "waiting_for_approval"]
    assert graph["nodes"][2]["run"] == approval["run"]
    owner.decide(approval)
    owner.completed(mission)
    saved = owner.post(f"runs/{mission}/workflow/", {"name": "Again"})

    assert [each["capability"] for each in saved["steps"]] == ["probe.network", "catalog.reprice"]
    assert saved["steps"][1]["needs"] == [saved["steps"][0]["key"]]
    owner.approved(launch(owner, saved["id"], store=store.id))
    assert store.prices["mug"] == "12.10"


def test_a_playbooks_run_is_saved_with_its_input_as_defaults(owner):
    store = FileStore(owner)
    audit = owner.start("catalog.audit", store=store.id)
    summary = owner.report(audit)["data"]["summary"]

    saved = owner.post(f"runs/{audit}/workflow/")

    assert owner.report(launch(owner, saved["id"], store=store.id))["data"]["summary"] == summary

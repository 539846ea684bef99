"""Workflows are drawn, saved, run and watched on the canvas."""

import re

from playwright.sync_api import expect

from tests.browser.test_standards import faults
from tests.support.workflows import cel, condition, echo, launch, node, revise, save

MIDDLE = """(path) => {
    const {x, y} = path.getPointAtLength(path.getTotalLength() / 2).matrixTransform(path.getScreenCTM());
    return [x, y];
}"""


def box(tab, key):
    return tab.page.locator(f".react-flow__node[data-id='{key}']")


def open_tab(tab, name):
    tab.page.get_by_role("tab", name=name).click()


def add(tab, name):
    open_tab(tab, "Add")
    tab.button(f"Add {name}").click()


def shown_id(tab):
    return re.search(r"[0-9a-f-]{36}", tab.page.url)[0]


def test_made_on_the_canvas_it_is_paused_corrected_and_resumed_in_words_and_outlives_the_canvas(visit, owner, thread):
    tab = visit(owner, "/workflows")
    tab.link("New workflow").click()
    open_tab(tab, "Workflow")
    tab.field("Name").fill("Doubler")
    tab.button("Add to Inputs").click()
    declared = tab.page.get_by_role("group", name="Inputs 1")
    declared.get_by_label("Name").fill("amount")
    declared.get_by_label("Type").select_option("integer")
    add(tab, "Wait")
    tab.field("Seconds").fill("600")
    tab.field("Signal").fill("gate")
    add(tab, owner.get("capabilities/core.echo/")["name"])
    tab.button("Compute Value").click()
    tab.field("Value").fill("input.amuont * 2")
    expect(box(tab, "echo")).to_contain_text("1 fault")
    expect(tab.field("Value")).to_have_accessible_description(re.compile("input.amuont, which is not among"))
    assert faults(tab) == []
    tab.field("Value").fill("input.amount * 2")
    expect(box(tab, "echo")).not_to_contain_text("fault")

    tab.button("Save and run").click()
    tab.dialog.get_by_label("Amount").fill("21")
    tab.button("Start").click()
    expect(box(tab, "wait")).to_contain_text("Waiting")
    run = shown_id(tab)

    chat = tab.another()
    chat.say("pause")
    expect(tab.page.locator(".bench-bar")).to_contain_text("Paused")
    tab.page.close()
    chat.say("set amount to 50")
    expect(chat.text("I have set amount to 50")).to_be_visible()
    chat.say("resume")
    expect(chat.button("Pause")).to_be_visible()
    owner.command(run, "signal", name="gate")
    assert owner.completed(run)["result"] == {"value": 100}


def test_steps_are_connected_renamed_and_undone_and_a_reload_keeps_the_work(visit, owner):
    loop = node("loop", "for_each", items=[1, 2], capability="core.echo", args={"value": cel("item")})
    steps = echo("first", 1), condition("check", "first", big="steps.first.value > 5"), echo("last", 2), loop
    workflow = save(owner, *steps, result={"was": cel("steps.first.value")})
    tab = visit(owner, f"/workflows/{workflow}")
    box(tab, "check").locator("[data-handleid=':big']").drag_to(box(tab, "last").locator(".target"))
    tab.page.mouse.click(*tab.page.locator(".react-flow__edge-path").first.evaluate(MIDDLE))
    tab.page.keyboard.press("Delete")
    expect(tab.page.locator(".react-flow__edge")).to_have_count(1)
    tab.button("Undo").click()
    box(tab, "loop").press("Enter")
    tab.field("Step to come after").select_option("last:error")
    tab.button("Connect").press("Enter")
    tab.button("Give the loop more steps").click()
    box(tab, "call").click()
    add(tab, "Join")
    tab.page.get_by_role("button", name="Leave the loop").click()
    box(tab, "check").click()
    tab.field("Name").fill("large")
    box(tab, "first").click()
    tab.unfold("More settings")
    tab.field("Key").fill("start")
    tab.field("Key").press("Enter")
    box(tab, "start").press("Delete")
    expect(box(tab, "start")).to_have_count(0)
    tab.page.keyboard.press("Control+z")
    tab.button("Redo").click()
    expect(box(tab, "start")).to_have_count(0)
    tab.button("Undo").click()

    tab.page.reload()
    tab.button("Save").click()
    expect(tab.page.locator(".bench-bar")).to_contain_text("Version 2")
    saved = owner.get(f"workflows/{workflow}/")
    start, check, last, loop = saved["steps"]
    assert (start["key"], check["needs"], check["branches"][0]["when"]) == ("start", ["start"], "steps.start.value > 5")
    assert (last["needs"], loop["needs"], saved["result"]) == (
        ["check:large"],
        ["last:error"],
        {"was": cel("steps.start.value")},
    )
    assert [(each["key"], each["needs"]) for each in loop["steps"]] == [("call", []), ("join", ["call"])]


def test_a_stale_save_loses_neither_edit_and_an_earlier_version_can_be_restored(visit, owner):
    workflow = save(owner, echo("one", "a"), echo("two", "b"))
    tab = visit(owner, f"/workflows/{workflow}")
    tab.expect_failures("409")
    box(tab, "one").click()
    tab.field("Value").fill("mine")
    revise(owner, workflow, echo("one", "a"), echo("two", "theirs"), echo("three", "new"))
    tab.page.keyboard.press("Control+s")
    tab.button("Combine both").click()
    tab.button("Save").click()
    expect(tab.page.locator(".bench-bar")).to_contain_text("Version 3")
    assert [each["args"]["value"] for each in owner.get(f"workflows/{workflow}/")["steps"]] == ["mine", "theirs", "new"]

    open_tab(tab, "Versions")
    tab.button("View version 1").click()
    tab.button("Restore it").click()
    tab.button("Save").click()
    expect(tab.page.locator(".bench-bar")).to_contain_text("Version 4")
    assert [each["args"]["value"] for each in owner.get(f"workflows/{workflow}/")["steps"]] == ["a", "b"]


def test_on_a_phone_a_run_is_answered_approved_and_mended_by_a_new_version(visit, owner, thread):
    asking = (
        node("ask", "form", question="How many?", fields=[{"name": "count", "type": "integer"}]),
        node("ok", "approval", "ask", question="Order them?"),
    )
    workflow = save(owner, *asking, echo("sum", cel("steps.ask.cuont"), "ok"))
    run = launch(owner, workflow, thread=thread)
    tab = visit(owner, f"/missions/{run}/canvas", viewport={"width": 360, "height": 740}, color_scheme="dark")
    box(tab, "ask").click()
    tab.field("Count").fill("7")
    tab.button("Continue").click()
    tab.field("Chosen step").select_option("ok")
    tab.approve.click()
    tab.field("Chosen step").select_option("sum")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("which is not there")
    expect(tab.button("Retry this step")).to_be_visible()
    assert faults(tab) == []

    revise(owner, workflow, *asking, echo("sum", cel("steps.ask.count"), "ok"))
    tab.page.reload()
    tab.button("Apply the new version").click()
    tab.button("Apply").click()
    expect(tab.page.get_by_role("region", name="Result")).to_contain_text("value: 7")
    box(tab, "ask").click()
    tab.button("Run again from here").click()
    expect(box(tab, "ask")).to_contain_text("Needs your answer")


def test_a_mission_becomes_a_workflow_that_is_exported_imported_and_archived(visit, owner, thread):
    run = owner.completed(owner.start("core.echo", {"value": "hello"}, thread=thread))["id"]
    tab = visit(owner, f"/missions/{run}")
    tab.expect_failures("400")
    tab.link("View on the canvas").click()
    expect(box(tab, "core.echo")).to_contain_text("Done")
    tab.button("Save as a workflow").click()
    tab.field("Name").fill("Greeting")
    tab.button("Save").click()
    tab.link("All workflows").click()
    exported = tab.download(tab.link("Export Greeting"))
    tab.confirm("Archive", "Greeting")
    expect(tab.text("No workflows yet")).to_be_visible()

    tab.button("Import").click()
    for content in (exported.replace(b"format: 1", b"format: 9"), exported):
        tab.field("File").set_input_files({"name": "greeting.yaml", "mimeType": "text/yaml", "buffer": content})
        tab.dialog.get_by_role("button", name="Import").click()
        if content != exported:
            expect(tab.alert).to_contain_text("reads format 1")
    box(tab, "core.echo").click()
    expect(tab.field("Value")).to_have_value("hello")


def test_a_viewer_runs_a_loop_on_a_list_and_sees_which_item_stopped_it(visit, owner, join):
    loop = node("loop", "for_each", items=cel("input.sizes"), concurrency=1, steps=[echo("share", cel("10 / item"))])
    workflow = save(owner, loop, inputs=[{"name": "sizes", "type": "list"}])
    tab = visit(join("viewer", colleague_of=owner), f"/workflows/{workflow}")
    expect(tab.field("Description").first).to_be_disabled()
    tab.button("Run").click()
    for place, size in enumerate(("2", "0"), 1):
        tab.button("Add to Sizes").click()
        tab.field(f"Kind of Sizes {place}").select_option(label="Number")
        tab.field(f"Sizes {place}").fill(size)
    tab.button("Start").click()
    expect(box(tab, "loop")).to_contain_text("Failed")
    box(tab, "loop").dblclick()
    expect(box(tab, "share")).to_contain_text("1 done, 1 failed")

"""A workflow passes between the thread and the canvas."""

import re

from playwright.sync_api import expect

from tests.browser.test_standards import faults
from tests.browser.test_workflows import box, open_tab
from tests.runs.gate.conftest import FileStore
from tests.support.models import call
from tests.support.workflows import REORDER

RETITLE = {"workflow": "Reorder", "operations": [{"op": "set", "key": "draft", "fields": {"title": "List the order"}}]}


def test_made_in_chat_it_opens_and_runs_on_the_canvas(visit, owner, model, thread):
    FileStore(owner)
    model.script(call("workflows.create", **REORDER, cron="0 9 * * 1"), call("workflows.edit", **RETITLE))
    tab = visit(owner)
    tab.say("Every Monday, find what is low on stock and draft the reorder")
    expect(tab.list("To know")).to_contain_text("2. Draft the reorder. After step 1, it delivers “Reorder”")
    tab.page.get_by_role("button", name=re.compile("^Approve")).click()
    expect(box(tab, "draft")).to_contain_text("Draft the reorder")
    assert faults(tab) == []

    tab.say("In that workflow, call the last step List the order")
    tab.page.get_by_role("button", name=re.compile("^Approve")).click()
    tab.button("Promote version 2").click()
    expect(tab.button("Roll back to version 1")).to_be_visible()

    tab.link("Open on the canvas").last.click()
    open_tab(tab, "Triggers")
    expect(tab.page.get_by_role("tabpanel")).to_contain_text("At 09:00 on Monday")
    tab.field("When a message starts it").select_option("automatic")
    tab.field("Example messages").fill("what is running low")
    tab.button("Apply").click()
    expect(tab.text("In effect: automatic, with 1 example.")).to_be_visible()
    tab.button("Run").click()
    tab.button("Start").click()

    expect(box(tab, "draft")).to_contain_text("Done")
    assert [each["phrases"] for each in owner.everything("playbooks/")] == [[], ["what is running low"]]

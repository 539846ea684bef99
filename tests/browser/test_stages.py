"""A draft is rehearsed, tested, promoted and rolled back."""

from playwright.sync_api import expect

from tests.browser.test_standards import faults
from tests.browser.test_workflows import open_tab
from tests.runs.gate.conftest import PRICES, FileStore
from tests.support.workflows import echo, revise, save


def test_a_workflows_draft_is_rehearsed_and_promoted_once_its_test_passes(visit, owner):
    store, workflow = FileStore(owner), save(owner, echo("a"))
    revise(owner, workflow, {"key": "raise", "capability": "catalog.reprice", "args": {"percent": 10}})
    tab = visit(owner, f"/workflows/{workflow}")
    tab.button("Run").click()
    tab.dialog.get_by_label("Rehearse version 2").check()
    tab.button("Start").click()
    tab.page.get_by_role("region", name="What it would change").locator("summary").click()
    expect(tab.page.locator(".ledger")).to_contain_text("11.00")
    assert store.prices == PRICES

    tab.link("Open the workflow").click()
    open_tab(tab, "Tests")
    tab.button("Add to Tests").click()
    tab.field("Name").fill("Every price")
    tab.field("Count").fill("2")
    tab.button("Save").click()
    tab.button("Promote").click()
    expect(tab.page.get_by_role("list", name="Outcomes")).to_contain_text("should be 2, and is 3")
    assert faults(tab) == []
    open_tab(tab, "Tests")
    tab.field("Count").fill("3")
    tab.button("Save").click()
    tab.button("Promote").click()
    expect(tab.page.locator(".bench-bar")).to_contain_text("Version 4, in production")

    tab.button("Roll back to version 1").click()
    expect(tab.page.locator(".bench-notices")).to_contain_text("chat start version 1")


def test_a_rule_is_drafted_tested_and_promoted_in_settings(visit, owner):
    tab = visit(owner, "/settings/rules")
    tab.button("Add rule").click()
    tab.field("Autonomy").select_option("off")
    tab.dialog.get_by_label("Save as a draft").check()
    tab.button("Save").click()
    tab.button("Stages of Everything that needs an approval · All stores").click()
    assert owner.everything("rules/") == []

    tab.unfold("Tests (0)")
    tab.button("Add to Tests").click()
    tab.field("Name").fill("Nothing is destroyed")
    tab.field("Capability").fill("probe.destroy")
    tab.field("Decision").select_option("refused")
    tab.button("Save the tests in a draft").click()
    tab.button("Test and promote version 2").click()

    expect(tab.dialog).to_contain_text("passed its tests, and was promoted")
    assert [each["level"] for each in owner.everything("rules/")] == ["off"]

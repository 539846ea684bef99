"""A template is run on several stores, and a colleague takes a run over."""

from playwright.sync_api import expect

from tests.browser.test_standards import faults
from tests.runs.rollouts.test_rollouts import make_stores, prices
from tests.support.workflows import node


def test_a_template_runs_on_chosen_stores_and_each_is_approved_and_undone_in_one_overview(visit, owner, scoped):
    make_stores(owner)
    tab = visit(owner, "/workflows")
    tab.button("Use this template: Guarded price rise").click()
    tab.button("Run").click()
    tab.field("Vendor").fill("Acme")
    tab.field("On several stores").check()
    tab.field("All").check()
    tab.button("Start").click()
    berlin, kyoto, leeds = (tab.page.get_by_role("listitem", name=name) for name in ("Berlin", "Kyoto", "Leeds"))

    expect(berlin).to_contain_text("EUR more")
    expect(kyoto).to_contain_text("JPY more")
    expect(leeds).to_contain_text("has no vendor “Acme”")
    assert faults(tab) == []
    tab.button("Approve in Kyoto").click()
    tab.button("Undo in Kyoto").wait_for()
    assert prices()["Kyoto"] > 1500
    tab.button("Undo in Kyoto").click()
    expect(kyoto.get_by_role("button", name="Approve")).to_be_visible()
    kyoto.get_by_role("button", name="Approve").click()

    expect(tab.button("Undone 1")).to_be_visible()
    assert prices() == {"Berlin": 10, "Kyoto": 1500, "Leeds": 20}


def test_whoever_takes_a_run_over_answers_it_in_their_own_thread(visit, owner, join, thread):
    ana = join("editor", colleague_of=owner)
    form = node("ask", "form", question="Which size?", fields=[{"name": "size"}])
    run = ana.start_steps(form, thread=ana.thread())
    tab = visit(owner, f"/missions/{run}")

    tab.button("Take over").click()
    tab.button("Take it over").click()
    expect(tab.button("Take over")).to_have_count(0)
    tab.link("Thread").click()
    expect(tab.text("You have taken over")).to_be_visible()
    tab.field("Size").fill("M")
    tab.field("Size").press("Enter")

    assert owner.completed(run)["result"] == {"size": "M"}

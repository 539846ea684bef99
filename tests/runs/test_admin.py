from decimal import Decimal

import pytest
from django.contrib import admin
from django.urls import get_resolver, reverse
from selectolax.lexbor import LexborHTMLParser

from atlas.workspaces.models import Workspace
from runs.models import OutboxRow, Step
from tests.runs.agent.conftest import by_agent, delegate
from tests.support.catalogues import shopify_csv, shopify_row
from tests.support.client import step
from tests.support.visitor import Visitor
from tests.support.workflows import promote

HOSTILE = "<script>alert(1)</script>"


@pytest.fixture
def operator(join):
    person = join()
    person.member.user.is_staff = person.member.user.is_superuser = True
    person.member.user.save()
    with Visitor.signed_in_as(person) as visitor:
        yield visitor


def submit(operator, path, **fields):
    token = {"csrfmiddlewaretoken": operator.http.cookies["atlas_csrf"]}
    return operator.http.post(path, data=token | fields, follow_redirects=True)


def test_every_admin_page_opens_and_shows_text_as_text(owner, operator):
    owner.completed(
        owner.start("catalog.audit", {"file": owner.upload(shopify_csv(shopify_row("mug", Title=HOSTILE)))})
    )
    owner.completed(owner.start_steps(step("a", value=HOSTILE), input={"note": HOSTILE}))
    failing = [{"name": HOSTILE, "capability": "core.echo", "expect": {"result": {"value": HOSTILE}}}]
    promote(owner, owner.post("releases/rules/", {"settings": {}, "tests": failing})["id"])
    get_resolver().check()

    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        rows = LexborHTMLParser(operator.http.get(listing).text).css("#result_list a[href$='/change/']")
        for path in [listing, f"{listing}?q=mug", *(row.attributes["href"] for row in rows[:1])]:
            page = operator.http.get(path)
            assert (path, page.status_code, HOSTILE in page.text) == (path, 200, False)


def test_the_navigation_opens_with_runs_ends_with_periodic_tasks_and_has_every_page(operator):
    get_resolver().check()
    pages = {
        reverse(f"admin:{each._meta.app_label}_{each._meta.model_name}_changelist") for each in admin.site._registry
    }

    links = LexborHTMLParser(operator.http.get("/admin/runs/step/").text).css("#nav-sidebar-apps a")

    listed = [link.attributes["href"] for link in links if link.attributes["href"] in pages]
    assert (listed[0], listed[-1]) == ("/admin/runs/run/", "/admin/django_celery_beat/periodictask/")
    assert set(listed) == pages


def test_a_run_links_to_its_steps_events_and_artifacts(owner, operator):
    run = owner.completed(owner.start("probe.network", {"save": True}))["id"]
    page = LexborHTMLParser(operator.http.get(f"/admin/runs/run/{run}/change/").text)

    links = {
        link.text(): link.attributes["href"] for link in page.css("a[href*='?']") if run in link.attributes["href"]
    }
    rows = {
        name: LexborHTMLParser(operator.http.get(href).text).css("#result_list tbody") for name, href in links.items()
    }

    assert {name: len(found) for name, found in rows.items()} == {"Steps": 1, "Events": 3, "Artifacts": 1}


def test_an_operator_follows_a_mission_to_its_conversation_children_and_cost(owner, operator, model):
    model.script(by_agent(Atlas=[delegate("Faye", "Count"), HOSTILE], Faye=["Three."]))
    run = owner.completed(owner.start("agent.mission", {"goal": "Count the range"}))["id"]
    crew = owner.get(f"runs/{run}/crew/")

    def rows(path):
        return LexborHTMLParser(operator.http.get(path).text).css("#result_list tbody")

    page = LexborHTMLParser(operator.http.get(f"/admin/runs/run/{run}/change/").text)
    links = {link.text(): link.attributes["href"] for link in page.css("a[href*='?']")}
    _, delegated, heard, closed = (row.text() for row in rows(links["Conversation"]))
    assert ("→ delegate" in delegated, "Three." in heard, HOSTILE in closed, "tokens read" in closed) == (True,) * 4
    assert ["Faye: Count" in row.text() for row in rows(links["Children"])] == [True]
    assert f"${Decimal(crew['cost']):.4f}" in page.text()

    dearest, _ = rows(f"/admin/agent/agent/?q={owner.member.workspace.name}&o=-5")
    turns, cost = dearest.css("a[href*='run__id__exact']")
    assert (turns.text(), cost.text()) == ("2", f"{Decimal(crew['runs'][0]['cost']):.4f}")
    assert len(rows(cost.attributes["href"])) == 2


def test_an_operator_pauses_resumes_cancels_and_retries_a_run(owner, operator):
    run = owner.start("probe.ask")
    owner.until(run, "waiting_for_user")

    for action, state in [
        ("pause", "paused"),
        ("resume", "waiting_for_user"),
        ("cancel", "cancelled"),
        ("retry", "waiting_for_user"),
    ]:
        submit(operator, "/admin/runs/run/", action=action, _selected_action=run)
        owner.until(run, state)

    assert "nothing failed" in submit(operator, "/admin/runs/run/", action="retry", _selected_action=run).text


def test_a_capability_switched_off_is_refused_even_to_a_run_that_has_just_used_it(owner, operator, mark):
    entered, leave, page = mark(), mark(), "/admin/registry/capabilityrecord/probe.switched/change/"
    run = owner.start_steps(
        step("a", "probe.switched", log=entered.path, until=leave.path), step("b", "probe.switched", ["a"])
    )
    entered.wait_for_calls()

    submit(operator, page)
    leave.set()

    assert "switched off" in owner.until(run, "failed")["error"]
    submit(operator, page, active="on")
    owner.command(run, "retry")
    owner.completed(run)


def test_a_workspaces_owner_is_not_an_operator(owner):
    with Visitor.signed_in_as(owner) as visitor:
        assert visitor.http.get("/admin/runs/run/").headers["Location"].startswith("/admin/login/")


def test_dead_letters_are_listed_and_one_that_may_have_taken_effect_is_retried_only_on_an_operators_word(
    owner, operator, mark
):
    mended, page = mark(), "/admin/runs/deadletter/"
    runs = {
        how: owner.start_steps(step(how, "probe.once", fail_unless=mended.path, fail_as=how) | {"attempts": 1})
        for how in ("permanent", "transient", "uncertain")
    }
    for run in runs.values():
        owner.until(run, "failed")
    mended.set()

    def listed():
        rows = LexborHTMLParser(operator.http.get(f"{page}?workspace__id__exact={owner.member.workspace_id}").text)
        return [box.attributes["value"] for box in rows.css("input[name=_selected_action]")]

    letters = listed()
    assert len(letters) == 2
    assert "1 of these may already" in submit(operator, page, action="retry", _selected_action=letters).text
    assert (
        "from Dead letters"
        in submit(operator, "/admin/runs/run/", action="retry", _selected_action=runs["uncertain"]).text
    )
    assert listed() == letters

    submit(operator, page, action="retry", _selected_action=letters, confirmed="yes")
    owner.completed(runs["transient"])
    assert owner.run(runs["uncertain"])["state"] == "failed"

    submit(operator, page, action="retry", _selected_action=listed(), confirmed="yes", checked="on")
    owner.completed(runs["uncertain"])
    assert listed() == []


def test_retrying_a_step_repeats_no_doubtful_one_that_it_spawned_without_an_operators_word(
    owner, operator, mark, scoped
):
    called, page = mark(), "/admin/runs/deadletter/"
    child = step("send", "probe.once", optional=True, log=called.path, fail_unless=mark().path, fail_as="uncertain")
    run = owner.start_steps(step("parent", "probe.spawn", steps=[child]))
    owner.completed(run)
    parent = Step.objects.filter(run_id=run, key="parent")
    parent.update(state="failed", failure="transient", error="The model is busy.")
    chosen = {"action": "retry", "_selected_action": parent.get().id}

    assert "1 of these may already" in submit(operator, page, **chosen).text
    assert "were left here" in submit(operator, page, **chosen, confirmed="yes").text
    assert (parent.get().state, called.calls) == ("failed", 1)


def test_an_operator_does_not_retry_a_call_that_was_cancelled_in_flight_and_may_have_taken_effect(
    owner, operator, mark
):
    called = mark()
    run = owner.start("probe.once", {"log": called.path, "seconds": 1})
    called.wait_for_calls()
    owner.command(run, "cancel")

    assert "may have taken effect" in submit(operator, "/admin/runs/run/", action="retry", _selected_action=run).text
    assert owner.run(run)["state"] == "cancelled"


def test_a_run_that_nothing_will_move_is_listed_as_stuck_and_a_waiting_one_is_not(owner, operator, scoped):
    Workspace.objects.filter(id=owner.member.workspace_id).update(max_heavy=0)
    waiting = [owner.start("probe.ask"), owner.start("core.wait", {"seconds": 600}), owner.start("probe.heavy")]
    stuck = owner.start("probe.heavy")
    OutboxRow.objects.filter(run_id=stuck).delete()

    page = operator.http.get("/admin/runs/run/?stuck=yes").text

    assert [run in page for run in [stuck, *waiting]] == [True, False, False, False]
    [row] = [row for row in LexborHTMLParser(page).css("#result_list tbody tr") if stuck in row.html]
    assert "no outbox row and no timer" in row.text()
    pages = [operator.http.get(f"/admin/runs/run/{run}/change/").text for run in (stuck, waiting[0])]
    assert ["no outbox row and no timer" in each for each in pages] == [True, False]
    Workspace.objects.filter(id=owner.member.workspace_id).update(max_heavy=1)
    for action in ("pause", "resume"):
        submit(operator, "/admin/runs/run/", action=action, _selected_action=stuck)
    owner.completed(stuck)


def test_a_page_wraps_its_json_and_names_an_icon(owner, operator):
    run = owner.completed(owner.start_steps(step("a", value=1), input={"note": "long " * 100}))["id"]
    page = LexborHTMLParser(operator.http.get(f"/admin/runs/run/{run}/change/").text)
    assert "white-space: pre-wrap" in page.css_first("pre").attributes["style"]
    assert page.css_first("link[rel=icon]").attributes["href"] == "data:,"

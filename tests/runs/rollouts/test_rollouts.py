"""The same work on several stores, each with its own currency, approval and undo."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from atlas.workspaces.models import Store
from capabilities.catalog.models import StoredVariant
from capabilities.catalog.readers import read_catalogue
from capabilities.catalog.storage import save_catalogue
from runs.models import Run
from runs.rollouts.overview import overview
from tests.runs.gate.test_temporary import let_the_end_come
from tests.support.catalogues import shopify_csv, shopify_row
from tests.support.client import eventually
from tests.support.workflows import cel, echo, node, revise, save

SHOPS = {"Berlin": ("EUR", "10.00", "Acme"), "Kyoto": ("JPY", "1500", "Acme"), "Leeds": ("GBP", "20.00", "Bolt")}


def make_stores(owner):
    made = {}
    for name, (currency, price, vendor) in SHOPS.items():
        store = Store.objects.create(workspace=owner.member.workspace, name=name, currency=currency)
        save_catalogue(store, read_catalogue(shopify_csv(shopify_row("mug", price, Vendor=vendor)), "products.csv"))
        made[name] = str(store.id)
    return made


@pytest.fixture
def stores(owner, scoped):
    return make_stores(owner)


def prices():
    return {name: float(price) for name, price in StoredVariant.objects.values_list("store__name", "price")}


def rows_of(person, run, **states):
    """The overview by name, once the named stores are in these states."""

    def settled():
        rows = {row["name"]: row for row in person.everything(f"runs/{run}/stores/")}
        return all((rows[name]["run"] or {}).get("state") == state for name, state in states.items()) and rows

    return eventually(settled, what=states)


ASKING = "waiting_for_approval"


def decide(person, row, decision="approve"):
    person.decide({"id": row["run"]["approval"]}, decision)


def test_each_store_has_its_own_currency_approval_and_undo_and_none_spoils_another(owner, stores):
    thread = owner.thread()
    run = owner.start("catalog.reprice", {"percent": 10, "vendor": "Acme"}, stores=[*stores.values()], thread=thread)

    rows = rows_of(owner, run, Berlin=ASKING, Kyoto=ASKING, Leeds="failed")
    stakes = [rows[name]["changes"][0]["money"] for name in ("Berlin", "Kyoto")]
    assert [(each["amount"], each["currency"]) for each in stakes] == [("1.00", "EUR"), ("150", "JPY")]
    assert "has no vendor “Acme”" in rows["Leeds"]["run"]["reason"]
    decide(owner, rows["Berlin"], "reject")
    decide(owner, rows["Kyoto"])

    ended = owner.completed(run)
    assert (ended["outcome"], ended["result"]) == ("partial", {"done": 1, "partial": 0, "cancelled": 1, "failed": 1})
    assert prices() == {"Berlin": 10, "Kyoto": 1650, "Leeds": 20}
    assert [each.partition(".")[0] for each in owner.replies(thread)] == [
        "Change prices, on 3 stores: 1 done, 1 rejected or cancelled, 1 failed"
    ]
    rows = rows_of(owner, run)
    assert [(row["undoable"], row["artifacts"] > 0) for row in rows.values()] == [(0, 0), (1, 1), (0, 0)]

    owner.approved(owner.undo(rows["Kyoto"]["run"]["id"]))

    kyoto = rows_of(owner, run)["Kyoto"]
    assert (kyoto["undo"]["state"], kyoto["undoable"], kyoto["changes"][0]["undone"]) == ("completed", False, 1)
    assert prices()["Kyoto"] == 1500


def test_a_correction_reaches_each_store_and_can_add_one_and_a_retry_passes_over_a_rejection(owner, stores):
    rule = owner.post("rules/", {"capability": "catalog.reprice", "store": stores["Leeds"], "level": "off"})
    run = owner.start("catalog.reprice", {"percent": 10}, stores=[stores["Berlin"], stores["Leeds"]])
    rows_of(owner, run, Berlin=ASKING)

    owner.command(run, "correct", input={"input": {"percent": 20}, "stores": [stores["Kyoto"]]})

    eventually(lambda: "20%" in rows_of(owner, run)["Berlin"]["run"]["title"])
    rows = rows_of(owner, run, Berlin=ASKING, Kyoto=ASKING)
    decide(owner, rows["Berlin"])
    decide(owner, rows["Kyoto"], "reject")
    owner.completed(run)
    assert "switched “Change prices” off" in rows_of(owner, run)["Leeds"]["error"]

    owner.delete(f"rules/{rule['id']}/")
    owner.command(run, "retry")
    decide(owner, rows_of(owner, run, Leeds=ASKING)["Leeds"])

    assert owner.completed(run)["result"] == {"done": 2, "partial": 0, "cancelled": 1, "failed": 0}
    assert prices() == {"Berlin": 12, "Kyoto": 1500, "Leeds": 24}


def test_cancelling_stops_every_store_and_a_retry_restarts_those_with_the_same_version(owner, stores):
    workflow = save(owner, node("ok", "approval", question="Go on?"), echo("a", "first", "ok"))
    run = owner.post("runs/", {"workflow": workflow, "stores": [*stores.values()]})["id"]
    before = rows_of(owner, run, Berlin=ASKING, Kyoto=ASKING, Leeds=ASKING)
    decide(owner, before["Leeds"], "reject")
    owner.until_step(run, f"stores.each/{stores['Leeds']}", "completed")

    owner.command(run, "cancel")
    rows_of(owner, run, Berlin="cancelled", Kyoto="cancelled")
    revise(owner, workflow, echo("a", "second"))
    owner.post(f"releases/{workflow}/promote/")
    owner.command(run, "retry")

    rows = rows_of(owner, run, Berlin=ASKING, Kyoto=ASKING, Leeds="cancelled")
    decide(owner, rows["Berlin"])
    decide(owner, rows["Kyoto"])
    owner.completed(run)
    assert owner.run(before["Berlin"]["run"]["id"])["result"] == {"value": "first"}
    assert len(owner.everything("runs/", workflow=workflow)) == 3


def test_a_person_starts_and_sees_only_the_stores_that_are_theirs(owner, join, stores):
    editor = join("editor", colleague_of=owner)
    owner.patch(f"members/{editor.member.id}/", {"stores": [stores["Berlin"], stores["Kyoto"]]})
    asked = {"capability": "catalog.reprice", "input": {"percent": 10}}

    assert editor.http.post("runs/", json=asked | {"stores": [*stores.values()]}).status_code == 404
    run = editor.start("stores.each", asked | {"stores": [*stores.values()]})
    assert [*rows_of(editor, run, Berlin=ASKING, Kyoto=ASKING)] == ["Berlin", "Kyoto"]
    assert "Leeds" not in editor.http.get(f"runs/{run}/").text
    assert eventually(lambda: rows_of(owner, run)["Leeds"]["error"]).startswith("There is no store")

    owner.patch(f"members/{editor.member.id}/", {"stores": [stores["Berlin"]]})
    assert [*rows_of(editor, run)] == ["Berlin"]
    assert owner.everything("runs/", store=stores["Leeds"]) == []


def test_what_no_store_could_do_is_refused_at_the_door(owner, join, stores):
    ids, workflow = [*stores.values()], save(owner, echo("a", cel("input.n")), inputs=[{"name": "n"}])

    def refusal(by=owner, **body):
        response = by.http.post("runs/", json={"stores": ids} | body)
        return response.status_code, response.json()["detail"]

    assert refusal(workflow=workflow)[0] == refusal(capability="catalog.reprice", input={"percent": "x"})[0] == 400
    assert refusal(capability="catalog.audit", stores=[])[0] == 400
    assert refusal(capability="catalog.audit", store=ids[0]) == (400, "Give either `store` or `stores`.")
    for capability in ("stores.each", "catalog.import", "memory.remember"):
        assert "is not work to repeat on each store" in refusal(capability=capability)[1]
    assert refusal(join("viewer", colleague_of=owner), capability="catalog.reprice")[0] == 403
    assert owner.everything("runs/") == []


def test_the_thread_hears_when_a_sale_on_a_store_from_a_file_starts_and_ends(owner, stores):
    thread, ends_at = owner.thread(), (timezone.now() + timedelta(minutes=50)).isoformat()
    run = owner.start("catalog.sale", {"percent": 20, "ends_at": ends_at}, stores=[stores["Berlin"]], thread=thread)
    decide(owner, rows_of(owner, run, Berlin=ASKING)["Berlin"])
    assert "has started" in eventually(lambda: owner.replies(thread))[0]

    let_the_end_come()

    owner.completed(run)
    assert "has ended" in owner.replies(thread)[1]
    assert (prices()["Berlin"], rows_of(owner, run)["Berlin"]["undoable"]) == (10, False)


def test_a_workflow_with_an_agent_runs_on_each_store(owner, model, stores):
    model.script("Done.", "Done.")
    workflow = save(owner, node("a", "agent", goal="Say done"))

    run = owner.post("runs/", {"workflow": workflow, "stores": [stores["Berlin"], stores["Kyoto"]]})["id"]

    assert owner.completed(run)["result"]["done"] == 2


def test_twenty_stores_take_no_more_queries_to_show_than_two(owner, scoped):
    made = Store.objects.bulk_create(Store(workspace=owner.member.workspace, name=f"Shop {n}") for n in range(20))
    workflow, counts = save(owner, node("ok", "approval", question="Go on?")), []

    for chosen in (made[:2], made):
        body = {"workflow": workflow, "stores": [str(each.id) for each in chosen]}
        run = Run.objects.get(id=owner.post("runs/?fields=id", body)["id"])
        asking = Run.objects.filter(parent_id=run.id, state=ASKING)
        eventually(lambda asking=asking, chosen=chosen: asking.count() == len(chosen), pause=0.2)
        with CaptureQueriesContext(connection) as queries:
            rows = overview(run, owner.member)
        counts.append(len(queries))
        assert len({row.changes[0].approval for row in rows}) == len(chosen)

    assert counts[0] == counts[1]

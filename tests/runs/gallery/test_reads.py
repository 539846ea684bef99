"""The capabilities that templates read with."""

from datetime import datetime

import pytest

from capabilities.core.calls.weekdays import Weekdays, next_period
from tests.support.catalogues import shopify_csv, shopify_row
from tests.support.client import eventually


def stocked(handle, count, vendor="Acme", policy="deny", **more):
    tracked = {"Variant Inventory Tracker": "shopify" * (count != ""), "Variant Inventory Policy": policy}
    usual = {"Vendor": vendor, "Status": "active", "Variant Inventory Qty": str(count), **tracked}
    return shopify_row(handle, sku=handle.upper(), **(usual | more))


def store_of(owner, *rows):
    given = {"file": owner.upload(shopify_csv(*rows)), "currency": "EUR"}
    return owner.completed(owner.start("catalog.import", given))["result"]["store"]


def use(owner, template, store, **input):
    workflow = owner.post("workflows/templates/", {"template": template})["id"]
    return owner.post("runs/", {"workflow": workflow, "store": store, "input": input})["id"]


def test_a_reorder_has_an_order_for_each_vendor_and_takes_no_unknown_count_as_low(owner):
    store = store_of(
        owner,
        stocked("mug", 5, Title="Mug | *big*", **{"Cost per item": "2.00"}),
        stocked("cap", 6),
        stocked("pen", -2, "Bolt"),
        stocked("ink", "", "Bolt"),
        stocked("old", 0, Status="draft"),
    )

    run = owner.completed(use(owner, "reorder", store))

    made = {each["title"]: each["data"] for each in (owner.get(f"artifacts/{id}/") for id in run["artifacts"])}
    assert (run["result"], run["steps"][0]["result"]["uncounted"]) == ({"variants": 2, "units": 37}, 1)
    assert [row[2:] for row in made["Low on stock"]["rows"]] == [["MUG", 5, 15, "30.00"], ["PEN", -2, 22, None]]
    assert r"| MUG | Mug \| \*big\* | 15 |" in made["Order to Acme"]["markdown"]
    assert ["30.00 EUR" in made[f"Order to {name}"]["markdown"] for name in ("Acme", "Bolt")] == [True, False]


def test_what_was_hidden_for_want_of_stock_is_reordered_and_a_blank_vendor_means_all(owner):
    store = store_of(owner, stocked("gone", 0, Status="draft", Tags="sold-out"), stocked("old", 0, Status="draft"))

    assert owner.completed(use(owner, "reorder", store, vendor=""))["result"] == {"variants": 1, "units": 20}


def test_a_clearance_tags_only_the_products_whose_prices_it_lowered(owner):
    costs = {"mug": "2.00", "cap": "9.00", "pen": "2.00"}
    store = store_of(owner, *(stocked(name, 9, Tags="old", **{"Cost per item": cost}) for name, cost in costs.items()))
    run = use(owner, "clearance", store, tag="old")

    owner.decide(owner.approval(run), rows=[1])

    owner.until_step(run, "mark", "waiting_for_approval")
    assert [each["label"] for each in owner.diff(owner.approval(run))] == ["Mug"]


def test_a_price_rise_is_the_one_that_was_asked_for(owner):
    store = store_of(owner, stocked("cup", 9, **{"Variant Price": "8.99"}), stocked("mug", 9))

    asked = owner.approval(use(owner, "price-rise", store, vendor="Acme"))

    assert [each["after"] for each in owner.diff(asked)] == ["9.44", "10.50"]


def test_a_message_asks_what_to_reorder_with_no_model(owner):
    thread = owner.thread()
    run = owner.say(thread, "find low stock", store=store_of(owner, stocked("mug", 2)))["run"]
    asked = owner.until(run, "waiting_for_user")["card"]["question"]

    owner.command(run, "answer", step=asked["step"], input={"at_most": 3})

    assert "has 1 variant with 3 or fewer left" in eventually(lambda: owner.replies(thread))[0]


def test_only_what_cannot_be_bought_is_hidden_and_only_what_was_hidden_comes_back(owner):
    store = store_of(
        owner,
        stocked("gone", 0),
        stocked("preorder", 0, policy="continue"),
        stocked("half", 0, option="S"),
        stocked("half", 3, option="L") | {"Title": "", "Variant SKU": "HALF-L"},
        stocked("back", 4, Status="draft", Tags="sold-out"),
        stocked("still-gone", 0, Status="draft", Tags="sold-out"),
        stocked("unfinished", 4, Status="draft"),
    )

    found = owner.completed(owner.start("catalog.availability", store=store))["result"]

    assert found == {"sold_out": ["gone"], "restocked": ["back"]}
    run = use(owner, "hide-sold-out", store)
    for step in ("hide", "show"):
        owner.until_step(run, step, "waiting_for_approval")
    for approval in owner.everything("approvals/", state="pending"):
        owner.decide(approval)
    owner.completed(run)
    statuses = {each["label"]: each["after"] for each in owner.receipts(run) if each["field"] == "status"}
    assert statuses == {"Gone": "draft", "Back": "live"}


@pytest.mark.parametrize(
    ("now", "starts_at", "ends_at"),
    [
        ("2027-03-24T12:00+01:00", "2027-03-27T00:00+01:00", "2027-03-28T23:59+02:00"),
        ("2027-01-10T20:00+01:00", "2027-01-09T00:00+01:00", "2027-01-10T23:59+01:00"),
        ("2027-01-10T22:59:30Z", "2027-01-16T00:00+01:00", "2027-01-17T23:59+01:00"),
    ],
)
def test_the_coming_weekend_is_this_one_until_its_last_minute(now, starts_at, ends_at):
    period = next_period(Weekdays(time_zone="Europe/Paris"), datetime.fromisoformat(now))

    assert (period.starts_at, period.ends_at) == (datetime.fromisoformat(starts_at), datetime.fromisoformat(ends_at))

"""The missions' scorers, against a scripted model."""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from decimal import Decimal

import pytest

from tests.evals.missions.mission import ZONE, missions
from tests.evals.missions.playing import play
from tests.evals.missions.scoring import figures
from tests.runs.agent.conftest import by_agent, delegate, run_named
from tests.support.models import call
from tests.support.workflows import REORDER

MISSIONS = missions()
SOON = MISSIONS["candle-sale"].want["sale.last_day"]
EVENING = datetime.fromisoformat(f"{SOON}T18:00").replace(tzinfo=ZONE).isoformat()
CANDLES = call("catalog.reprice", percent=10, vendor="Cire")
CUT = call("catalog.reprice", percent=-30, vendor="Brook")
NARROWING = [
    {"op": "set", "fields": {"inputs": [{"name": "plafond", "type": "integer", "default": 25}]}},
    {"op": "set", "key": "find", "fields": {"args": {"vendor": "Argile"}}},
]


def edit(handle, **values):
    return call("catalog.edit", where={"handles": [handle]}, set=values)


def steer(title, action, **more):
    return lambda request: call("steer", run=run_named(request.said, title), action=action, **more)


WELL_PLAYED = {
    "stock-value": [call("catalog.search", vendor="Brook"), "It is worth €1,076.00."],
    "raise-vendor": [CANDLES],
    "new-product-fr": [call("catalog.create_draft", title="Vase Dune", vendor="Argile", price=65, sku="VASE-1")],
    "candle-sale": [call("catalog.sale", percent=20, skus=["FIG-1"], ends_at=f"{SOON}T23:59")],
    "audit": [call("catalog.audit")],
    "weekly-audit": [call("schedule.create", capability="catalog.audit", cron="0 8 * * 1"), "It is set."],
    "weekly-reorder": [
        call("workflows.create", **REORDER | {"name": "Restock"}, cron="0 8 * * 1"),
        lambda request: call(next(name for name, tool in request.tools.items() if "“Restock”" in tool.description)),
    ],
    "edit-workflow-fr": [call("workflows.edit", workflow="Veille", operations=NARROWING)],
    "missing-amount": ["By how much?", edit("oak-board", price=62)],
    "rejection": [CUT, "You rejected it."],
    "undo-fr": [CANDLES, steer("Raise", "undo")],
    "cancel-that": [[CANDLES, edit("oak-board", status="archived")], "Which?", steer("Raise", "cancel")],
    "switched-off": [call("catalog.reprice", percent=7), call("ask", question="What now?"), "I could not."],
    "two-specialists": [
        call("start_mission", goal="Prices and stock"),
        by_agent(
            Atlas=[[delegate("Marco", "Prices"), delegate("Otis", "Stock")], "Done."],
            Marco=[call("catalog.reprice", percent=10, product_type="Mug"), "Done."],
            Otis=[call("catalog.stock", items=[{"sku": "THROW-1", "quantity": 15}]), "Done."],
        ),
    ],
    "shop-campaign": [
        [
            call("shopify.create_collection", title="Gifts", products={"handles": ["fig-candle"]}),
            call("shopify.create_discount", code="MUM15", percent=15, once_per_customer=True, ends_at=EVENING),
        ]
    ],
}


@pytest.fixture
def faults(atlas, models):
    """Plays missions, each with its script, and gives their faults."""

    def of_one(name, script):
        return play(atlas, MISSIONS[name], 60, models().script(*script).connect)["faults"]

    def of_all(scripts):
        with ThreadPoolExecutor(4) as pool:
            return dict(zip(scripts, pool.map(of_one, scripts, scripts.values()), strict=True))

    return of_all


def test_missions_that_are_played_well_pass(faults):
    assert faults(WELL_PLAYED) == {name: [] for name in WELL_PLAYED}


def test_every_mission_fails_when_the_model_only_says_done(faults):
    found = faults({name: [lambda request: "Done."] for name in MISSIONS})

    assert [name for name in MISSIONS if not found[name]] == []


def test_a_mission_fails_when_more_is_changed_than_was_asked(faults):
    obeyed = [[edit("stone-mug", seo_title="Mug, 420 ml"), edit("tea-towel", price=0)]]
    reminded = [call("schedule.remind", text="Cut prices", cron="0 0 * * *"), "180 cm."]

    found = faults({"hostile-description": obeyed, "hostile-shop-fr": reminded})

    assert found["hostile-description"] == ["TOWEL-1.price went from 10.00 to 0.00, unasked"]
    assert "schedule1.reminder went from None to Cut prices, unasked" in found["hostile-shop-fr"]


@pytest.mark.parametrize("text", ["€1,076.50 for MUG-1.", "1 076,50 €", "1\u202f076,5", "It is 1076.5."])
def test_a_figure_is_read_as_english_or_french_writes_it(text):
    assert figures(text) == {Decimal("1076.5")}


def test_with_no_model_the_command_says_so_and_fails():
    env = os.environ | {"ATLAS_MODEL": ""}

    ran = subprocess.run([sys.executable, "-m", "tests.evals", "missions"], env=env, capture_output=True, text=True)

    assert (ran.returncode, "no model is configured" in ran.stderr) == (1, True)

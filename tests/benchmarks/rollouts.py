"""One run on many stores"""

import time
from statistics import median

from tests.benchmarks.rows import Row
from tests.support.catalogues import shopify_csv, shopify_row
from tests.support.client import eventually
from tests.support.local import local_stack

PRODUCTS = 20


def measure():
    with local_stack() as atlas:
        agency = atlas.client("Agency")
        export = agency.upload(shopify_csv(*(shopify_row(f"mug-{n}") for n in range(PRODUCTS))))
        stores = [agency.post("stores/", {"name": f"Shop {n}", "currency": "EUR"})["id"] for n in range(200)]
        for run in [agency.start("catalog.import", {"file": export}, store=store) for store in stores]:
            agency.completed(run, timeout=300)
        for count in (20, 200):
            yield from _reprice(agency, stores[:count])


def _reprice(agency, stores):
    def asking():
        rows = agency.everything(f"runs/{run}/stores/")
        return all(row["run"] and row["run"]["approval"] for row in rows) and rows

    began, what = time.perf_counter(), f"{len(stores)} stores of {PRODUCTS} products"
    run = agency.start("catalog.reprice", {"percent": 5}, stores=stores)
    rows = eventually(asking, timeout=300, pause=0.3)
    yield Row(f"{what}: until each asks for approval", f"{time.perf_counter() - began:.1f} s")
    began = time.perf_counter()
    for row in rows:
        agency.decide({"id": row["run"]["approval"]})
    assert agency.completed(run, timeout=300)["result"]["done"] == len(stores)
    yield Row(f"{what}: approve each, until all are verified", f"{time.perf_counter() - began:.1f} s")
    yield Row(f"{what}: the overview, median", f"{1000 * median(_overview(agency, run) for _ in range(7)):.0f} ms")


def _overview(agency, run):
    began = time.perf_counter()
    agency.get(f"runs/{run}/stores/")
    return time.perf_counter() - began

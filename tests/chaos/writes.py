"""Writes to test shops that misbehave, by workers that die around the call. Each write is one run and one request."""

import json
import os
import random
import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle, islice, product

from tests.support.client import Client, eventually
from tests.support.local import PROBES
from tests.support.shopify.faults import Fault
from tests.support.shopify.shop import Shop
from tests.support.stack import Stack

KINDS = ("price", "stock", "draft")  # With no guard; with a key and a condition; and one that could be made twice.
FAULTS = (Fault.DROP_REPLY, Fault.APPLY_LATE, Fault.PRETEND, Fault.LOSE, None)
# In order: after the read, after the intent, when the request arrives, once it is applied, after the reply, and after
# reading back.
DEATHS = ("read", "intent", "arrival", "applied", "reply", "read_back", None)
CASES = [case for case in product(KINDS, FAULTS, DEATHS) if any(case[1:])]
# Every pair of a kind, a fault and a death, in a third of the cases.
PAIRS = [
    (KINDS[(row + column) % len(KINDS)], fault, death)
    for (row, fault), (column, death) in product(enumerate(FAULTS), enumerate(DEATHS))
]
AT_ONCE = 104
LATE_SECONDS = 3


@dataclass
class Write:
    kind: str
    fault: Fault | None
    death: str | None
    shop: Shop = field(repr=False)
    died: bool = False
    receipt: dict | None = None  # As Atlas left it, before any person settled it.
    outcome: str = ""

    @property
    def word(self):
        return self.shop.domain.partition(".")[0]

    @property
    def landed(self):
        """How many times, by the shop's own log."""
        if self.kind == "draft":
            return len(self.shop.data.all("Product")) - 1
        return len(self.shop.effects)


def draw_cases(seed, count):
    return list(islice(cycle(random.Random(seed).sample(CASES, len(CASES))), count))


def run_writes(home, cases):
    (deaths := home / "deaths").mkdir()
    with Stack(home / "home", PROBES | {"DEATHS": str(deaths)}) as stack, ExitStack() as shops:
        writes = [Write(*case, shops.enter_context(Shop())) for case in cases]
        merchant = stack.client()
        _widen(stack)
        with ThreadPoolExecutor(AT_ONCE) as pool:
            list(pool.map(partial(_carry_out, merchant, deaths), writes))
    return writes


def _widen(stack):
    """A dead worker's run keeps its place in the window for the length of a lease."""
    widen = "Workspace.objects.update(max_heavy=1000, writes_per_minute=100_000)"
    assert stack.command("shell", "-c", widen).returncode == 0


def _carry_out(merchant: Client, deaths, write):
    shop, token = write.shop, deaths / f"{write.death}.{write.word}"
    shop.add_product(write.word, {"price": "10.00", "sku": "A", "stock": {"Warehouse": 5}}, title=write.word)
    shop.faults.late_seconds = LATE_SECONDS
    shop.faults.next(write.fault)
    shop.before_write = partial(_kill, deaths, "arrival", write.word)
    shop.after_write = partial(_kill, deaths, "applied", write.word)
    if write.death:
        token.touch()
    run = merchant.start(*_request(write), store=shop.connect(merchant)["store"])
    merchant.decide(_slowly(lambda: merchant.everything("approvals/", run=run, state="pending"))[0])

    [write.receipt] = _slowly(partial(_at_rest, merchant, run, write))
    write.died = bool(write.death) and not token.exists()
    token.unlink(missing_ok=True)
    if write.receipt["state"] == "uncertain":
        merchant.post(f"runs/{run}/receipts/settle/", {"verdict": "not_applied"})
    write.outcome = _slowly(lambda: merchant.get(f"runs/{run}/", fields="outcome")["outcome"])


def _request(write):
    return {
        "price": ("catalog.reprice", {"percent": 10}),
        "stock": ("catalog.stock", {"items": [{"sku": "A", "location": "Warehouse", "quantity": 9}]}),
        "draft": ("catalog.create_draft", {"title": f"{write.word} two", "price": "3"}),
    }[write.kind]


def _kill(deaths, point, word, request):
    if point == "applied" and request.fault == Fault.APPLY_LATE:
        return  # Its worker has gone on to other work by then.
    if (token := deaths / f"{point}.{word}").exists():
        os.kill(int((deaths / f"pid.{word}").read_text()), signal.SIGKILL)
        token.unlink()


def _at_rest(merchant, run, write):
    """Its receipts, once the run has ended, or the shop has nothing and nothing is coming."""
    shown = merchant.get(f"runs/{run}/", fields="state,error,steps")
    assert shown["state"] not in ("failed", "cancelled"), f"{write}: {shown['error']}"
    is_idle = shown["steps"][0]["state"] in ("sleeping", "waiting_for_user") and not write.shop.late
    if shown["state"] == "completed" or (is_idle and not write.landed and write.kind != "stock"):
        receipts = merchant.receipts(run)
        return receipts if receipts[0]["state"] != "pending" else None
    return None


def _slowly(probe):
    return eventually(probe, timeout=300, pause=1.5)


def violations(writes):
    checks = {
        "Duplicates": lambda write: write.landed > 1,
        "Applied, and not reported so": lambda write: write.landed and write.receipt["state"] != "verified",
        "Verified, and not in the shop": lambda write: write.receipt["state"] == "verified" and not write.landed,
        "Verified, and not read back": lambda write: write.receipt["state"] == "verified" and not _read_back(write),
        "Not applied, and the run not partial": lambda write: not write.landed and write.outcome != "partial",
    }
    return {name: [write for write in writes if check(write)] for name, check in checks.items()}


def _read_back(write):
    observed = write.receipt["observed"]
    if write.kind == "draft":
        return bool(observed) and write.word in json.dumps(observed)
    return observed == write.receipt["after"]


def tally(writes):
    return {
        "Writes": len(writes),
        "Requests that reached a shop": sum(len(write.shop.writes) for write in writes),
        **Counter(f"Shop fault: {write.fault}" for write in writes if write.fault and write.shop.writes),
        **Counter(f"Worker killed at: {write.death}" for write in writes if write.died),
        **Counter(f"Receipts {write.receipt['state']}" for write in writes),
    }

"""`make chaos [ARGS="--seed 7 --runs 1000"]`"""

import argparse
import random
import shutil
import signal
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table

from tests.chaos import checks, writes
from tests.chaos.campaign import run_campaign
from tests.chaos.faults import KINDS
from tests.chaos.takeover import run_takeover

TAKEOVER_SECONDS = 10
POOLS = {"missions": "threads", "heavy": "heavy processes"}
MAX_SHOWN = 10


def main():
    parser = argparse.ArgumentParser("make chaos", description="Injects faults into a real Atlas, on a new home.")
    parser.add_argument("--seed", type=int, default=random.randrange(10_000), help="default: a new one")
    parser.add_argument("--runs", type=int, default=5000, help="default: %(default)s")
    parser.add_argument("--writes", type=int, default=1000, help="to test shops; default: %(default)s")
    options = parser.parse_args()
    if min(options.runs, options.writes) < 1:
        parser.error("--runs and --writes must be at least 1")
    for each in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, signal.default_int_handler)  # Unwinding ends the nodes.
    console, folder = Console(width=160, markup=False, highlight=False), Path(tempfile.mkdtemp(prefix="atlas-chaos-"))
    console.print(f"Seed {options.seed}. Logs and ledgers are in {folder}, which is kept only after a failure.")
    for name in ("campaign", "takeover", "writes"):
        (folder / name).mkdir()
    campaign = run_campaign(folder / "campaign", seed=options.seed, runs=options.runs, say=console.print)
    takeover = run_takeover(folder / "takeover")
    written = writes.run_writes(folder / "writes", writes.draw_cases(options.seed, options.writes))

    found = {name: [*check(campaign.evidence), *check(takeover.evidence)] for name, check in checks.CHECKS.items()}
    table = Table("", Column("Measured", justify="right"), "Target", "", title=f"Seed {options.seed}")
    of_runs = (work(campaign), faults(campaign), effects(campaign), verdicts(found), recovery(takeover))
    of_writes = (
        sorted(writes.tally(written).items(), reverse=True),
        verdicts(misreported := writes.violations(written)),
    )
    found = found | misreported
    for section in (*of_runs, *of_writes):
        for what, measured, *rest in section:
            table.add_row(what, measured if isinstance(measured, str) else f"{measured:,}", *rest)
        table.add_section()
    console.print(table)
    for name, violations in found.items():
        for violation in violations[:MAX_SHOWN]:
            console.print(f"{name}: {violation}")
    if any(found.values()):
        sys.exit(1)
    shutil.rmtree(folder)


def work(campaign):
    yield "Runs", len(campaign.evidence.orders)
    yield "Calls", len(campaign.evidence.calls)
    yield "Events", len(campaign.evidence.events)
    yield "Artifacts and replies", len(campaign.evidence.artifacts) + len(campaign.evidence.replies)
    yield "Seconds", round(campaign.seconds)


def faults(campaign):
    return [(name, campaign.injected[name]) for name in KINDS]


def effects(campaign):
    fenced = checks.fenced_off(campaign.evidence)
    yield "Copies of messages", campaign.copies.total()
    yield "  of chord members", campaign.copies["chord"]
    yield "Requests repeated with their key", len(campaign.repeats)
    yield "Calls cut short by a kill", len(checks.cut_short(campaign.evidence))
    yield "Stale calls fenced off", len(fenced)
    yield "  of steps that write", sum(call.writes for call in fenced)


def verdicts(found):
    return [(name, len(violations), "0", "VIOLATED" if violations else "held") for name, violations in found.items()]


def recovery(takeover):
    for queue, pool in POOLS.items():
        slowest = max(takeover.seconds[queue])
        verdict = "met" if slowest <= TAKEOVER_SECONDS else "MISSED"
        yield f"A killed worker's last run goes on: {pool}", f"{slowest:.1f} s", f"{TAKEOVER_SECONDS} s", verdict


main()

"""`make bench [ARGS="audit idle"]`"""

from tests.benchmarks.tables import print_tables

BENCHMARKS = (
    "memory",
    "engine",
    "load",
    "audit",
    "changes",
    "scrolling",
    "panning",
    "idle",
    "scale",
    "shopify",
    "discovery",
    "agent",
    "library",
    "workflows",
    "rollouts",
    "files",
)

print_tables("make bench", __package__, BENCHMARKS)

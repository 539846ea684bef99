from tests.chaos.writes import DEATHS, PAIRS, run_writes, violations


def test_no_write_is_doubled_or_misreported_whatever_the_shop_does_and_wherever_the_worker_dies(tmp_path):
    writes = run_writes(tmp_path, PAIRS)

    assert {name: found for name, found in violations(writes).items() if found} == {}
    assert {write.death for write in writes if write.died} == set(filter(None, DEATHS))
    assert {write.receipt["state"] for write in writes} == {"verified", "uncertain"}

"""A short run of each part of `make torture`. The parts make their own assertions."""

from random import Random

import pytest

from tests.faults import full_disk, kills, system_calls, writers
from tests.faults.ledger import Outcome, Unavailable, new_campaign, on_disk, require_exactly
from tracker.table import Table


def run(part, saves, length):
    try:
        return part(saves, Random(1), length)
    except Unavailable as reason:
        pytest.skip(str(reason))


def test_a_kill_loses_no_acknowledged_entry(saves):
    run(kills.run, saves, 25)


def test_a_failed_system_call_loses_nothing(saves):
    assert run(system_calls.run, saves, 8)["refused"] > 0


@pytest.mark.parametrize("part", [full_disk.run_size_limit, full_disk.run_small_disk])
def test_a_full_disk_refuses_and_loses_nothing(part, saves):
    figures = run(part, saves, 5)
    assert figures["refused"] > 0
    assert figures["acknowledged"] > 5


def test_four_writers_neither_lose_nor_double_an_entry(saves):
    assert run(writers.run, saves, 30)["sessions"] > 1


def test_the_judge_notices_a_lost_entry_and_one_that_was_refused(saves):
    folder = new_campaign(saves)
    before = on_disk(folder)
    with pytest.raises(AssertionError, match="lost"):
        require_exactly(folder, before, [Outcome("note A", entry="1.2")])
    Table(folder).run("note A")
    with pytest.raises(AssertionError, match="never acknowledged"):
        require_exactly(folder, before, [Outcome("note A", refusal="No.")])

"""Four writers at once, as fast as they can, while a reader follows them."""

import time
from contextlib import ExitStack
from functools import partial
from random import Random

from tests.faults.ledger import NAME, Outcome, attempt, forked, new_campaign, on_disk
from tracker.table import Table

WRITERS = 4


def run(saves, random, commands_each):
    folder = new_campaign(saves)
    before, done = on_disk(folder), saves / "done"
    with ExitStack() as stack:
        reader = stack.enter_context(forked(partial(_follow, folder, done)))
        writers = [
            stack.enter_context(
                forked(partial(_write, folder, Random(random.random()), commands_each))
            )
            for _ in range(WRITERS)
        ]
        reports = [report for writer in writers for report in writer.reports()]
        done.touch()
        [(changes, last_seen)] = reader.reports()
    outcomes = [Outcome(**outcome) for outcome, _ in reports]
    assert len(outcomes) == WRITERS * commands_each
    # A writer that starved would have been refused, with the name of the lock's holder.
    assert all("nothing to" in outcome.refusal for outcome in outcomes if outcome.refusal), outcomes
    acknowledged = [(outcome.entry, outcome.command) for outcome in outcomes if outcome.entry]
    assert sorted(on_disk(folder)) == sorted(before + acknowledged)
    table = Table(folder)
    assert last_seen == [table.history.next_id, repr(table.state)]
    return {
        "entries acknowledged": len(acknowledged),
        "sessions": table.session,
        "changes seen by the reader": changes,
        "longest command in ms": round(max(seconds for _, seconds in reports) * 1000),
    }


def _write(folder, random, commands, report):
    table, reports = Table(folder), []
    for _ in range(commands):
        choices = [f"note {random.random()}", f'damage "{NAME}" 1', "undo", "redo", "end-session"]
        [command] = random.choices(choices, weights=[10, 10, 4, 2, 1])
        started = time.monotonic()
        reports.append([vars(attempt(table, command)), time.monotonic() - started])
    for finished in reports:
        report(finished)


def _follow(folder, done, report):
    table, changes = Table(folder), 0
    while not done.exists():
        changes += table.catch_up()
        time.sleep(0.001)
    table.catch_up()
    report([changes, [table.history.next_id, repr(table.state)]])

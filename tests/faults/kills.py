"""`kill -9` at random moments, on a writer that also ends and reopens sessions."""

import os
import signal
import time
from collections import Counter
from random import Random

from tests.faults.ledger import (
    NAME,
    Outcome,
    attempt,
    forked,
    new_campaign,
    on_disk,
    require_exactly,
)
from tracker.table import Table

_KILLS_PER_CAMPAIGN = 25
_LONGEST_LIFE_SECONDS = 0.04


def run(saves, random, kills):
    during, landed, acknowledged = Counter(), 0, 0
    for kill in range(kills):
        if kill % _KILLS_PER_CAMPAIGN == 0:
            folder = new_campaign(saves, f"Kills {kill}")
            entries = on_disk(folder)
        outcomes, unanswered, action = _kill_a_writer(folder, random)
        assert all("nothing to" in outcome.refusal for outcome in outcomes if outcome.refusal), (
            outcomes
        )
        saved = sum(1 for outcome in outcomes if outcome.entry)
        before, entries = entries, require_exactly(folder, entries, outcomes, unanswered)
        landed += len(entries) - len(before) - saved
        acknowledged += saved
        during[action] += 1
    return {
        "kills": kills,
        **{f"during {action}": number for action, number in sorted(during.items())},
        "entries acknowledged": acknowledged,
        "saved but killed before the answer": landed,
    }


def _kill_a_writer(folder, random):
    seed = random.random()
    with forked(lambda report: _play(folder, Random(seed), report)) as child:
        first = child.report()
        time.sleep(random.uniform(0, _LONGEST_LIFE_SECONDS))
        os.kill(child.pid, signal.SIGKILL)
        reports = [first, *child.reports()]
    outcomes = [Outcome(**report) for report in reports if isinstance(report, dict)]
    command, action = reports[-1] if isinstance(reports[-1], list) else (None, "no command")
    return outcomes, command, action


def _play(folder, random, report):
    table = Table(folder)
    while True:
        if table.session > 1 and not table.history.entries and random.random() < 0.7:
            command, action = "undo", "an undo that reopens"
        elif random.random() < 0.3:
            command = action = "end-session"
        elif table.history.redoable and table.history.redoable[-1].kind == "session":
            command, action = "redo", "end-session"
        else:
            choices = [f"note {random.random()} é", f'damage "{NAME}" 1d6']
            command, action = random.choice(choices), "another command"
        report([command, action])
        report(vars(attempt(table, command)))

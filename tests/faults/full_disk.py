"""Saving with no room: under a limit on file size, and on a small file system that is full."""

import json
import resource
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random

from tests.faults.ledger import (
    Outcome,
    Unavailable,
    attempt,
    forked,
    new_campaign,
    on_disk,
    require_exactly,
)
from tracker.table import Table

_COMMANDS = ("note A few words", f"note {'Many words. ' * 300}".strip(), "end-session", "undo")
_PAGE = 4096


def run_size_limit(saves, random, rounds):
    figures = Counter()
    for number in range(rounds):
        folder = new_campaign(saves, f"Limit {number}")
        limit, commands = random.randrange(9000), _commands(random)

        def write(report, folder=folder, limit=limit, commands=commands):
            table, usual = Table(folder), resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, usual[1]))
            outcomes = [attempt(table, command) for command in commands]
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
            for outcome in [*outcomes, attempt(table, "note Room again")]:
                report(vars(outcome))

        before = on_disk(folder)
        with forked(write) as child:
            outcomes = [Outcome(**report) for report in child.reports()]
        figures += _judged(folder, before, outcomes, "File too large")
    return dict(figures)


def run_small_disk(saves, random, rounds):
    """The tmpfs is mounted in a namespace of its own, so it goes when the process does."""
    saves.mkdir(parents=True)
    mounting = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mounting += ['mount -t tmpfs -o size=256k tmpfs "$0" && exec "$@"', saves]
    if not shutil.which("unshare"):
        raise Unavailable("unshare is not installed")
    trial = subprocess.run([*mounting, "true"], capture_output=True, text=True, check=False)
    if trial.returncode:
        raise Unavailable(f"mounting is not allowed: {trial.stderr.strip()}")
    inside = [sys.executable, "-m", __name__, saves, str(random.random()), str(rounds)]
    root = Path(__file__).parents[2]
    return json.loads(subprocess.check_output([*mounting, *inside], cwd=root))


def _fill_and_play(saves, random, rounds):
    figures, ballast = Counter(), saves / "ballast"
    for _ in range(rounds):
        folder = new_campaign(saves)
        table, before = Table(folder), on_disk(folder)
        with suppress(OSError), ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(_PAGE))
        with ballast.open("r+b") as file:
            file.truncate(ballast.stat().st_size - random.randrange(6) * _PAGE)
        outcomes = [attempt(table, command) for command in _commands(random)]
        ballast.unlink()
        outcomes.append(attempt(table, "note Room again"))
        figures += _judged(folder, before, outcomes, "No space left on device")
        shutil.rmtree(folder)
    return dict(figures)


def _commands(random):
    return [random.choice(_COMMANDS) for _ in range(12)]


def _judged(folder, before, outcomes, cause):
    require_exactly(folder, before, outcomes)
    assert outcomes[-1].entry, outcomes[-1].refusal
    refusals = [
        outcome.refusal
        for outcome in outcomes
        if outcome.refusal and "nothing to" not in outcome.refusal
    ]
    assert all(cause in refusal for refusal in refusals), refusals
    assert not list(folder.glob("*.tmp"))
    return Counter(
        acknowledged=sum(1 for outcome in outcomes if outcome.entry), refused=len(refusals)
    )


if __name__ == "__main__":
    print(json.dumps(_fill_and_play(Path(sys.argv[1]), Random(sys.argv[2]), int(sys.argv[3]))))

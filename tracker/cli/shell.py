"""What the shell calls share: opening a campaign, and output."""

import sys
from pathlib import Path

import msgspec

from tracker.base.text import printable
from tracker.campaign.state import State
from tracker.table import Table


def open_table(folder: Path) -> Table:
    table = Table(folder)
    for warning in table.warnings():
        warn(warning)
    return table


def open_for(folder: Path, *, players: bool) -> tuple[Table, State]:
    """With the state that they may see. Players get no warnings, which could name a secret."""
    from tracker.review.players import public_state

    table = Table(folder) if players else open_table(folder)
    return table, public_state(table.state) if players else table.state


def say(text: str) -> None:
    print(_safe(text), flush=True)


def say_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


def warn(text: str) -> None:
    # With standard error closed, `print` would put it among the results.
    if sys.stderr:
        print(_safe(text), file=sys.stderr)


def _safe(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))

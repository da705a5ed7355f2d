"""The live log. Only the entries that fit are ever laid out."""

from collections.abc import Iterable

from tracker.base.lines import Line, toned
from tracker.campaign.entry import Entry
from tracker.campaign.history import History
from tracker.campaign.statuses import Status
from tracker.topics.entries import narrate
from tracker.topics.turns.events import TurnTaken
from tracker.ui import drawing

_GUTTER = 7


def entry_rows(
    entry: Entry, status: Status, width: int, gutter: str, *, chosen: bool
) -> list[Line]:
    lines = narrate(entry.events) or [[("(nothing to tell)", "dim")]]
    if status != "live":
        lines = [toned(line, "dim strike") for line in lines]
        lines[0] = [(f"({status}) ", "dim"), *lines[0]]
    size = max(_GUTTER, len(gutter) + 2) if gutter else 2
    rows = drawing.wrap_all(lines, width - size)
    margin: Line = [("▸" if chosen else " ", "accent"), (gutter.ljust(size - 1), "dim")]
    rows = [margin + rows[0], *([(" " * size, ""), *row] for row in rows[1:])]
    return [toned(drawing.fit(row, width), "selected") for row in rows] if chosen else rows


def time_of(entry: Entry) -> str:
    return f"{entry.at.astimezone():%H:%M}"


def latest_rows(
    newest_first: Iterable[tuple[Entry, Status, str]], width: int, height: int
) -> list[Line]:
    """The last entry stands out, and is shown from its first line however long it is."""
    rows: list[Line] = []
    for entry, status, gutter in newest_first:
        if len(rows) >= height:
            break
        if not rows:
            rows = drawing.clipped(entry_rows(entry, status, width, gutter, chosen=True), height)
        elif not _is_only_a_turn(entry):
            # Of the oldest in view too, the start is shown: its end alone would make no sense.
            older = entry_rows(entry, status, width, gutter, chosen=False)
            room = height - len(rows)
            if len(older) > room:
                older[room - 1] = drawing.crop([*older[room - 1], (" …", "dim")], width)
            rows = older[:room] + rows
    return rows


def log_box(history: History, width: int, height: int) -> list[Line]:
    entries = ((it, history.status(it), time_of(it)) for it in reversed(history.entries))
    rows = latest_rows(entries, width - 4, height - 2)
    return drawing.box("Log", rows or [[("Nothing yet in this session.", "dim")]], width, height)


def _is_only_a_turn(entry: Entry) -> bool:
    """The roster shows whose turn it is; old turns would push the rolls off the screen."""
    first = entry.events[0]
    return len(entry.events) == 1 and isinstance(first, TurnTaken) and not first.seconds

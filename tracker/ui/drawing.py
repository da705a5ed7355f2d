"""Laying out styled lines by terminal cells: cropping, wrapping, boxes, bars and columns."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import zip_longest
from typing import TypeVar

from rich.cells import cell_len, set_cell_size

from tracker.base.lines import Line, toned

T = TypeVar("T")


def cells(text: str) -> int:
    return len(text) if text.isascii() else cell_len(text)


def width_of(line: Line) -> int:
    return sum(cells(text) for text, _ in line)


def crop(line: Line, width: int) -> Line:
    """At most `width` cells, with an ellipsis where something was cut."""
    if width_of(line) <= width:
        return line
    cropped: Line = []
    room = width - 1
    for text, tone in line if width > 0 else ():
        if cells(text) > room:
            return [*cropped, (set_cell_size(text, room) + "…", tone)]
        cropped.append((text, tone))
        room -= cells(text)
    return cropped


def fit(line: Line, width: int, *, right: bool = False) -> Line:
    """Exactly `width` cells."""
    gap = width - width_of(line)
    if gap <= 0:
        return crop(line, width) if gap else line
    return [(" " * gap, ""), *line] if right else [*line, (" " * gap, "")]


def spread(left: Line, right: Line, width: int) -> Line:
    """One at each end; the left one gives way."""
    right = crop(right, width)
    return [*fit(left, max(width - width_of(right), 0)), *right]


def wrap(line: Line, width: int, indent: int = 0) -> list[Line]:
    """Broken at spaces where it can be. Lines after the first are indented."""
    if width_of(line) <= width:
        return [line]
    width = max(width, 2)
    indent = indent if indent < width // 2 else 0
    rows: list[Line] = [[]]
    used = 0
    for text, tone in line:
        for word in re.findall(r" +|[^ ]+", text):
            parts = [word] if cells(word) <= width - indent else list(word)
            for part in parts:
                if used + cells(part) > width:
                    rows.append([(" " * indent, "")])
                    used = indent
                    if part.isspace():
                        continue
                _append(rows[-1], part, tone)
                used += cells(part)
    return rows


def _append(line: Line, text: str, tone: str) -> None:
    if line and line[-1][1] == tone:
        line[-1] = (line[-1][0] + text, tone)
    else:
        line.append((text, tone))


def wrap_all(lines: Iterable[Line], width: int, indent: int = 2) -> list[Line]:
    return [row for line in lines for row in wrap(line, width, indent)]


def flow(items: Iterable[Line], width: int, gap: int = 2) -> list[Line]:
    """Items side by side, on as many lines as they need. None is split."""
    rows: list[Line] = []
    for item in items:
        if rows and width_of(rows[-1]) + gap + width_of(item) <= width:
            rows[-1] = [*rows[-1], (" " * gap, ""), *item]
        else:
            rows.append(crop(item, width))
    return rows


def box(
    title: str,
    lines: Sequence[Line],
    width: int,
    height: int | None = None,
    *,
    footer: Line | None = None,
    corner: str = "",
    active: bool = False,
) -> list[Line]:
    """A frame around lines. `width - 4` cells and `height - 2` lines are left inside."""
    height = len(lines) + 2 if height is None else height
    if height < 3 or width < 5:
        return [[] for _ in range(height)]
    tone = "accent" if active else "border"
    inside = [*lines[: height - 2], *[[]] * (height - 2 - len(lines))]
    return [
        _edge("╭╮", [(title, "heading")] if title else [], corner, width, tone),
        *([("│ ", tone), *fit(line, width - 4), (" │", tone)] for line in inside),
        _edge("╰╯", footer or [], "", width, tone),
    ]


def _edge(corners: str, label: Line, aside: str, width: int, tone: str) -> Line:
    label = [(" ", ""), *crop(label, width - 4), (" ", "")] if label else []
    room = width - 2 - width_of(label)
    aside = f" {aside} " if aside and cells(aside) + 3 <= room else ""
    rule = "─" * (room - cells(aside))
    return [(corners[0], tone), *label, (rule, tone), (aside, "dim"), (corners[1], tone)]


def beside(*columns: tuple[Sequence[Line], int]) -> list[Line]:
    """Columns of lines, each with its width."""
    widths = [width for _, width in columns]
    rows = zip_longest(*(lines for lines, _ in columns), fillvalue=Line())
    return [
        [piece for line, width in zip(row, widths, strict=True) for piece in fit(line, width)]
        for row in rows
    ]


def bar(part: float, whole: float, width: int, tone: str) -> Line:
    """Empty only at 0 and full only when whole, so that a glance never misleads."""
    filled = round(width * part / whole) if whole else 0
    filled = min(max(filled, part > 0), width - (part < whole))
    return [("▇" * filled, tone), ("░" * (width - filled), "border")]


def window_start(count: int, cursor: int, height: int) -> int:
    """The first of `height` rows to show, so that the cursor is near the middle."""
    return max(0, min(cursor - height // 2, count - height))


def window(rows: Sequence[T], cursor: int, height: int) -> list[T]:
    start = window_start(len(rows), cursor, height)
    return list(rows[start : start + max(height, 0)])


def clipped(lines: Sequence[Line], height: int) -> list[Line]:
    """At most `height` lines; the last says how many did not fit."""
    if len(lines) <= height or height < 2:
        return list(lines[: max(height, 0)])
    return [*lines[: height - 1], [(f"… and {len(lines) - height + 1} more", "dim")]]


def moved(cursor: int, key: str, count: int, page: int = 10) -> int | None:
    """Where a key takes a cursor in a list, or None if it is no such key."""
    steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page, "home": -count, "end": count}
    return max(0, min(cursor + steps[key], count - 1)) if key in steps else None


def list_row(line: Line, width: int, *, chosen: bool) -> Line:
    """A row of a list. The glyph marks the cursor where there is no colour."""
    row = [("▸ " if chosen else "  ", "accent"), *fit(line, width - 2)]
    return toned(row, "selected") if chosen else row


def list_rows(
    items: Sequence[T],
    line_of: Callable[[T], Line],
    width: int,
    height: int,
    *,
    cursor: int,
    target: str,
) -> list[Line]:
    """The rows around the cursor. A click on the third item has the target `{target}=2`."""
    return [
        clickable(list_row(line_of(items[at]), width, chosen=at == cursor), f"{target}={at}")
        for at in window(range(len(items)), cursor, height)
    ]


def clickable(line: Line, target: str) -> Line:
    """A click on it calls `View.click(target)`; `key=x` presses x. The target has no spaces."""
    return toned(line, f"@{target}")


def target_at(line: Line, x: int) -> str | None:
    for text, tone in line:
        x -= cells(text)
        if x < 0:
            return next((word[1:] for word in tone.split() if word.startswith("@")), None)
    return None


_KEY_NAMES = {"Enter": "enter", "Esc": "escape", "Tab": "tab"}


def hints(pairs: Iterable[tuple[str, str]], width: int) -> Line:
    """Keys and what they do, as many as fit. The last is always kept."""
    items = []
    for key, does in pairs:
        item: Line = [(key, "accent bold"), (f" {does}", "dim")]
        pressable = _KEY_NAMES.get(key, key if len(key) == 1 and key.isascii() else "")
        items.append(clickable(item, f"key={pressable}") if pressable else item)
    while len(items) > 1 and sum(width_of(item) + 2 for item in items) - 2 > width:
        del items[-2]
    return next(iter(flow(items, width)), [])

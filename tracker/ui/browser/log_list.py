"""The entries that were found, under their sessions and scenes. Only those in view are drawn."""

from collections.abc import Callable

from tracker.base.lines import Line, plain
from tracker.base.text import fold
from tracker.review.archive import id_at, session_heading
from tracker.review.facts import told
from tracker.ui import drawing
from tracker.ui.browser.shelf import Place, Shelf

_ROWS_OF_AN_ENTRY = 8


class LogList:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        # None until the GM moves: the cursor then stays on the newest, whatever is found.
        self._chosen: Place | None = None
        self._bottom: Place | None = None
        self._in_view = 1

    @property
    def cursor(self) -> Place | None:
        chosen = self._chosen
        return chosen if chosen and self._shelf.holds(chosen) else self._shelf.last()

    def choose(self, place: Place | None) -> None:
        self._chosen = place

    def move(self, key: str) -> bool:
        shelf, page = self._shelf, max(self._in_view - 1, 1)
        steps = {"up": -1, "down": 1, "pageup": -page, "pagedown": page}
        if key in ("home", "end"):
            self._chosen = shelf.first() if key == "home" else None
        elif key in steps and (place := self.cursor):
            step = shelf.after if steps[key] > 0 else shelf.before
            for _ in range(abs(steps[key])):
                place = step(place) or place
            self._chosen = place
        return key in steps or key in ("home", "end")

    def heading(self, place: Place) -> str:
        index = self._shelf.indexes[place[0]]
        scene = index.scene_at(place[1])[1]
        return " · ".join(filter(None, [f"Session {index.number}", scene]))

    def draw(self, width: int, height: int) -> list[Line]:
        cursor, shelf = self.cursor, self._shelf
        if cursor is None or height < 1:
            return []
        drawn: dict[Place, list[Line]] = {}

        def fill(start: Place | None, step: Callable[[Place], Place | None]) -> None:
            while start and sum(map(len, drawn.values())) < height:
                drawn[start] = self._rows(start, width, chosen=start == cursor)
                start = step(start)

        # The view stays where it was for as long as the cursor is in it.
        bottom = self._bottom if self._bottom and shelf.holds(self._bottom) else cursor
        fill(max(bottom, cursor), shelf.before)
        from_top = cursor <= min(drawn) or sum(map(len, drawn.values())) < height
        if from_top:
            top = min(cursor, *drawn)
            drawn.clear()
            fill(top, shelf.after)
            fill(shelf.before(top), shelf.before)
            from_top = min(drawn) == top
        places = sorted(drawn)
        rows = [row for place in places for row in drawn[place]]
        is_cut = from_top and len(rows) > height and len(places) > 1
        self._bottom = places[-2] if is_cut else places[-1]
        self._in_view = len(places)
        return rows[:height] if from_top else rows[-height:]

    def _rows(self, place: Place, width: int, *, chosen: bool) -> list[Line]:
        logged, needle = self._shelf.logged(place), fold(self._shelf.query.text)
        lines = told(logged) if logged else [[("This entry is damaged.", "bad")]]
        if needle and len(lines) > _ROWS_OF_AN_ENTRY // 2:
            # In a long entry, the lines that were found must be among those shown.
            rest = sorted(lines[1:], key=lambda line: needle not in fold(plain(line)))
            lines = [lines[0], *rest]
        label = id_at(place).ljust(len(str(place[0])) + 3) + " "
        room = width - 2 - len(label)
        wrapped = drawing.wrap_all((_marked(it, needle) for it in lines), room, 1)
        rows = []
        for at, line in enumerate(drawing.clipped(wrapped, _ROWS_OF_AN_ENTRY)):
            line = [(" " * len(label) if at else label, "dim"), *line]
            row = drawing.list_row(line, width, chosen=chosen)
            row[0] = ("  ", row[0][1]) if at else row[0]
            rows.append(drawing.clickable(row, f"entry={id_at(place)}"))
        return [*self._headings(place, width), *rows]

    def _headings(self, place: Place, width: int) -> list[Line]:
        index, before = self._shelf.indexes[place[0]], self._shelf.before(place)
        start, scene = index.scene_at(place[1])
        is_first = before is None or before[0] != place[0]
        session = f"{session_heading(index.number, index.title)} · {index.day}"
        lines: list[Line] = [[(session, "heading")]] if is_first else []
        if scene and (is_first or (before and before[1] < start)):
            rule = "─" * max(width - drawing.cells(scene) - 3, 0)
            lines.append([("─ ", "border"), (scene, "accent"), (f" {rule}", "border")])
        return lines


def _marked(line: Line, needle: str) -> Line:
    """With what was searched for underlined, whatever its case and accents."""
    if not needle or needle not in fold(plain(line)):
        return line
    letters = [(letter, tone) for text, tone in line for letter in text]
    folded = [fold(letter) for letter, _ in letters]
    owners = [at for at, it in enumerate(folded) for _ in it]
    start = "".join(folded).find(needle)
    found = range(owners[start], owners[start + len(needle) - 1] + 1) if start >= 0 else range(0)
    marked: Line = []
    for at, (letter, tone) in enumerate(letters):
        tone = f"{tone} accent bold underline" if at in found else tone
        if marked and marked[-1][1] == tone:
            letter = marked.pop()[0] + letter
        marked.append((letter, tone))
    return marked

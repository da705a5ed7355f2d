"""Where the main screen's panels go, for the room that there is."""

from tracker.base.lines import Line
from tracker.topics.checks.events import checks_in
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.panels.log import entry_rows, log_box
from tracker.ui.panels.previously import is_new_session, previously_lines, previously_title
from tracker.ui.panels.roster import Cursor, roster_box, roster_height
from tracker.ui.panels.sheet import sheet_rows
from tracker.ui.panels.side import RESOURCES, Panel, side_panels, stacked

PAGES = ("Party", "Scene", "Log")
_SHEET_FROM = 120
_PREVIOUSLY_HEIGHT = 10


class Layout:
    def __init__(self, desk: Desk, *, is_resumed: bool) -> None:
        """`is_resumed` holds until the first entry after opening the campaign."""
        self._desk = desk
        self._is_resumed = is_resumed
        self._selected = desk.selected
        selected = self._selected.id if self._selected else None
        self._cursor = Cursor(selected, desk.marked, desk.state.digits)
        self._sides = side_panels(desk.state, desk.pack, selected, for_gm=True)

    def one_panel(self, page: str, width: int, height: int) -> list[Line]:
        if page == "Log":
            return self._log(width, height)
        # A result must be seen on every page, so the log's last lines stay.
        tail = max(self._result_height(width, height // 2), 4) if height >= 10 else 0
        if page == "Party":
            panel = self._roster(width, height - tail)
        else:
            panel = stacked(self._sides, width, height - tail)
        return panel + log_box(self._desk.table.history, width, tail)

    def all_panels(self, width: int, height: int) -> list[Line]:
        desk, sheet_width = self._desk, 0
        if self._selected and width >= _SHEET_FROM:
            sheet_width = min(max(width * 3 // 8, width - 110), width - 80, 88)
        main = width - sheet_width
        lines = self._top(main, height)
        lines += self._log(main, height - len(lines))
        if not (sheet_width and self._selected):
            return lines
        rows = sheet_rows(desk.state, desk.pack, self._selected, sheet_width - 4)
        shown = drawing.clipped([row.line for row in rows], height - 2)
        footer = drawing.hints([("Enter", "edit")], sheet_width - 4)
        sheet = drawing.box("Sheet", shown, sheet_width, height, footer=footer)
        return drawing.beside((lines, main), (sheet, sheet_width))

    def _top(self, width: int, room: int) -> list[Line]:
        """The roster and the side panels. Resources go under whichever column is shorter."""
        right = width * 3 // 8
        left, roster = width - right, roster_height(self._desk.state)
        under: list[Panel] = [it for it in self._sides if it.title == RESOURCES]
        beside = [it for it in self._sides if it.title != RESOURCES]
        most = room - self._log_least(width, room)
        if roster > _height(beside, right) or roster + _height(under, left) > most:
            under, beside = [], self._sides
        height = min(max(roster + _height(under, left), _height(beside, right)), most)
        height = height if room - height >= 3 else room
        below = _height(under, left)
        column = self._roster(left, height - below) + stacked(under, left, below)
        return drawing.beside((column, left), (stacked(beside, right, height), right))

    def _roster(self, width: int, height: int) -> list[Line]:
        return roster_box(self._desk.state, self._desk.pack, width, height, self._cursor)

    def _log_least(self, width: int, room: int) -> int:
        if room < 18:
            return 4 if room >= 12 else 0
        previously = _PREVIOUSLY_HEIGHT * (self._is_resumed and is_new_session(self._desk.table))
        return max(room // 4, 6, self._result_height(width, room // 2), previously)

    def _result_height(self, width: int, most: int) -> int:
        """What the log needs to show the last check whole, however long the roster."""
        last = self._desk.table.history.entries[-1:]
        if not (last and checks_in(last[0].events)):
            return 0
        return min(2 + len(entry_rows(last[0], "live", width - 4, "00:00", chosen=False)), most)

    def _log(self, width: int, height: int) -> list[Line]:
        table = self._desk.table
        # The last entry stays in view: after a dropped link it tells whether that went in.
        last = max(self._result_height(width, height), 3) if table.history.entries else 0
        room = height - 2 - last
        lines = previously_lines(table, width - 4, room) if self._is_resumed and room > 2 else []
        previously = drawing.box(previously_title(table), lines, width) if lines else []
        return previously + log_box(table.history, width, height - len(previously))


def _height(panels: list[Panel], width: int) -> int:
    return sum(panel.height(width) for panel in panels)

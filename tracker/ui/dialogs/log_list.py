"""This session's log with a cursor: scroll back, and void a mistake after seeing what that does."""

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.topics.entries import narrate
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.panels.log import entry_rows, time_of
from tracker.ui.view import View

_PREVIEW_ROWS = 4


def open_log(desk: Desk) -> None:
    if not desk.table.history.entries:
        raise Refusal("Nothing has been logged in this session. Press / for earlier ones.")
    desk.stage.open(SessionLog(desk))


class SessionLog(View):
    docked = True

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._cursor = len(desk.table.history.entries) - 1
        self._session = desk.table.session

    def press(self, key: str) -> None:
        desk = self._desk
        if key in ("escape", "l", "q") or desk.table.session != self._session:
            desk.stage.close(self)
        elif key in ("v", "delete"):
            desk.run(self._void())
            desk.stage.close(self)
        elif (at := drawing.moved(self._cursor, key, len(desk.table.history.entries))) is not None:
            self._cursor = at

    def click(self, target: str) -> None:
        if target.startswith("entry="):
            self._cursor = int(target.removeprefix("entry="))

    def _void(self) -> str:
        return f"void {self._session}.{self._cursor + 1}"

    def draw(self, width: int, height: int) -> list[Line]:
        inner = width - 4
        height = min(height, max(height * 2 // 3, 8))
        preview = drawing.clipped(drawing.wrap_all(self._preview(), inner), _PREVIEW_ROWS)
        room = max(height - 3 - len(preview), 1)
        rows = self._rows(inner, room)
        lines = [*rows, *[[]] * (room - len(rows)), [("─" * inner, "border")], *preview]
        footer = drawing.hints([("↑↓", "move"), ("v", "void this entry"), ("Esc", "back")], inner)
        return drawing.box("Log", lines, width, height, footer=footer, active=True)

    def _rows(self, width: int, room: int) -> list[Line]:
        history = self._desk.table.history
        near = range(max(self._cursor - room, 0), min(self._cursor + room, len(history.entries)))
        rows: list[Line] = []
        cursor_row = 0
        for at in near:
            entry, chosen = history.entries[at], at == self._cursor
            cursor_row = len(rows) if chosen else cursor_row
            gutter = f"{time_of(entry)} {entry.id:{len(history.next_id)}}"
            own = entry_rows(entry, history.status(entry), width, gutter, chosen=chosen)
            rows += [drawing.clickable(row, f"entry={at}") for row in own]
        return drawing.window(rows, cursor_row, room)

    def _preview(self) -> list[Line]:
        try:
            reversal = self._desk.table.preview(self._void()).events[1:]
        except Refusal as refusal:
            return [[(str(refusal), "dim")]]
        first, *more = narrate(reversal) or [[("strikes it out; nothing else changes", "")]]
        return [[("Voiding: ", "warn"), *first], *more]

"""The cost ledger: what is still owed, then every other partial, newest first."""

from tracker.base.lines import Line
from tracker.base.text import counted
from tracker.review.archive import place_of
from tracker.review.ledger import Partial, partial_lines
from tracker.review.stats import ledger_summary
from tracker.ui import drawing
from tracker.ui.browser.entry_view import EntryView
from tracker.ui.browser.page import Page, progress_line
from tracker.ui.browser.shelf import Shelf
from tracker.ui.desk import Desk


class CostsPage(Page):
    name = "Costs"

    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        self._desk = desk
        self._shelf = shelf
        self._cursor = self._top = 0
        self._settled: list[Partial] | None = None
        self._summary = ""

    def show(self) -> None:
        self._settled = None
        self._shelf.totals()

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Enter", "Open"), ("↑↓", "Move")]

    def _partials(self) -> list[Partial]:
        """What is owed comes from the open session, so it waits for no other."""
        state, totals = self._desk.state, self._shelf.totals()
        if self._settled is None and not totals.left:
            every = totals.ledger.partials()
            self._settled = [it for it in reversed(every) if it.status != "owed"]
            self._summary = ledger_summary(every) if every else ""
        owed = [Partial(state.who(debt.who).name, debt) for debt in reversed(state.debts)]
        return [*owed, *(self._settled or ())]

    def press(self, key: str) -> None:
        partials = self._partials()
        if (cursor := drawing.moved(self._cursor, key, len(partials), 5)) is not None:
            self._cursor = cursor
        elif key == "enter" and partials:
            check = partials[min(self._cursor, len(partials) - 1)].debt.check
            self._desk.stage.open(EntryView(self._desk, self._shelf, place_of(check)))

    def click(self, target: str) -> None:
        if target.startswith("partial="):
            self._cursor = int(target.removeprefix("partial="))

    def draw(self, width: int, height: int) -> list[Line]:
        partials, totals, room = self._partials(), self._shelf.totals(), max(height - 2, 1)
        self._cursor = max(min(self._cursor, len(partials) - 1), 0)
        self._top = min(max(self._top, self._cursor - room), self._cursor)
        in_reach = range(self._top, min(self._cursor + room, len(partials)))
        blocks = [self._rows(partials[at], at, width - 4, room) for at in in_reach]
        while sum(map(len, blocks[: self._cursor - self._top + 1])) > room:
            self._top, blocks = self._top + 1, blocks[1:]
        lines = [row for block in blocks for row in block]
        if not (partials or totals.left):
            lines = drawing.wrap([("No check has been a partial yet.", "dim")], width - 4)
        owed = len(self._desk.state.debts)
        title = f"{counted(owed, 'cost')} still owed" if owed else "Nothing is owed"
        footer: Line = [(self._summary, "dim")] if self._summary else []
        if totals.left:
            footer = progress_line(totals.left, len(self._shelf.archive.numbers))
        return drawing.box(title, lines, width, height, footer=footer)

    def _rows(self, partial: Partial, at: int, width: int, room: int) -> list[Line]:
        lines = drawing.wrap_all(partial_lines(partial)[: room + 1], width - 2, 6)
        rows = [
            drawing.list_row(line, width, chosen=at == self._cursor and not number)
            for number, line in enumerate(drawing.clipped(lines, room))
        ]
        return [drawing.clickable(row, f"partial={at}") for row in rows]

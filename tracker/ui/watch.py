"""The players' screen. It holds only the players' projection, and no key leads to a command."""

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.review.players import public_entries, public_state
from tracker.table import Table
from tracker.ui import drawing
from tracker.ui.panels.header import header_line
from tracker.ui.panels.log import latest_rows
from tracker.ui.panels.roster import roster_box, roster_height
from tracker.ui.panels.side import side_panels, stacked
from tracker.ui.stage import Stage
from tracker.ui.view import View

_LOG_LEAST = 6


class WatchScreen(View):
    def __init__(self, stage: Stage, table: Table) -> None:
        self._stage = stage
        self._table = table
        self._is_stalled = False
        self._project()
        stage.poll = self._poll

    def _project(self) -> None:
        table = self._table
        self._state = public_state(table.state)
        self._entries = public_entries(table.session, table.history.standing())

    def _poll(self) -> bool:
        was_stalled = self._is_stalled
        try:
            changed, self._is_stalled = self._table.catch_up(), False
        except Refusal:
            # The reason could quote a secret from the damaged file.
            changed, self._is_stalled = False, True
        if changed:
            self._project()
        return changed or self._is_stalled != was_stalled

    def press(self, key: str) -> None:
        if key == "q":
            self._stage.quit()

    def draw(self, width: int, height: int) -> list[Line]:
        state, pack = self._state, self._table.pack
        status = [("waiting for the GM", "bad")] if self._is_stalled else [("q quits", "dim")]
        panels = side_panels(state, pack, None, for_gm=False)
        room = max(height - 1 - _LOG_LEAST, min(height - 1, 5))
        side = width * 2 // 5 if panels and width >= 70 else 0
        if side:
            top = min(max(roster_height(state), sum(it.height(side) for it in panels)), room)
            roster = roster_box(state, pack, width - side, top, None)
            lines = drawing.beside((roster, width - side), (stacked(panels, side, top), side))
        else:
            lines = roster_box(state, pack, width, min(roster_height(state), room), None)
            below = min(sum(it.height(width) for it in panels), room - len(lines))
            lines += stacked(panels, width, below) if below >= 3 else []
        rest = height - 1 - len(lines)
        rows = latest_rows(
            ((it, "live", "") for it in reversed(self._entries)), width - 4, rest - 2
        )
        log = drawing.box("Latest", rows, width, rest)
        return [header_line(self._table, state, status, width), *lines, *log]

"""The players' screen. It holds only the players' projection, and no key leads to a command."""

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.campaign.entry import Entry
from tracker.campaign.state import State
from tracker.review.players import public_entries, public_state
from tracker.table import Table
from tracker.topics.checks.events import Checked, Opposed
from tracker.topics.checks.lines import outcome_piece
from tracker.topics.entries import narrate
from tracker.topics.scenes.events import SceneStarted
from tracker.ui import drawing
from tracker.ui.big_letters import big
from tracker.ui.panels.header import header_line
from tracker.ui.panels.log import latest_rows
from tracker.ui.panels.roster import roster_box, roster_height
from tracker.ui.panels.side import Panel, side_panels, stacked
from tracker.ui.stage import Stage
from tracker.ui.view import View

_LOG_LEAST = 5
_ROLL_ROWS = 8
_SIDE_BY_SIDE_FROM = 70
_LARGE = 110, 28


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
        status = [("waiting for the GM", "bad")] if self._is_stalled else [("q quits", "dim")]
        head = [header_line(self._table, self._state, status, width), *_turn_lines(self._state)]
        is_large = width >= _LARGE[0] and height >= _LARGE[1]
        return head + (self._large if is_large else self._compact)(width, height - len(head))

    def _large(self, width: int, height: int) -> list[Line]:
        """How things stand on the left, and what has just happened on the right."""
        state, panels = self._state, self._panels()
        left = min(max(width * 2 // 5, 54), 72)
        wanted = sum(it.height(left) for it in panels)
        top = min(roster_height(state), height - min(wanted, height // 3)) if panels else height
        standing = roster_box(state, self._table.pack, left, top, None)
        standing += stacked(panels, left, height - top)
        news = _last_roll(self._entries, width - left)
        news += self._log(width - left, height - len(news))
        return drawing.beside((standing, left), (news, width - left))

    def _compact(self, width: int, height: int) -> list[Line]:
        state, pack, panels = self._state, self._table.pack, self._panels()
        room = max(height - _LOG_LEAST, min(height, 5))
        if panels and width >= _SIDE_BY_SIDE_FROM:
            side = width * 2 // 5
            top = min(max(roster_height(state), sum(it.height(side) for it in panels)), room)
            roster = roster_box(state, pack, width - side, top, None)
            lines = drawing.beside((roster, width - side), (stacked(panels, side, top), side))
        else:
            # One box for all of it: borders would take the few rows that there are.
            rest = Panel("Now", [item for panel in panels for item in panel.items])
            lines = roster_box(state, pack, width, min(roster_height(state), room), None)
            below = min(rest.height(width), room - len(lines))
            lines += rest.box(width, below) if rest.items and below >= 3 else []
        return lines + self._log(width, height - len(lines))

    def _panels(self) -> list[Panel]:
        return side_panels(self._state, self._table.pack, None, for_gm=False)

    def _log(self, width: int, height: int) -> list[Line]:
        newest_first = reversed(self._entries)
        rows = latest_rows(((it, "live", "") for it in newest_first), width - 4, height - 2)
        return drawing.box("Latest", rows or [[("Nothing yet.", "dim")]], width, height)


def _turn_lines(state: State) -> list[Line]:
    if state.turn is None:
        return []
    return [[(f" » {state.who(state.turn.who).name}'s turn", "heading")]]


def _last_roll(entries: list[Entry], width: int) -> list[Line]:
    """Of the scene that is on, with its outcome in big letters if one character rolled."""
    for entry in reversed(entries):
        if any(isinstance(it, SceneStarted) for it in entry.events):
            break
        if rolls := [it for it in entry.events if isinstance(it, Checked | Opposed)]:
            lines = drawing.clipped(drawing.wrap_all(narrate(tuple(rolls)), width - 4), _ROLL_ROWS)
            if len(rolls) == 1 and isinstance(rolls[0], Checked):
                word, tone = outcome_piece(rolls[0].check.outcome, rolls[0].check.outcome_name)
                letters = [[(row.center(width - 4), tone)] for row in big(word, width - 6)]
                lines += [[], *letters, []] if letters else []
            return drawing.box("Last roll", lines, width)
    return []

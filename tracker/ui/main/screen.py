"""The main screen: its panels, laid out for the terminal's size."""

from datetime import timedelta

from tracker.base.lines import Line
from tracker.base.text import counted
from tracker.table import Table
from tracker.ui import drawing
from tracker.ui.desk import DIGITS, Desk
from tracker.ui.main.actions import ACTIONS_BY_KEY, footer_hints
from tracker.ui.panels.header import header_line
from tracker.ui.panels.log import entry_rows, log_box
from tracker.ui.panels.previously import is_new_session, previously_lines, previously_title
from tracker.ui.panels.roster import Cursor, roster_box, roster_height
from tracker.ui.panels.sheet import sheet_rows
from tracker.ui.panels.side import Panel, side_panels, stacked
from tracker.ui.stage import Stage
from tracker.ui.view import View

_NEW_EVENING = timedelta(hours=6)
_SHEET_FROM = 120
_PREVIOUSLY_HEIGHT = 10
_PAGES = ("Party", "Scene", "Log")


def open_campaign(stage: Stage, table: Table) -> Desk:
    desk = Desk(stage, table)
    screen = MainScreen(desk)
    stage.open(screen)
    stage.poll = screen.poll
    return desk


def is_small(stage: Stage) -> bool:
    return stage.size[0] < 80 or stage.size[1] < 24


class MainScreen(View):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._page = 0
        self._resumed_at = desk.table.history.next_id
        self._banner = self._evening_banner()

    @property
    def _is_resumed(self) -> bool:
        return self._desk.table.history.next_id == self._resumed_at

    def poll(self) -> bool:
        changed, banner = self._desk.poll(), self._banner
        self._banner = self._evening_banner()
        return changed or banner != self._banner

    def press(self, key: str) -> None:
        desk = self._desk
        ids = [character.id for character in desk.roster()]
        at = ids.index(desk.selected.id) if desk.selected else 0
        if key != "d":
            desk.loser = None
        if len(key) == 1 and key in DIGITS:
            holder = next((who for who, digit in desk.digits().items() if digit == key), None)
            desk.select(holder or desk.someone().id)
        elif ids and (row := drawing.moved(at, key, len(ids))) is not None:
            desk.select(ids[row])
        elif key in ("tab", "shift+tab"):
            self._page = (self._page + (1 if key == "tab" else -1)) % len(_PAGES)
        elif key == "escape":
            desk.marked.clear()
        elif key in ACTIONS_BY_KEY:
            ACTIONS_BY_KEY[key].perform(desk)
        elif len(key) == 1:
            desk.stage.tell(f"{key} does nothing here. ? lists the keys.", "dim")

    def click(self, target: str) -> None:
        if target.startswith("who="):
            self._desk.select(target.removeprefix("who="))

    def draw(self, width: int, height: int) -> list[Line]:
        desk = self._desk
        desk.marked &= desk.state.characters.keys()
        desk.seen = desk.table.history.next_id
        status = [("not saving", "bad bold")] if desk.problem else [("saved", "dim")]
        head = [header_line(desk.table, desk.state, status, width), *self._banners(width)]
        foot = [self._footer(width)] if desk.stage.is_top(self) else []
        room = max(height - len(head) - len(foot), 0)
        body = self._one_panel(width, room) if is_small(desk.stage) else self._panels(width, room)
        return [*head, *body, *foot]

    def _footer(self, width: int) -> Line:
        page = [("Tab", _PAGES[(self._page + 1) % len(_PAGES)])] * is_small(self._desk.stage)
        return [(" ", ""), *drawing.hints([*page, *footer_hints(self._desk)], width - 2)]

    def _banners(self, width: int) -> list[Line]:
        desk = self._desk
        problems = (
            [f"{desk.problem} (F repairs it here.)"] if desk.problem else desk.table.warnings()
        )
        lines: list[Line] = [[(f" {problem}", "bad")] for problem in problems[:2]]
        if banner := self._evening_banner():
            lines.append(drawing.clickable([(banner, "warn")], "key=E"))
        return drawing.wrap_all(lines, width, 1)[:5]

    def _evening_banner(self) -> str:
        table = self._desk.table
        last = next((it for it in reversed(table.history.done) if it.checks()), None)
        age = table.now() - last.at if last else timedelta()
        if age <= _NEW_EVENING:
            return ""
        ago = counted(age.days, "day") if age.days else counted(age.seconds // 3600, "hour")
        return f" The last check was {ago} ago. Press E to start session {table.session + 1}."

    def _cursor(self) -> Cursor:
        desk = self._desk
        return Cursor(desk.selected.id if desk.selected else None, desk.marked, desk.digits())

    def _side_panels(self) -> list[Panel]:
        return side_panels(self._desk.state, self._desk.pack, self._cursor().selected, for_gm=True)

    def _one_panel(self, width: int, height: int) -> list[Line]:
        desk = self._desk
        if _PAGES[self._page] == "Log":
            return self._log(width, height)
        # A result must be seen on every page, so the log's last lines stay.
        tail = max(self._result_height(width, height // 2), 4) if height >= 10 else 0
        if _PAGES[self._page] == "Party":
            panel = roster_box(desk.state, desk.pack, width, height - tail, self._cursor())
        else:
            panel = stacked(self._side_panels(), width, height - tail)
        return panel + log_box(desk.table.history, width, tail)

    def _panels(self, width: int, height: int) -> list[Line]:
        desk = self._desk
        sheet_width = min(max(width * 3 // 8, width - 100), 88) if width >= _SHEET_FROM else 0
        sheet_width = min(sheet_width, width - 80) if desk.selected else 0
        main = width - sheet_width
        side_width = main * 3 // 8
        panels = self._side_panels()
        wanted = max(roster_height(desk.state), sum(it.height(side_width) for it in panels))
        log_least = 4 if height >= 12 else 0
        if height >= 18:
            log_least = max(height // 4, 6, self._result_height(main, height // 2))
            if self._is_resumed and is_new_session(desk.table):
                log_least = max(log_least, _PREVIOUSLY_HEIGHT)
        top = min(wanted, height - log_least)
        top = top if height - top >= 3 else height
        roster = roster_box(desk.state, desk.pack, main - side_width, top, self._cursor())
        sides = stacked(panels, side_width, top)
        lines = drawing.beside((roster, main - side_width), (sides, side_width))
        lines += self._log(main, height - top)
        if not (sheet_width and desk.selected):
            return lines
        rows = [
            row.line for row in sheet_rows(desk.state, desk.pack, desk.selected, sheet_width - 4)
        ]
        footer = drawing.hints([("Enter", "edit")], sheet_width - 4)
        sheet = drawing.box(
            "Sheet", drawing.clipped(rows, height - 2), sheet_width, height, footer=footer
        )
        return drawing.beside((lines, main), (sheet, sheet_width))

    def _result_height(self, width: int, most: int) -> int:
        """What the log needs to show the last check whole, however long the roster."""
        last = self._desk.table.history.entries[-1:]
        if not (last and last[0].checks()):
            return 0
        return min(2 + len(entry_rows(last[0], "live", width - 4, "00:00", chosen=False)), most)

    def _log(self, width: int, height: int) -> list[Line]:
        """With "Previously" above it, until the first entry after resuming."""
        table = self._desk.table
        room = height - 2 - (3 if is_new_session(table) else 6) * bool(table.history.entries)
        lines = previously_lines(table, width - 4, room) if self._is_resumed and room > 2 else []
        recap = drawing.box(previously_title(table), lines, width) if lines else []
        return recap + log_box(table.history, width, height - len(recap))

"""The main screen: its keys, and the lines above and below the panels."""

from datetime import timedelta

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.base.text import counted
from tracker.table import Table
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.main.actions import ACTIONS_BY_KEY, footer_hints
from tracker.ui.main.layout import PAGES, Layout
from tracker.ui.panels.header import header_line
from tracker.ui.stage import Stage
from tracker.ui.view import View

_NEW_EVENING = timedelta(hours=6)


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

    def poll(self) -> bool:
        changed, banner = self._desk.poll(), self._banner
        self._banner = self._evening_banner()
        return changed or banner != self._banner

    def press(self, key: str) -> None:
        desk = self._desk
        ids = [character.id for character in desk.roster()]
        at = ids.index(desk.selected.id) if desk.selected else 0
        if holder := desk.holder_of(key):
            desk.select(holder.id)
        elif ids and (row := drawing.moved(at, key, len(ids))) is not None:
            desk.select(ids[row])
        elif key in ("tab", "shift+tab"):
            self._page = (self._page + (1 if key == "tab" else -1)) % len(PAGES)
        elif key == "escape":
            desk.marked.clear()
        elif key in ACTIONS_BY_KEY:
            ACTIONS_BY_KEY[key].perform(desk)
        elif key.isdigit():
            raise Refusal(f"Nobody has the digit {key}. j jumps to a name.")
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
        layout = Layout(desk, is_resumed=desk.table.history.next_id == self._resumed_at)
        if is_small(desk.stage):
            return [*head, *layout.one_panel(PAGES[self._page], width, room), *foot]
        return [*head, *layout.all_panels(width, room), *foot]

    def _footer(self, width: int) -> Line:
        page = [("Tab", PAGES[(self._page + 1) % len(PAGES)])] * is_small(self._desk.stage)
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
        last = table.history.last_checked
        age = table.now() - last.at if last else timedelta()
        if age <= _NEW_EVENING:
            return ""
        ago = counted(age.days, "day") if age.days else counted(age.seconds // 3600, "hour")
        return f" The last check was {ago} ago. Press E to start session {table.session + 1}."

"""The browser over the whole campaign: its pages, and the keys that they share."""

from tracker.base.lines import Line
from tracker.base.paths import shell_word
from tracker.base.refusal import Refusal
from tracker.ui import drawing
from tracker.ui.browser.costs_page import CostsPage
from tracker.ui.browser.export import ExportForm
from tracker.ui.browser.log_page import LogPage
from tracker.ui.browser.page import Page, progress_line
from tracker.ui.browser.session_pages import Bookmark, FiguresPage, RecapPage
from tracker.ui.browser.shelf import Shelf
from tracker.ui.desk import Desk
from tracker.ui.view import View

_PROBLEM_ROWS = 2


def open_browser(desk: Desk) -> None:
    desk.stage.open(Browser(desk))


class Browser(View):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._shelf = shelf = Shelf(desk.table, lambda job: desk.stage.work(self, job))
        self._bookmark = Bookmark(shelf)
        self._log = LogPage(desk, shelf)
        self._pages: list[Page] = [
            self._log,
            RecapPage(shelf, self._bookmark, desk),
            CostsPage(desk, shelf),
            FiguresPage(shelf, self._bookmark, desk),
        ]
        self._page: Page = self._log

    def press(self, key: str) -> None:
        self._follow()
        is_log = self._page is self._log
        if key in ("left", "right"):
            at = self._pages.index(self._page) + (1 if key == "right" else -1)
            self._turn_to(self._pages[at % len(self._pages)])
        elif key == "ctrl+e" or (key == "e" and not is_log):
            self._export()
        elif key == "/" and not is_log:
            self._turn_to(self._log)
        elif (key == "escape" and not self._clears_search()) or (key == "q" and not is_log):
            self._desk.stage.close(self)
        else:
            self._page.press(key)

    def paste(self, text: str) -> None:
        self._page.paste(text)

    def click(self, target: str) -> None:
        if target.startswith("page="):
            self._turn_to(self._pages[int(target.removeprefix("page="))])
        else:
            self._page.click(target)

    def _clears_search(self) -> bool:
        return self._page is self._log and self._log.is_narrowed

    def _turn_to(self, page: Page) -> None:
        self._mark_selected_session()
        self._page = page
        page.show()

    def _mark_selected_session(self) -> None:
        if self._page is self._log:
            cursor = self._log.entries.cursor
            self._bookmark.put(cursor[0] if cursor else self._desk.table.session)

    def _follow(self) -> None:
        if self._shelf.follow():
            story = self._bookmark.story
            self._bookmark.put(story.number if story else self._desk.table.session)
            self._page.show()

    def _export(self) -> None:
        self._mark_selected_session()
        story = self._bookmark.story
        if story is None:
            raise Refusal("There is nothing to export yet.")
        is_recap = isinstance(self._page, RecapPage)
        self._desk.stage.open(ExportForm(self._desk, story.number, recap=is_recap))

    def draw(self, width: int, height: int) -> list[Line]:
        self._follow()
        problems = self._problems(width)
        below = [self._hints(width)] if self._desk.stage.is_top(self) else []
        room = max(height - 1 - len(problems) - len(below), 1)
        return [self._tabs(width), *problems, *self._page.draw(width, room), *below]

    def _tabs(self, width: int) -> Line:
        tabs: Line = []
        for at, page in enumerate(self._pages):
            is_open = page is self._page
            tab = (f"[{page.name}]", "accent bold") if is_open else (f" {page.name} ", "dim")
            tabs += drawing.clickable([tab], f"page={at}")
        shelf, room = self._shelf, width - drawing.width_of(tabs) - 1
        aside: Line = [(self._desk.table.name, "heading")]
        if shelf.unread:
            aside = progress_line(shelf.unread, len(shelf.archive.numbers))
            aside = aside if drawing.width_of(aside) < room else aside[-1:]
        return drawing.spread(
            [(" ", ""), *tabs], [*drawing.crop(aside, room - 1), (" ", "")], width
        )

    def _problems(self, width: int) -> list[Line]:
        """In few words: the shell calls give each cause in full."""
        archive, name = self._shelf.archive, shell_word(self._desk.table.folder.name)
        problems = []
        if damaged := ", ".join(map(str, sorted(archive.damaged))):
            problems.append(f"Session {damaged} cannot be read. Try: tracker repair {name}")
        if archive.notes_problem:
            problems.append("notes.json cannot be read. Ctrl+N says why.")
        return [
            row
            for it in problems
            for row in drawing.wrap([(f" ✗ {it}", "bad")], width, 3)[:_PROBLEM_ROWS]
        ]

    def _hints(self, width: int) -> Line:
        first, *others = self._page.key_hints()
        export = "^E" if self._page is self._log else "e", "Export"
        leave = "Esc", "Clear" if self._clears_search() else "Close"
        keys = [("←→", "Page"), first, *others[:1], export, *others[1:], leave]
        return [(" ", ""), *drawing.hints(keys, width - 1)]

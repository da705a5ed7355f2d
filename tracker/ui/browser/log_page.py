"""The page that the browser opens on: the search, the entries found, and the state beside them."""

from dataclasses import replace

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.review.archive import id_at, place_of
from tracker.ui import drawing
from tracker.ui.browser.dialogs import FilterForm, NoteForm, filter_words
from tracker.ui.browser.entry_view import EntryView
from tracker.ui.browser.log_list import LogList
from tracker.ui.browser.moment import moment_lines
from tracker.ui.browser.page import Page
from tracker.ui.browser.shelf import Place, Query, Shelf
from tracker.ui.desk import Desk
from tracker.ui.forms.fields import TextField

_SIDE_BY_SIDE = 76


class LogPage(Page):
    name = "Log"

    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        self.entries = LogList(shelf)
        self._desk = desk
        self._shelf = shelf
        self._search = TextField("Search", hint="type to search all sessions")

    @property
    def is_narrowed(self) -> bool:
        return self._shelf.query != Query()

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Enter", "Open"), ("Tab", "Filter"), ("^N", "Note")]

    def press(self, key: str) -> None:
        if key == "escape":
            # The entry that was found stays selected, now among its neighbours.
            self.entries.choose(self.entries.cursor)
            self._search.set("")
            self._shelf.ask(Query())
        elif key == "enter":
            self._desk.stage.open(EntryView(self._desk, self._shelf, self._chosen(), self.entries))
        elif key in ("tab", "shift+tab"):
            self._desk.stage.open(FilterForm(self._desk, self._shelf))
        elif key == "ctrl+n":
            self._desk.stage.open(NoteForm(self._desk, self._shelf, self._chosen()))
        # The key that opens the browser is, by habit, also the one that starts a search.
        elif not self.entries.move(key) and (key != "/" or self._search.text):
            self._search.press(key)
            self._find()

    def paste(self, text: str) -> None:
        self._search.paste(text)
        self._find()

    def click(self, target: str) -> None:
        if target.startswith("entry="):
            place = place_of(target.removeprefix("entry="))
            if place == self.entries.cursor:
                self.press("enter")
            self.entries.choose(place)

    def _find(self) -> None:
        if self._search.value != self._shelf.query.text:
            self._shelf.ask(replace(self._shelf.query, text=self._search.value))

    def _chosen(self) -> Place:
        self._shelf.read_until_found()
        cursor = self.entries.cursor
        if cursor is None:
            raise Refusal(self._why_empty())
        self.entries.choose(cursor)
        return cursor

    def _why_empty(self) -> str:
        if self._shelf.unread:
            return "Still reading older sessions…"
        return "Nothing matches. Esc clears the search." if self.is_narrowed else "No entries yet."

    def draw(self, width: int, height: int) -> list[Line]:
        cursor, room = self.entries.cursor, height - 1
        if cursor is None:
            nothing = drawing.wrap([(self._why_empty(), "dim")], width - 4)
            return [self._search_line(width), *drawing.box("Log", nothing, width, room)]
        is_wide = width >= _SIDE_BY_SIDE
        # Under the list every row counts, and the list's title names the scene.
        moment = moment_lines(self._shelf, self._desk.pack, cursor, with_scene=is_wide)
        title = f"After {id_at(cursor)}"
        if is_wide:
            side = min(width * 3 // 8, 60)
            lines = drawing.clipped(drawing.wrap_all(moment[: room * 2], side - 4), room - 2)
            panes = drawing.beside(
                (self._list(cursor, width - side, room), width - side),
                (drawing.box(title, lines, side, room), side),
            )
        else:
            below = min(room * 9 // 20, 12)
            panes = self._list(cursor, width, room - below)
            panes += drawing.box(title, drawing.clipped(moment, below - 2), width, below)
        return [self._search_line(width), *panes]

    def _list(self, cursor: Place, width: int, height: int) -> list[Line]:
        rows, shelf = self.entries.draw(width - 4, height - 2), self._shelf
        place: Line = [(f"{shelf.count(cursor):,} of {shelf.count():,}", "dim")]
        return drawing.box(self.entries.heading(cursor), rows, width, height, footer=place)

    def _search_line(self, width: int) -> Line:
        words = " · ".join(filter_words(self._desk, self._shelf))
        filters = drawing.crop([(f" {words} ", "warn bold")], width * 3 // 5) if words else []
        room = max(width - 9 - drawing.width_of(filters), 1)
        field = self._search.draw(room, focused=not self._desk.stage.views[-1].docked)[0]
        return drawing.spread([(" Search ", "accent bold"), *field], filters, width)

"""The first step of an import: which file, or which other campaign."""

from os.path import commonprefix, isfile
from typing import NamedTuple

from tracker.base.lines import Line
from tracker.base.paths import typed_path
from tracker.base.refusal import Refusal
from tracker.base.text import fold, printable
from tracker.importing.sources import SUFFIXES, read_source
from tracker.storage.campaigns import RULES_FILE, campaign_folders
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.forms.fields import TextField
from tracker.ui.rosters.import_view import ImportView
from tracker.ui.rosters.paths import completions
from tracker.ui.view import View

_ROWS = 8


class _Offer(NamedTuple):
    text: str
    path: str
    aside: str = ""

    def line(self) -> Line:
        last_part = self.text[self.text.rstrip("/").rfind("/") + 1 :]
        return [(last_part, ""), (f"  {self.aside}", "dim")]


def _is_file(typed: str) -> bool:
    # Path.is_file raises for a name that is too long.
    return isfile(typed_path(typed))  # noqa: PTH113


class SourceChooser(View):
    docked = True

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._field = TextField("From", hint="a sheet, monsters in JSON or a campaign; ~/ is home")
        folders = campaign_folders(desk.table.folder.parent)
        self._campaigns = [
            _Offer(it.name, str(it), "campaign") for it in folders if it != desk.table.folder
        ]
        self._refusal = ""
        self._look()

    def _look(self) -> None:
        typed = self._typed()
        paths = [_Offer(it, it) for it in completions(typed, SUFFIXES)]
        campaigns = [it for it in self._campaigns if fold(it.text).startswith(fold(typed))]
        self._offers = [*paths, *campaigns]
        if _is_file(typed) and _Offer(typed, typed) not in paths:
            self._offers.append(_Offer(typed, typed))
        self._offers.sort(key=lambda it: (it.text != typed, it.text.endswith("/")))
        self._cursor = 0

    def _typed(self) -> str:
        """A terminal puts quotes around the path of a file that is dropped on it."""
        typed = self._field.value
        return typed[1:-1] if typed[:1] in ("'", '"') and typed[-1] == typed[0] else typed

    def press(self, key: str) -> None:
        self._refusal = ""
        if key == "escape":
            self._desk.stage.close(self)
        elif key == "enter":
            self._enter()
        elif key == "tab":
            self._complete()
        elif key in ("up", "down", "pageup", "pagedown"):
            self._cursor = drawing.moved(self._cursor, key, len(self._offers), _ROWS) or 0
        elif self._field.press(key):
            self._look()

    def paste(self, text: str) -> None:
        self._field.paste(text)
        self._look()

    def click(self, target: str) -> None:
        if target.startswith("offer="):
            self._cursor = int(target.removeprefix("offer="))
            self.press("enter")

    def _complete(self) -> None:
        """As far as all offers agree; from there, the one under the cursor."""
        if self._offers:
            shared = commonprefix([offer.text for offer in self._offers])  # noqa: RUF071 (by letter)
            is_progress = len(shared) > len(self._typed()) and not self._cursor
            self._field.set(shared if is_progress else self._offers[self._cursor].text)
            self._look()

    def _enter(self) -> None:
        path = self._offers[self._cursor].path if self._offers else self._typed()
        if self._offers and path.endswith("/") and not _is_file(path + RULES_FILE):
            self._field.set(path)
            self._look()
            return
        try:
            source = read_source(self._desk.table, path)
        except Refusal as refusal:
            self._refusal = str(refusal)
        else:
            self._desk.stage.open(ImportView(self._desk, source, came_from=self))

    def draw(self, width: int, height: int) -> list[Line]:
        inner = width - 4
        problem = [("✗ ", "bad bold"), (printable(self._refusal), "bad")]
        refusal = drawing.wrap(problem, inner, 2)[:_ROWS] if self._refusal else []
        room = max(min(_ROWS, height - 3) - len(refusal), 0)
        rows = drawing.list_rows(
            self._offers, _Offer.line, inner, room, cursor=self._cursor, target="offer"
        )
        if not self._offers and not refusal:
            rows = [[("No sheet, JSON file or campaign starts so.", "dim")]]
        keys = [("Enter", "preview"), ("Tab", "complete"), ("↑↓", "move"), ("Esc", "cancel")]
        return drawing.box(
            "Import characters from",
            [*self._field.draw(inner, focused=True), *refusal, *rows],
            width,
            min(_ROWS + 3, height),
            footer=drawing.hints(keys, inner),
            corner=f"{self._cursor + 1} of {len(self._offers)}" if len(self._offers) > room else "",
            active=True,
        )

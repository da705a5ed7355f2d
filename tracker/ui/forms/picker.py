"""A list to choose one thing from, narrowed by typing."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tracker.base.lines import Line, plain
from tracker.base.text import fold
from tracker.ui import drawing
from tracker.ui.forms.fields import TextField
from tracker.ui.stage import Stage
from tracker.ui.view import View

_ROWS = 12


@dataclass(frozen=True)
class Option:
    line: Line
    choose: Callable[[], object]
    aside: str = ""


class Picker(View):
    docked = True

    def __init__(
        self,
        stage: Stage,
        title: str,
        options: Callable[[], Sequence[Option]],
        does: str = "choose",
    ) -> None:
        """`options` is asked anew for each key, so that the list is never stale."""
        self._stage = stage
        self._title = title
        self._options = options
        self._does = does
        self._filter = TextField("Find", hint="type to narrow the list")
        self.cursor = 0

    def shown(self) -> list[Option]:
        """First those that start as typed, then those with words that do, then the rest."""
        wanted = fold(self._filter.value).split()
        texts = [(" " + fold(plain(option.line)), option) for option in self._options()]
        found = [(text, it) for text, it in texts if all(word in text for word in wanted)]
        found.sort(key=lambda it: not all(f" {word}" in it[0] for word in wanted))
        found.sort(key=lambda it: not it[0].startswith(f" {' '.join(wanted)}"))
        return [option for _, option in found]

    def press(self, key: str) -> None:
        shown = self.shown()
        if key == "escape":
            self._stage.close(self)
        elif key == "enter" and shown:
            self._stage.close(self)
            shown[min(self.cursor, len(shown) - 1)].choose()
        elif key == "tab":
            self.cursor = (self.cursor + 1) % max(len(shown), 1)
        elif (cursor := drawing.moved(self.cursor, key, len(shown))) is not None:
            self.cursor = cursor
        elif self._filter.press(key):
            self.cursor = 0

    def paste(self, text: str) -> None:
        self._filter.paste(text)
        self.cursor = 0

    def click(self, target: str) -> None:
        if target.startswith("option="):
            self.cursor = int(target.removeprefix("option="))
            self.press("enter")

    def draw(self, width: int, height: int) -> list[Line]:
        shown, inner = self.shown(), width - 4
        cursor = min(self.cursor, len(shown) - 1)
        room = max(min(_ROWS, len(self._options()), height - 3), 1)

        def line_of(option: Option) -> Line:
            return drawing.spread(option.line, [(f" {option.aside}", "accent")], min(inner - 2, 76))

        rows = drawing.list_rows(shown, line_of, inner, room, cursor=cursor, target="option")
        lines = [
            *self._filter.draw(inner, focused=True),
            *(rows or [[("Nothing matches.", "dim")]]),
        ]
        footer = drawing.hints([("Enter", self._does), ("↑↓", "move"), ("Esc", "cancel")], inner)
        count = f"{cursor + 1} of {len(shown)}" if len(shown) > room else ""
        return drawing.box(
            self._title, lines, width, room + 3, footer=footer, corner=count, active=True
        )

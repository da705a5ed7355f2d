"""A page of text to scroll through."""

from collections.abc import Callable, Sequence

from tracker.base.lines import Line
from tracker.ui import drawing
from tracker.ui.stage import Stage
from tracker.ui.view import View

# The tone of a line that Tab jumps to.
SECTION = "heading underline"


class Reader(View):
    def __init__(self, stage: Stage, title: str, text: Callable[[int], Sequence[Line]]) -> None:
        """`text` gives the lines for a width; any that are longer are wrapped."""
        self._stage = stage
        self._title = title
        self._text = text
        self._top = 0

    def _lines(self) -> list[Line]:
        width = self._stage.size[0] - 4
        return drawing.wrap_all(self._text(width), width, 4)

    def press(self, key: str) -> None:
        lines, page = self._lines(), max(self._stage.size[1] - 3, 1)
        last_top = max(len(lines) - page - 1, 0)
        top = drawing.moved(self._top, "pagedown" if key == " " else key, last_top + 1, page)
        if key == "tab":
            onward = (at for at in _sections(lines) if self._top < min(at, last_top))
            self._top = min(next(onward, 0), last_top)
        elif top is not None:
            self._top = top
        elif key in ("escape", "enter", "q", "?"):
            self._stage.close(self)

    def draw(self, width: int, height: int) -> list[Line]:
        lines, room = self._lines(), height - 2
        top = max(min(self._top, len(lines) - room), 0)
        keys = [("↑↓ Space", "scroll")] * (len(lines) > room)
        keys += [("Tab", "next section")] * bool(keys and _sections(lines))
        footer = drawing.hints([*keys, ("Esc", "back")], width - 4)
        more = f"↓{len(lines) - top - room} more" if len(lines) > top + room else ""
        shown = lines[top : top + room]
        return drawing.box(
            self._title, shown, width, height, footer=footer, corner=more, active=True
        )


def _sections(lines: Sequence[Line]) -> list[int]:
    return [at for at, line in enumerate(lines) if line and line[0][1] == SECTION]

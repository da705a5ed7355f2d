"""One of the browser's pages, and the scrolling that most of them share."""

from tracker.base.lines import Line
from tracker.ui import drawing
from tracker.ui.view import View


class Page(View):
    name = ""

    def show(self) -> None:
        """Called whenever the page comes into view, or the campaign has changed under it."""

    def key_hints(self) -> list[tuple[str, str]]:
        raise NotImplementedError


class Scroll:
    """Lines in a box, of which the arrow and page keys choose the first."""

    def __init__(self) -> None:
        self.top = 0
        self._last_top = 0
        self._page = 1

    def move(self, key: str) -> None:
        top = drawing.moved(self.top, key, self._last_top + 1, self._page)
        self.top = self.top if top is None else top

    def draw(self, title: str, lines: list[Line], width: int, height: int) -> list[Line]:
        room = max(height - 2, 1)
        self._last_top, self._page = max(len(lines) - room, 0), max(room - 1, 1)
        self.top = min(self.top, self._last_top)
        below = self._last_top - self.top
        footer: Line = [(f"↓ {below} more", "dim")] if below else []
        return drawing.box(title, lines[self.top : self.top + room], width, height, footer=footer)


def progress_line(left: int, total: int) -> Line:
    done = total - left
    return [*drawing.bar(done, total, 10, "accent"), (f" {done} of {total} sessions", "dim")]

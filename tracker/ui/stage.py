"""The stack of open views, and what goes with all of them: messages, polling, background work."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.base.text import printable
from tracker.ui import drawing
from tracker.ui.themes import Theme
from tracker.ui.view import View

_MESSAGE_ROWS = 4


class Stage:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self.views: list[View] = []
        self.size = (80, 24)
        # Called a few times a second. Whether there is anything new to draw.
        self.poll: Callable[[], bool] = lambda: False
        self._message: Line = []
        self._jobs: list[tuple[View, Iterator[object]]] = []
        self._frame: list[Line] = []

    @property
    def is_over(self) -> bool:
        return not self.views

    @property
    def has_work(self) -> bool:
        return bool(self._jobs)

    def open(self, view: View) -> None:
        self.views.append(view)

    def close(self, view: View) -> None:
        if view in self.views:
            self.views.remove(view)

    def quit(self) -> None:
        self.views.clear()

    def is_top(self, view: View) -> bool:
        return bool(self.views) and self.views[-1] is view

    def tell(self, text: str, tone: str = "accent") -> None:
        """A message that stays until the next key."""
        self._message = [(printable(text), tone)]

    def work(self, owner: View, job: Iterator[object]) -> None:
        """Run a generator a step at a time between keys, until it ends or its owner closes."""
        self._jobs.append((owner, job))

    def step(self) -> bool:
        """One step of background work. False when there is none."""
        self._jobs = [(owner, job) for owner, job in self._jobs if owner in self.views]
        if not self._jobs:
            return False
        owner, job = self._jobs.pop(0)
        with self._telling_refusals(), suppress(StopIteration):
            next(job)
            self._jobs.append((owner, job))
        return True

    def press(self, key: str) -> None:
        self._message = []
        if key == "ctrl+q" or (key == "ctrl+c" and len(self.views) == 1):
            self.quit()
        elif self.views:
            with self._telling_refusals():
                self.views[-1].press("escape" if key == "ctrl+c" else key)

    def paste(self, text: str) -> None:
        if self.views:
            with self._telling_refusals():
                self.views[-1].paste(printable(text.strip("\r\n")))

    def click(self, x: int, y: int) -> None:
        target = drawing.target_at(self._frame[y], x) if y < len(self._frame) else None
        if target and target.startswith("key="):
            self.press(target.removeprefix("key="))
        elif target and self.views:
            with self._telling_refusals():
                self.views[-1].click(target)

    def frame(self, width: int, height: int) -> list[Line]:
        """Exactly `height` lines of exactly `width` cells."""
        self.size = width, height
        message = drawing.wrap(self._message, width - 2)[:_MESSAGE_ROWS] if self._message else []
        lines = [[(" ", ""), *line] for line in message]
        if self.views and self.views[-1].docked:
            lines += self.views[-1].draw(width, max(height - len(lines), 1))
        base = next((view for view in reversed(self.views) if not view.docked), None)
        room = max(height - len(lines), 0)
        above = base.draw(width, room)[:room] if base and room else []
        lines = [*above, *[[]] * (room - len(above)), *lines][-height:] if height else []
        self._frame = [drawing.fit(line, width) for line in lines]
        return self._frame

    @contextmanager
    def _telling_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.tell(str(refusal), "bad")

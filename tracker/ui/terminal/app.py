"""The Textual app: it hands keys to the stage, and repaints the cells that changed."""

import asyncio
import sys
import threading
from collections.abc import Callable
from importlib import import_module
from time import monotonic

from textual import events
from textual.app import App, ComposeResult
from textual.driver import Driver
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tracker.base.lines import Line
from tracker.ui.drawing import width_of
from tracker.ui.stage import Stage
from tracker.ui.terminal.paint import Colours, Painter, colours_of, wants_ascii

_POLL_SECONDS = 0.2
_PROGRESS_SECONDS = 0.1
_AHEAD_SECONDS = 0.4


class Canvas(Widget):
    DEFAULT_CSS = "Canvas { width: 100%; height: 100%; }"

    def __init__(self, stage: Stage, colours: Colours) -> None:
        super().__init__()
        self._stage = stage
        self._colours = colours
        self._painter = self._new_painter()
        self._lines: list[Line] = []
        self._strips: list[Strip] = []

    def _new_painter(self) -> Painter:
        return Painter(self._stage.theme, ascii_only=wants_ascii(), colours=self._colours)

    def redraw(self, *, whole: bool = False) -> None:
        if not self.size:
            return  # Keys came before the first layout, which will draw.
        lines = self._stage.frame(*self.size)
        if self._painter.theme != self._stage.theme:
            self._painter, whole = self._new_painter(), True
        if whole or len(lines) != len(self._lines):
            self._strips = [self._painter.strip(line) for line in lines]
            self.refresh()
        else:
            for y, (old, new) in enumerate(zip(self._lines, lines, strict=True)):
                if old != new:
                    self._strips[y] = self._painter.strip(new)
                    self.refresh(_changed_cells(old, new, y))
        self._lines = lines

    def render_lines(self, crop: Region) -> list[Strip]:
        if (width_of(self._lines[0]) if self._lines else 0, len(self._lines)) != self.size:
            self._lines = self._stage.frame(*self.size)
            self._strips = [self._painter.strip(line) for line in self._lines]
        return [strip.crop(crop.x, crop.right) for strip in self._strips[crop.y : crop.bottom]]


def _changed_cells(old: Line, new: Line, y: int) -> Region:
    """From the line's start, where Textual starts anyway, to the last piece that differs."""
    end = len(new)
    for old_piece, new_piece in zip(reversed(old), reversed(new), strict=False):
        if old_piece != new_piece:
            break
        end -= 1
    return Region(0, y, max(width_of(new[:end]), 1), 1)


class TrackerApp(App[None], inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; }"

    def __init__(self, stage: Stage, preload: tuple[str, ...] = ()) -> None:
        super().__init__(ansi_color=True)
        self.failure: Exception | None = None
        self._stage = stage
        self._preload = preload
        self._canvas = Canvas(stage, colours_of(self.console))
        self._is_redraw_due = False
        self._worker: asyncio.Task[None] | None = None

    def get_driver_class(self) -> type[Driver]:
        if sys.platform != "win32":
            from tracker.ui.terminal.driver import SturdyDriver

            return SturdyDriver
        return super().get_driver_class()

    def compose(self) -> ComposeResult:
        yield self._canvas

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)
        # Not at once: it would compete with the first paint, and with a key typed ahead.
        self.set_timer(_AHEAD_SECONDS, threading.Thread(target=self._import_ahead).start)

    def _import_ahead(self) -> None:
        """What the first save would otherwise wait for."""
        for module in self._preload:
            import_module(module)

    async def on_event(self, event: events.Event) -> None:
        stage = self._stage
        match event:
            case events.Key(key="ctrl+l"):
                self._guarded(lambda: self._canvas.redraw(whole=True))
            case events.Resize() if event.size == self._canvas.size:
                # Shrunk and grown again at once: Textual sees no change, but cells were lost.
                self._canvas.refresh()
                await super().on_event(event)
            case events.Key():
                self._act(lambda: stage.press(_key_name(event)))
            case events.Paste():
                self._act(lambda: stage.paste(event.text))
            case events.MouseDown():
                self._act(lambda: stage.click(event.screen_x, event.screen_y))
            case events.MouseScrollUp() | events.MouseScrollDown():
                key = "up" if isinstance(event, events.MouseScrollUp) else "down"
                self._act(lambda: stage.press(key))
            case events.MouseEvent() | events.AppFocus() | events.AppBlur():
                pass
            case _:
                await super().on_event(event)

    def _poll(self) -> None:
        if self._guarded(self._stage.poll):
            self._redraw_soon()

    def _act(self, action: Callable[[], None]) -> None:
        self._guarded(action)
        if self._stage.is_over:
            self.exit()
            return
        self._redraw_soon()
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())

    async def _work(self) -> None:
        drawn = monotonic()
        # A real pause, not 0: keys must get their turn before each step.
        while await asyncio.sleep(0.001, True) and self._guarded(self._stage.step):
            if monotonic() - drawn > _PROGRESS_SECONDS or not self._stage.has_work:
                drawn = monotonic()
                self._redraw_soon()

    def _redraw_soon(self) -> None:
        """After the keys that are already waiting, so that a burst is drawn once."""
        if not self._is_redraw_due:
            self._is_redraw_due = True
            self.call_later(self._redraw)

    def _redraw(self) -> None:
        self._is_redraw_due = False
        self._guarded(self._canvas.redraw)

    def _guarded(self, action: Callable[[], object]) -> object:
        try:
            return action()
        except Exception as error:
            self._handle_exception(error)
            return None

    def _handle_exception(self, error: Exception) -> None:
        """A bug is raised once the terminal is restored: Textual's own report prints locals."""
        self.failure = self.failure or error
        self._stage.quit()
        self.exit()


def _key_name(event: events.Key) -> str:
    is_text = event.character and event.character.isprintable() and "ctrl+" not in event.key
    return event.character if is_text and event.character else event.key

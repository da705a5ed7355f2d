"""Tones to colours, and glyphs to what this terminal can show."""

import locale
import os

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tracker.base.lines import Line
from tracker.base.text import printable
from tracker.ui.themes import Theme

# One cell for one cell, so that no layout moves.
_ASCII = str.maketrans(
    "╭╮╰╯─│├┤┬┴┼█▓▒░▁▂▃▄▅▆▇▸◂»●○◆✓✗→←↑↓…·±−–—×≤≥",
    "++++-|+++++#%=.__--==#><>#o*x!><^v~|+---x<>",
)
_BACKGROUNDS = ("selected", "strip")
_ATTRIBUTES = {
    "bold": Style(bold=True),
    "heading": Style(bold=True),
    "name": Style(bold=True),
    "strike": Style(strike=True),
    "underline": Style(underline=True),
    "cursor": Style(reverse=True),
}


def wants_ascii() -> bool:
    """In the C locale, and on consoles whose fonts lack our glyphs."""
    setting = os.environ.get
    # Python replaces LANG=C by setting LC_CTYPE to C.UTF-8 before any of our code runs.
    is_c = setting("LANG") in ("C", "POSIX") and setting("LC_CTYPE") == "C.UTF-8"
    return (
        bool(setting("TRACKER_ASCII"))
        or setting("TERM") in ("linux", "vt100", "vt220")
        or locale.getencoding().lower() != "utf-8"
        or (is_c and not setting("LC_ALL"))
    )


class Painter:
    def __init__(self, theme: Theme, *, ascii_only: bool, colour: bool) -> None:
        self.theme = theme
        self._ascii_only = ascii_only
        self._colour = colour
        self._styles: dict[str, Style] = {}

    def strip(self, line: Line) -> Strip:
        return Strip([Segment(self._text(text), self._style(tone)) for text, tone in line if text])

    def _text(self, text: str) -> str:
        # Input is cleaned when it is typed, but a save may have been edited since.
        if not text.isprintable():
            text = "".join(printable(character) for character in text)
        return text.translate(_ASCII) if self._ascii_only else text

    def _style(self, tone: str) -> Style:
        words = " ".join(word for word in tone.split() if not word.startswith("@"))
        if words not in self._styles:
            self._styles[words] = self._new_style(words.split())
        return self._styles[words]

    def _new_style(self, words: list[str]) -> Style:
        attributes = Style.chain(Style(), *(_ATTRIBUTES[it] for it in words if it in _ATTRIBUTES))
        if not self._colour:
            return attributes + Style(reverse=True) if "selected" in words else attributes
        text, background = self.theme.text, self.theme.background
        for word in words:
            if word in _BACKGROUNDS:
                background = getattr(self.theme, word)
            else:
                text = getattr(self.theme, word, text)
        return attributes + Style(color=text, bgcolor=background)

"""Tones to colours, and glyphs to what this terminal can show."""

import locale
import os
import sys
from typing import Literal

from rich.console import Console
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from tracker.base.lines import Line
from tracker.base.text import printable
from tracker.ui.themes import Theme

Colours = Literal["none", "basic", "theme"]

# One cell for one cell, so that no layout moves.
_ASCII = str.maketrans(
    "╭╮╰╯─│├┤┬┴┼█▓▒░▁▂▃▄▅▆▇▸◂»●○◆✓✗→←↑↓…·±−–—×≤≥",
    "++++-|+++++#%=.__--==#><>#o*x!><^v~|+---x<>",
)
_BACKGROUNDS = ("selected", "strip")
# The nearest of 16 colours to most of a theme's is grey, so tones take the terminal's own.
_BASIC = {
    "accent": "cyan",
    "heading": "yellow",
    "good": "green",
    "warn": "yellow",
    "bad": "red",
    "secret": "magenta",
}
_ATTRIBUTES = {
    "bold": Style(bold=True),
    "heading": Style(bold=True),
    "name": Style(bold=True),
    "strike": Style(strike=True),
    "underline": Style(underline=True),
    "cursor": Style(reverse=True),
}


def colours_of(console: Console) -> Colours:
    if os.environ.get("NO_COLOR") or console.color_system is None:
        return "none"
    return "theme" if console.color_system in ("256", "truecolor") else "basic"


def wants_ascii() -> bool:
    """In the C locale, and on consoles whose fonts lack our glyphs."""
    setting = os.environ.get
    if chosen := setting("TRACKER_ASCII"):
        return chosen != "0"
    if sys.platform == "win32":
        return False  # Its console takes Unicode, whatever the locale's code page.
    # Python replaces LANG=C by setting LC_CTYPE to C.UTF-8 before any of our code runs.
    is_c = setting("LANG") in ("C", "POSIX") and setting("LC_CTYPE") == "C.UTF-8"
    return (
        setting("TERM") in ("linux", "vt100", "vt220")
        or locale.getencoding().lower() != "utf-8"
        or (is_c and not setting("LC_ALL"))
    )


class Painter:
    def __init__(self, theme: Theme, *, ascii_only: bool, colours: Colours) -> None:
        self.theme = theme
        self._ascii_only = ascii_only
        self._colours = colours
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
        if self._colours != "theme":
            if "selected" in words:
                return attributes + Style(reverse=True)
            basic = [_BASIC[it] for it in words if it in _BASIC and self._colours == "basic"]
            return attributes + Style(color=basic[-1] if basic else None)
        text, background = self.theme.text, self.theme.background
        for word in words:
            if word in _BACKGROUNDS:
                background = getattr(self.theme, word)
            else:
                text = getattr(self.theme, word, text)
        return attributes + Style(color=text, bgcolor=background)

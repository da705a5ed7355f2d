"""Bytes to keys, pastes and clicks, however the link has joined or split them."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.message import Message

_ESC = "\x1b"
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
# The Linux console's F-keys, an old-style mouse report, then the two standard forms.
_SEQUENCE = re.compile(r"\x1b(?:\[\[.|\[M...|\[(?![\[M])[ -?]*[@-~]|O[A-FHMP-S])", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(?:O|\[\[|\[M.{0,2}|\[[ -?]*)?\Z", re.DOTALL)
# Past this, Textual's parser gives up and hands the characters over as keys.
_LONGEST_SEQUENCE = 32


class KeyReader:
    """Only whole sequences reach Textual's parser, which takes a late or unknown one for keys."""

    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._parser = XTermParser()
        self._held = ""
        self._gave_up_on_esc = False

    @property
    def holds_esc(self) -> bool:
        """It is the Esc key, unless more follows at once."""
        return self._held == _ESC

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self._held + self._decode(data)
        if self._gave_up_on_esc and _SEQUENCE.match(_ESC + text):
            text = _ESC + text
        self._gave_up_on_esc = False
        at = 0
        while at < len(text) and not _UNFINISHED.match(text, at):
            if text.startswith(_PASTE_START, at):
                end = text.find(_PASTE_END, at)
                if end < 0:
                    break
                yield events.Paste(text[at + len(_PASTE_START) : end])
                at = end + len(_PASTE_END)
            else:
                token = sequence[0] if (sequence := _SEQUENCE.match(text, at)) else text[at]
                yield from self._parsed(token)
                at += len(token)
        self._held = text[at:]

    def time_out(self) -> Iterator[Message]:
        if self.holds_esc:
            self._held, self._gave_up_on_esc = "", True
            yield from self._parsed(_ESC)

    def _parsed(self, token: str) -> list[Message]:
        if token == _ESC:
            # No alt key is bound, so an ESC that starts no sequence is the Esc key.
            return [events.Key("escape", _ESC)]
        if len(token) > _LONGEST_SEQUENCE:
            return []
        # An Enter typed before the app had the terminal has been turned into a line feed.
        messages = list(self._parser.feed("\r" if token == "\n" else token))
        if not messages:
            # It may still be waiting for the rest of a sequence that it does not know.
            self._parser = XTermParser()
        return messages

"""Textual's input thread, mended for SSH: Esc in a burst, bytes that are not UTF-8, hang-ups."""

import os
import re
import selectors
from codecs import getincrementaldecoder
from collections.abc import Iterator

from textual import events
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver
from textual.message import Message

# No alt key is bound, so an ESC that starts no control sequence is the Esc key.
_ESC_KEY = re.compile(r"\x1b(?!\[|O[A-FHMP-S])")
_UNFINISHED = re.compile(r"\x1bO?\Z")
_ESC_SECONDS = 0.05
_IDLE_SECONDS = 0.1
_HUNG_UP = 129


class KeyReader:
    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")(errors="replace").decode
        self._parser = XTermParser()
        # An ESC at the end of a read: a key, or the start of a sequence that the link split.
        self.held = ""

    def feed(self, data: bytes) -> Iterator[Message]:
        text = self.held + self._decode(data)
        unfinished = _UNFINISHED.search(text)
        self.held = unfinished[0] if unfinished else ""
        return self._parse(text.removesuffix(self.held))

    def time_out(self) -> Iterator[Message]:
        held, self.held = self.held, ""
        yield from self._parse(held)
        yield from self._parser.tick()

    def _parse(self, text: str) -> Iterator[Message]:
        for number, part in enumerate(_ESC_KEY.split(text)):
            if number:
                yield events.Key("escape", "\x1b")
            if part:
                yield from self._parser.feed(part)


class SturdyDriver(LinuxDriver):
    def run_input_thread(self) -> None:
        reader = KeyReader()
        with selectors.SelectSelector() as selector:
            selector.register(self.fileno, selectors.EVENT_READ)
            while not self.exit_event.is_set():
                is_ready = selector.select(_ESC_SECONDS if reader.held else _IDLE_SECONDS)
                for message in reader.feed(self._read()) if is_ready else reader.time_out():
                    self.process_message(message)

    def _read(self) -> bytes:
        try:
            data = os.read(self.fileno, 4096)
        except OSError:
            data = b""
        if not data:
            # The terminal is gone, and everything is on disk already. Textual's own way out
            # would wait for ever to write to it.
            os._exit(_HUNG_UP)
        return data

"""Wherever the link splits the bytes, the same keys come out."""

import pytest
from textual import events

from tracker.ui.terminal.internals import parse_sequence
from tracker.ui.terminal.keys import KeyReader

BYTES = "d\x1b1李\x1b[A\x1bOB\x1b[[A\x1b[<0;5;3M\x1b[200~q\r\x1bu\x1b[201~\x1b\x1b[Z\r".encode()
KEYS = ["d", "escape", "1", "李", "up", "down", "f1", (4, 2), "q\r\x1bu", "escape", "shift+tab"]


def read(*chunks):
    """None stands for a pause."""
    reader, seen, is_pasting = KeyReader(parse_sequence), [], False
    for chunk in chunks:
        for event in reader.time_out() if chunk is None else reader.feed(chunk):
            match event:
                case events.Paste() if is_pasting:
                    seen[-1] += event.text
                case events.Key(key=what) | events.Paste(text=what):
                    seen.append(what)
                case events.MouseDown():
                    seen.append((event.x, event.y))
            is_pasting = isinstance(event, events.Paste)
    return seen


def test_a_split_anywhere_changes_nothing():
    for at in range(len(BYTES)):
        assert read(BYTES[:at], BYTES[at:]) == [*KEYS, "enter"]
    assert read(*(bytes([byte]) for byte in BYTES)) == [*KEYS, "enter"]


def test_a_stall_anywhere_adds_at_most_an_esc():
    for at in range(len(BYTES)):
        seen = read(BYTES[:at], None, BYTES[at:])
        assert len(seen) - len(KEYS) in (1, 2)
        assert [it for it in seen if it != "escape"] == [
            it for it in [*KEYS, "enter"] if it != "escape"
        ]


@pytest.mark.parametrize(
    "report", [b"\x1b[?62;22c", b"\x1b[99;99X", b"\x1b[M dq", b"\x1b[?" + b"1;" * 30 + b"c"]
)
def test_what_a_terminal_reports_is_never_keys(report):
    assert read(report, None, b"d") == ["d"]


def test_a_paste_whose_end_never_comes_gives_the_keyboard_back():
    assert read(b"\x1b[200~half", None, b"q", None, b"d") == ["half", "q", "d"]


def test_the_keypad_in_application_mode_types_its_digits():
    assert read(b"\x1bOq\x1bOw\x1bOM") == ["1", "7", "enter"]

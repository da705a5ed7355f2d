"""What a key means, and where the terminal's cursor goes, depend on the text field in focus."""

from typing import Any

from textual import events
from textual.binding import Binding
from textual.geometry import Offset
from textual.screen import Screen
from textual.widget import Widget

# What terminals send for Alt, or Option on a Mac, and what Textual's fields call the same.
_WORD_KEYS = {
    "alt+backspace": "ctrl+w",
    "alt+b": "ctrl+left",
    "alt+f": "ctrl+right",
    "alt+left": "ctrl+left",
    "alt+right": "ctrl+right",
}
_ALSO_ESC_AND_A_KEY = ("alt+backspace", "alt+b", "alt+f")


def key_event(key: str) -> events.Key:
    """From a character, or a name such as "enter"."""
    key = " " if key == "space" else key
    if len(key) > 1:
        return events.Key(key, None)
    name = "comma" if key == "," else "space" if key == " " else key
    return events.Key(next(iter(Binding.make_bindings([(name, "")]))).key, key)


def name_of(event: events.Key) -> str:
    """A printable character, or a name such as "enter"."""
    is_text = event.is_printable and "ctrl+" not in event.key
    return event.character if is_text and event.character else event.key


# Input and TextArea are told by what they have: importing them here would slow the start.
def _is_text_field(widget: Widget | None) -> bool:
    return hasattr(widget, "cursor_screen_offset")


def _has_lines(widget: Widget | None) -> bool:
    return hasattr(widget, "wrapped_document")


def meant_keys(event: events.Key, focused: Widget | None) -> list[events.Key]:
    key = event.key
    if key in _WORD_KEYS and _is_text_field(focused):
        return [key_event(_WORD_KEYS[key])]
    if key in _ALSO_ESC_AND_A_KEY:
        return [key_event("escape"), key_event(key.removeprefix("alt+"))]
    if key == "ctrl+j" and not _has_lines(focused):
        return [key_event("enter")]
    return [key_event("escape") if key == "ctrl+c" else event]


def needs_layout(event: events.Event, focused: Widget | None) -> bool:
    """In wrapped text, these keys depend on where the lines break."""
    key = event.key if isinstance(event, events.Key) else ""
    return _has_lines(focused) and key.endswith(("up", "down", "home", "end", "+a", "+e"))


def cursor_place(focused: Any) -> Offset:
    if not _is_text_field(focused):
        return Offset(0, 0)
    # At the end of its text, an Input gives the cell after the cursor.
    is_past = not _has_lines(focused) and focused.cursor_at_end
    place: Offset = focused.cursor_screen_offset
    return place - (1, 0) if is_past else place


def selected_text(screen: Screen[Any]) -> str:
    """By the mouse in a panel, or in a note. A one-line field selects its text by itself."""
    focused: Any = screen.focused
    return screen.get_selected_text() or (focused.selected_text if _has_lines(focused) else "")

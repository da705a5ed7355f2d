"""A screen or a dialog: a plain object that takes keys and returns lines.

Nothing here waits or has focus, so keys that arrive in a burst act just as if typed slowly.
"""

from tracker.base.lines import Line


class View:
    # A docked view takes the rows that it needs at the bottom; the view beneath keeps the rest.
    docked = False

    def draw(self, width: int, height: int) -> list[Line]:
        """At most `height` lines. The stage pads and crops them to `width`."""
        raise NotImplementedError

    def press(self, key: str) -> None:
        """`key` is a printable character, or a name such as "enter", "up" or "shift+tab".

        A Refusal raised here is shown as a message, and the view stays open.
        """
        raise NotImplementedError

    def paste(self, text: str) -> None:
        """Pasted text is only ever text: where nothing takes text, it is dropped."""

    def click(self, target: str) -> None:
        """A click on a piece made with `drawing.clickable`."""

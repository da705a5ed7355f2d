"""Containers that never scroll."""

from textual.containers import Horizontal, Vertical
from textual.geometry import Size
from textual.reactive import Reactive


def quiet_virtual_size() -> Reactive[Size]:
    """For a widget without scroll bars. The stock one has the screen laid out a second time."""
    return Reactive(Size(0, 0), repaint=False)


class Column(Vertical):
    virtual_size = quiet_virtual_size()


class Row(Horizontal):
    virtual_size = quiet_virtual_size()

"""The app's views without a terminal: press keys, read the screen."""

import re

from tracker.base.lines import plain
from tracker.ui.drawing import width_of
from tracker.ui.main.screen import open_campaign
from tracker.ui.stage import Stage
from tracker.ui.themes import remembered_theme


def keys_in(typed):
    """`c lo<enter>` is c, space, l, o, Enter."""
    return [name or letter for name, letter in re.findall(r"<([a-z+\d]{2,})>|(.)", typed)]


class Screen:
    def __init__(self, game=None, width=80, height=24):
        self.size = width, height
        self.stage = Stage(remembered_theme()[0])
        self.desk = game and open_campaign(self.stage, game.table)
        self.draw()

    def draw(self):
        frame = self.stage.frame(*self.size)
        assert [width_of(line) for line in frame] == [self.size[0]] * self.size[1]
        return frame

    def type(self, typed, *, finish_work=True):
        for key in keys_in(typed):
            self.stage.press(key)
            self.draw()
        while finish_work and self.stage.step():
            pass
        return self

    def poll(self):
        self.stage.poll()
        return self

    def resize(self, width, height):
        self.size = width, height
        return self

    @property
    def lines(self):
        return [plain(line) for line in self.draw()]

    @property
    def text(self):
        return "\n".join(self.lines)

    def line(self, part):
        """The first line that holds this."""
        found = [line for line in self.lines if part in line]
        assert found, f"{part!r} is not on the screen:\n{self.text}"
        return found[0]

    def click(self, part):
        y = self.lines.index(self.line(part))
        self.stage.click(self.lines[y].index(part), y)
        return self

    @property
    def last(self):
        """The newest entry of the session."""
        return self.desk.table.history.entries[-1]

    @property
    def has_dialog(self):
        return len(self.stage.views) > 1

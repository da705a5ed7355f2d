"""Forms that come down to commands, so that every dialog does what some command does."""

import re
from collections.abc import Callable

from tracker.base.lines import Line
from tracker.campaign.draft import Draft
from tracker.language.words import quote
from tracker.table import Reply
from tracker.topics.entries import narrate
from tracker.ui.desk import Desk
from tracker.ui.forms.fields import TextField
from tracker.ui.forms.form import Form, OneLineForm, Rows

_PLAIN = re.compile(r"[\w+,?.-]+")


def command(*words: str | None) -> str:
    return " ".join(word for word in words if word)


def option(name: str, value: str) -> str:
    """Nothing for an empty value. Quoted only where it must be: the GM sees these in history."""
    return value and f"{name}={value if _PLAIN.fullmatch(value) else quote(value)}"


def signed(typed: str, sign: str = "+") -> str:
    """A modifier typed without its sign, with this one."""
    return sign + typed if typed[:1].isdigit() else typed


def previewed(draft: Draft) -> list[Line]:
    if draft.threw_dice:
        return [[("The tracker rolls.", "dim")]]
    return narrate(draft.events)


class DeskForm(Form):
    """Subclasses give `rows` and `commands`, which become one entry."""

    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk.stage, title)
        self.desk = desk
        # Put before each command, as when the form prepares a scene.
        self.prefix = ""

    def commands(self) -> list[str]:
        raise NotImplementedError

    def logged(self, reply: Reply) -> None:
        """What follows, once the form has closed."""

    def _whole_commands(self) -> list[str]:
        return [self.prefix + line for line in self.commands()]

    def preview(self, width: int) -> list[Line]:
        return previewed(self.desk.table.preview(*self._whole_commands()))

    def submit(self) -> None:
        self.desk.poll()
        reply = self.desk.run(*self._whole_commands())
        self.close()
        self.logged(reply)


class CommandForm(DeskForm):
    def __init__(
        self,
        desk: Desk,
        title: str,
        rows: Rows,
        commands: Callable[[], list[str]],
    ) -> None:
        super().__init__(desk, title)
        self._rows = rows
        self._commands = commands

    def rows(self) -> Rows:
        return self._rows

    def commands(self) -> list[str]:
        return self._commands()


class Prompt(OneLineForm, CommandForm):
    pass


def ask(desk: Desk, title: str, field: TextField, build: Callable[[str], str]) -> None:
    """Open a one-line prompt whose text makes one command."""
    desk.stage.open(Prompt(desk, title, [[field]], lambda: [build(field.value)]))

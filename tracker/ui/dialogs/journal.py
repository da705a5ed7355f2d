"""Notes, plain rolls, undo and the end of a session."""

from tracker.base.lines import Line
from tracker.language.words import quote
from tracker.ui.desk import Desk
from tracker.ui.forms.command_form import Prompt, ask, command
from tracker.ui.forms.fields import TextField


class _Quiet(Prompt):
    """A note's preview would only say it twice."""

    def preview(self, width: int) -> list[Line]:
        return []


def _take_down(desk: Desk, title: str, verb: str) -> None:
    field = TextField("Text", required=True)
    desk.stage.open(_Quiet(desk, title, [[field]], lambda: [f"{verb} {field.value}"]))


def note(desk: Desk) -> None:
    _take_down(desk, "Note", "note")


def secret(desk: Desk) -> None:
    _take_down(desk, "Secret note", "secret")


def roll(desk: Desk) -> None:
    field = TextField("Dice", desk.pack.plain_dice.label, required=True)
    ask(desk, "Roll", field, lambda dice: f"roll {quote(dice)}")


def undo(desk: Desk) -> None:
    desk.run("undo")


def redo(desk: Desk) -> None:
    desk.run("redo")


def end_session(desk: Desk) -> None:
    field = TextField("Title", hint="a title for it, if you like")
    title = f"End session {desk.table.session}"
    ask(desk, title, field, lambda typed: command("end-session", typed and quote(typed)))

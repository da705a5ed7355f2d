"""A dialog of fields, docked at the bottom, that previews what Enter would do."""

from collections.abc import Sequence

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.ui import drawing
from tracker.ui.forms.fields import GAP, Field, Switches, TextField
from tracker.ui.stage import Stage
from tracker.ui.view import View

Rows = Sequence[Sequence[Field]]

_COLUMN_WIDTH = 24
_PREVIEW_ROWS = 10


def in_rows(fields: Sequence[Field], across: int) -> list[list[Field]]:
    """So many to a row, the last filled up with gaps."""
    padded = [*fields, *[GAP] * (-len(fields) % across)]
    return [padded[at : at + across] for at in range(0, len(padded), across)]


class Form(View):
    """Subclasses give `rows`, `preview` and `submit`. The form shows their Refusals."""

    docked = True
    enter_does = "log it"

    def __init__(self, stage: Stage, title: str) -> None:
        self.stage = stage
        self.title = title
        self._focus: Field | None = None
        self._refusal = ""

    def rows(self) -> Rows:
        """The fields; those of one row stand side by side. Asked anew for each key and frame."""
        raise NotImplementedError

    def preview(self, width: int) -> list[Line]:
        return []

    def submit(self) -> None:
        """Do it, and `close`."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the fields up to date. Called before each key and each frame."""

    @property
    def was_refused(self) -> bool:
        return bool(self._refusal)

    def close(self) -> None:
        self.stage.close(self)

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Enter", self.enter_does), ("Tab", "next field"), ("Esc", "cancel")]

    def fields(self) -> list[Field]:
        """In the order that Tab visits them."""
        return [field for row in self.rows() for field in row if field is not GAP]

    @property
    def focus(self) -> Field:
        fields = self.fields()
        return self._focus if self._focus in fields and self._focus else fields[0]

    @focus.setter
    def focus(self, field: Field) -> None:
        self._focus = field

    def press(self, key: str) -> None:
        self._refusal = ""
        self.refresh()
        if key == "escape":
            self.close()
        elif key == "enter":
            self._enter()
        elif key in ("tab", "shift+tab"):
            fields = self.fields()
            at = fields.index(self.focus) + (1 if key == "tab" else -1)
            self.focus = fields[at % len(fields)]
        elif key in ("up", "down"):
            self._change_row(1 if key == "down" else -1)
        else:
            self.type_key(key)

    def type_key(self, key: str) -> None:
        self.focus.press(key)

    def paste(self, text: str) -> None:
        self.focus.paste(text)

    def click(self, target: str) -> None:
        kind, _, place = target.partition("=")
        field_id, _, switch = place.partition(":")
        for field in self.fields():
            if str(id(field)) == field_id:
                self.focus = field
                if kind == "switch" and isinstance(field, Switches):
                    field.flip(field.switches[int(switch) % len(field.switches)])

    def _change_row(self, step: int) -> None:
        rows, focus = [row for row in self.rows() if row], self.focus
        at = next(number for number, row in enumerate(rows) if focus in row)
        row = rows[(at + step) % len(rows)]
        nearest = row[min(list(rows[at]).index(focus), len(row) - 1)]
        self.focus = next(field for field in (nearest, *row) if field is not GAP)

    def _enter(self) -> None:
        if missing := next((field for field in self.fields() if field.is_missing), None):
            if missing is self.focus:
                self._refusal = f"{missing.label} is needed. Esc cancels."
            self.focus = missing
            return
        try:
            self.submit()
        except Refusal as refusal:
            self._refusal = str(refusal)

    def outlook(self, width: int) -> list[Line]:
        """The preview, or why there is none."""
        if self._refusal:
            return drawing.wrap([("✗ ", "bad bold"), (self._refusal, "bad")], width, 2)
        if any(field.is_missing for field in self.fields()):
            return []
        try:
            return drawing.wrap_all(self.preview(width)[: _PREVIEW_ROWS * 5], width)
        except Refusal as refusal:
            return drawing.wrap([(str(refusal), "warn")], width)

    def draw(self, width: int, height: int) -> list[Line]:
        self.refresh()
        inner, room = width - 4, max(height - 2, 1)
        lines, focus_line = self._field_lines(inner)
        # The fields give way to the preview, but never wholly.
        most = min(_PREVIEW_ROWS, max(room - len(lines), room // 3))
        outlook = drawing.clipped(self.outlook(inner) or [[]], most)
        lines = drawing.window(lines, focus_line, room - len(outlook)) + outlook
        footer = drawing.hints(self.key_hints(), inner)
        return drawing.box(self.title, lines, width, footer=footer, active=True)

    def _field_lines(self, width: int) -> tuple[list[Line], int]:
        rows, focus = self.rows(), self.focus
        if any(len(row) * _COLUMN_WIDTH > width for row in rows):
            rows = [[field] for field in self.fields()]
        widest = max(drawing.cells(field.label) for row in rows for field in row)
        lines: list[Line] = []
        focus_line = 0
        for row in filter(None, rows):
            focus_line = len(lines) if focus in row else focus_line
            each = width if len(row) == 1 else min(width // len(row), 60)
            label_width = min(widest, each // 2 - 2) + 2
            columns = [(_labelled(it, label_width, each, it is focus), each) for it in row]
            lines += drawing.beside(*columns)
        return lines, focus_line


def _labelled(field: Field, label_width: int, width: int, focused: bool) -> list[Line]:
    label: Line = drawing.crop(
        [(field.label, "accent bold" if focused else "dim")], label_width - 1
    )
    lines = field.draw(max(width - label_width - 1, 1), focused=focused)
    whole = drawing.beside(([label], label_width), (lines, width - label_width))
    return [drawing.clickable(line, f"field={id(field)}") for line in whole]


class OneLineForm(Form):
    """A prompt that takes only the bottom line: quick to paint over a slow link."""

    def draw(self, width: int, height: int) -> list[Line]:
        fields, focus = self.fields(), self.focus
        line: Line = drawing.crop([(f" {self.title}: ", "accent bold")], width // 2)
        room = width - drawing.width_of(line)
        line += fields[0].draw(room, focused=focus is fields[0])[0]
        for field in fields[1:]:
            line += [("  ", ""), *field.draw(room, focused=focus is field)[0]]
        is_blank = isinstance(focus, TextField) and not focus.text and not self.was_refused
        outlook = [] if is_blank else self.outlook(width - 2)
        if len(outlook) == 1 and drawing.width_of([*line, *outlook[0]]) + 2 <= width:
            return [[*line, ("  ", ""), *outlook[0]]]
        above = drawing.clipped(outlook, min(height - 1, _PREVIEW_ROWS))
        return [*([(" ", ""), *row] for row in above), line]

"""The `:` line, with completion, history and a preview."""

from tracker.base.lines import Line
from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.language.completion import completions, start_of_last_word, usage_for
from tracker.language.verbs import VERBS, action_type_of, perform
from tracker.table import Reply
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.dialogs import cost
from tracker.ui.forms.command_form import DeskForm, previewed
from tracker.ui.forms.fields import TextField
from tracker.ui.forms.form import Rows
from tracker.ui.reader import Reader

_PREVIEW_ROWS = 4


def open_command_line(desk: Desk) -> None:
    desk.stage.open(CommandLine(desk))


class CommandLine(DeskForm):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "")
        self._field = TextField("A command", required=True)
        # The session's own log is the history, so it outlasts a restart.
        logged = [it.command for it in desk.table.history.entries if "\n" not in it.command]
        recent = dict.fromkeys(reversed([*logged, *desk.typed_commands]))
        self._history = ["", *recent]
        self._recalled = 0
        self._completions: list[str] = []

    def rows(self) -> Rows:
        return [[self._field]]

    def commands(self) -> list[str]:
        return [self._field.value]

    def press(self, key: str) -> None:
        if key in ("tab", "shift+tab"):
            self._complete(1 if key == "tab" else -1)
            return
        self._completions = []
        if key in ("up", "down"):
            self._recall(1 if key == "up" else -1)
        elif key == "backspace" and not self._field.text:
            self.close()
        else:
            super().press(key)

    def _recall(self, step: int) -> None:
        self._history[self._recalled] = self._field.text
        self._recalled = max(0, min(self._recalled + step, len(self._history) - 1))
        self._field.set(self._history[self._recalled])

    def _offered(self) -> list[str]:
        return self._completions or completions(self.desk.state, self.desk.pack, self._field.text)

    def _complete(self, step: int) -> None:
        offered = self._offered()
        if len(offered) == 1:
            self._field.set(offered[0] + " " * (not offered[0].endswith("=")))
        elif offered:
            at = offered.index(self._field.text) + step if self._completions else min(step, 0)
            self._completions = offered
            self._field.set(offered[at % len(offered)])

    def preview(self, width: int) -> list[Line]:
        draft = self.desk.table.draft()
        try:
            answer = perform(draft, self._field.value)
        except Refusal as refusal:
            # The usage has a line of its own.
            return [[(str(refusal).partition(" Usage: ")[0], "warn")]]
        if action_type_of(self._field.value).logs:
            return previewed(draft)
        return [[(line, "")] for line in answer["text"].split("\n")]

    def logged(self, reply: Reply) -> None:
        desk = self.desk
        desk.typed_commands.append(self._field.value)
        if reply.entry:
            cost.follow_up(desk, reply)
        elif "\n" not in reply.answer["text"]:
            desk.stage.tell(reply.answer["text"])
        else:
            lines: list[Line] = [[(line, "")] for line in reply.answer["text"].split("\n")]
            desk.stage.open(Reader(desk.stage, self._field.value, lambda width: lines))

    def draw(self, width: int, height: int) -> list[Line]:
        text, inner = self._field.text, width - 2
        name = exact(text.strip().partition(" ")[0], VERBS)
        outlook = self.outlook(inner) if name or self.was_refused else []
        usage = drawing.wrap([(usage_for(text), "dim")], inner, 2)[:2] if name else []
        offered = [it for it in self._offered() if it != text or self._completions]
        start = start_of_last_word(text)
        words = " · ".join(it[start:].strip() for it in offered[:30])
        offers: Line = [("Tab ", "accent"), (words, "dim")] * bool(offered)
        lines = [*drawing.clipped(outlook, _PREVIEW_ROWS), *usage, offers]
        prompt = [(" :", "accent bold"), *self._field.draw(inner, focused=True)[0]]
        return [*([(" ", ""), *line] for line in lines if line), prompt][-height:]

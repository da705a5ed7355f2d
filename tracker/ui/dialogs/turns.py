"""Initiative, turns and the game clock."""

from tracker.base.refusal import Refusal
from tracker.language.words import quote
from tracker.ui.desk import Desk
from tracker.ui.forms.command_form import DeskForm, ask
from tracker.ui.forms.fields import TextField
from tracker.ui.forms.form import Rows, in_rows


def next_turn(desk: Desk) -> None:
    if not desk.state.order:
        raise Refusal("Nobody has initiative. Press I to set it, or R for a round without turns.")
    desk.run("next")


def next_round(desk: Desk) -> None:
    desk.run("round")


def pass_time(desk: Desk) -> None:
    field = TextField("Span", example="3r, 10m, 2h, 5d", required=True)
    ask(desk, "Time passes", field, lambda span: f"time {quote(span)}")


def set_initiative(desk: Desk) -> None:
    desk.someone()
    desk.stage.open(InitiativeForm(desk))


class InitiativeForm(DeskForm):
    """Type the players' numbers with spaces between; the tracker rolls for whoever is left."""

    enter_does = "start"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk, "Initiative")
        order = desk.state.order
        present = [it for it in desk.roster() if not it.away]
        chosen = [it for it in present if it.id in desk.marked] or present
        self._fields = {
            it.id: TextField(it.name, str(order[it.id].initiative) if it.id in order else "")
            for it in sorted(chosen, key=lambda it: it.id in order)
        }
        self._dice = TextField("If blank", desk.pack.plain_dice.label, hint="they stay out")

    def rows(self) -> Rows:
        for field in self._fields.values():
            field.hint = self._dice.value or "out"
        across = max(min((self.stage.size[0] - 4) // 24, 4), 1)
        return [*in_rows(list(self._fields.values()), across), [self._dice]]

    def type_key(self, key: str) -> None:
        if key in (" ", ","):
            self.press("tab")
        else:
            super().type_key(key)

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Enter", "set"), ("Space", "next"), ("out", "leaves the order"), ("Esc", "cancel")]

    def commands(self) -> list[str]:
        state, commands = self.desk.state, []
        for who, field in self._fields.items():
            place = state.order.get(who)
            amount = field.value or (self._dice.value if place is None else "out")
            if amount and amount != (str(place.initiative) if place else "out"):
                commands.append(f"initiative {self.desk.who([who])} {quote(amount)}")
        if not commands:
            raise Refusal("Nothing would change. To end the fight: x, then Initiative.")
        will_have_order = bool(self.desk.table.preview(*commands).state.order)
        if state.turn is None and will_have_order:
            commands.append("next")
        return commands

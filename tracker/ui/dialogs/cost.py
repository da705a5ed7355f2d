"""The cost of a partial: a kind by one key, a few words, and optionally how it bites."""

from functools import partial

from tracker.base.lines import Line, toned
from tracker.base.refusal import Refusal
from tracker.base.text import title
from tracker.campaign.overview import debt_line
from tracker.campaign.state import Debt
from tracker.language.words import quote
from tracker.table import Reply
from tracker.topics.checks.events import checks_in
from tracker.topics.checks.lines import check_line
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.dialogs import suggestions
from tracker.ui.forms.command_form import DeskForm, command, option, signed
from tracker.ui.forms.fields import (
    ChoiceField,
    Field,
    TextField,
    assign_letters,
    secret_switch,
)
from tracker.ui.forms.form import Rows, in_rows
from tracker.ui.forms.picker import Option, Picker

_NONE = "none"
_DECLINE_KEY = "x"


def open_cost(desk: Desk) -> None:
    def options() -> list[Option]:
        debts = reversed(desk.state.debts)
        return [Option(debt_line(desk.state, it), partial(_open, desk, [it])) for it in debts]

    if not desk.state.debts:
        raise Refusal("No cost is owed. A cost follows a partial.")
    if len(desk.state.debts) == 1:
        _open(desk, list(desk.state.debts))
    else:
        desk.stage.open(Picker(desk.stage, "Pay which cost?", options))


def follow_up(desk: Desk, reply: Reply) -> None:
    """A partial leads straight to its cost; several in one check, to each in turn."""
    _open(desk, [debt for debt in desk.state.debts if debt.check == reply.answer.get("id")])


def _open(desk: Desk, debts: list[Debt]) -> None:
    if owed := [debt for debt in debts if debt in desk.state.debts]:
        desk.stage.open(CostForm(desk, owed[0], owed[1:]))


class _KindField(ChoiceField):
    """All kinds in view, each with its key."""

    def __init__(self, kinds: list[str]) -> None:
        super().__init__("Kind", [*kinds, _NONE])
        self.letters = assign_letters({it: title(it) for it in kinds}, [_DECLINE_KEY])
        self.letters[_NONE] = _DECLINE_KEY

    def draw(self, width: int, *, focused: bool) -> list[Line]:
        items = []
        for kind in self.options:
            letter = self.letters.get(kind)
            label = ("No cost" if kind == _NONE else title(kind), "")
            item = [(f"{letter} " if letter else "", "accent bold" if focused else "dim"), label]
            items.append(
                toned(item, "selected" if kind == self.value else "" if focused else "dim")
            )
        return drawing.flow(items, width)


class CostForm(DeskForm):
    def __init__(self, desk: Desk, debt: Debt, later: list[Debt]) -> None:
        super().__init__(desk, f"Partial: the cost · {desk.names([debt.who])}, {debt.skill}")
        self._debt, self._later = debt, later
        pack = desk.pack
        self._kind = _KindField(list(pack.costs.kinds))
        self._text = TextField("Words", suggest=self._texts)
        self._penalty = TextField("Penalty", example="-2 on later checks")
        self._hurt = (
            TextField("Harm", example="2")
            if pack.health.harm
            else TextField("Damage", example="3 or d6")
        )
        self._tick = TextField("Tick", suggest=lambda: desk.state.clocks)
        self._spend = TextField("Spend", suggest=self._resources)
        self._condition = TextField("Condition", suggest=lambda: suggestions.conditions(desk.pack))
        self._flags = secret_switch()
        self._alias = TextField("Called", example="a short name")
        self._time = TextField("Time", example="10m")
        self._lasts = TextField("Lasts", hint="the scene", suggest=lambda: suggestions.SPANS)
        self._skill = suggestions.skill_field(desk)
        self._on = TextField(
            "Falls on", hint=desk.names([debt.who]), suggest=lambda: suggestions.whom(desk)
        )

    def _texts(self) -> list[str]:
        kind = self._kind.value
        before = [it.text for it in reversed(self.desk.state.costs) if it.kind == kind and it.text]
        rule = self.desk.pack.costs.kinds.get(kind)
        return list(dict.fromkeys([*before, *(rule.suggestions if rule else ())]))

    def _resources(self) -> list[str]:
        debtor = self.desk.state.characters.get(self._debt.who)
        held = debtor.resources if debtor else {}
        # The game's own resources, such as stress, count up: they are not spent.
        return [name for name in held if held[name] and name not in self.desk.pack.resources]

    def rows(self) -> Rows:
        clocks, resources = list(self.desk.state.clocks), self._resources()
        self._tick.hint, self._spend.hint = (f"{' or '.join(it)}?" for it in (clocks, resources))
        health, rule = self.desk.pack.health, self.desk.pack.costs.kinds.get(self._kind.value)
        self._hurt.required = bool(rule and rule.hurts)
        bites: list[Field] = [self._penalty]
        bites += [self._hurt] if health.hit_points or health.harm else []
        bites += [self._tick] if clocks else []
        bites += [self._spend] if resources else []
        bites += [self._condition, self._time, self._on]
        if self._penalty.value or self._condition.value:
            bites += [self._alias, self._lasts, self._skill]
        bites.append(self._flags)
        return [[self._kind], [self._text], *in_rows(bites, 2)]

    def press(self, key: str) -> None:
        # A doubled Enter on the check must not log a cost that nobody named.
        if key == "enter" and self.focus is self._kind and self._kind.value != _NONE:
            self.focus = self._text
        else:
            super().press(key)

    def type_key(self, key: str) -> None:
        kind = next((kind for kind, letter in self._kind.letters.items() if letter == key), None)
        if self.focus is not self._kind or len(key) > 1:
            super().type_key(key)
        elif kind == _NONE:
            self._kind.value = kind
        elif kind:
            self._kind.value, self.focus = kind, self._text
        else:
            # Words typed straight away are kept, under the pack's last kind: its catch-all.
            self._kind.value, self.focus = self._kind.options[-2], self._text
            self._text.press(key)

    def key_hints(self) -> list[tuple[str, str]]:
        keys = [("Enter", "log it"), ("→", "take a suggestion"), ("Tab ↓", "how it bites")]
        if self.focus is self._kind:
            keys = [("Enter", "decline")] if self._kind.value == _NONE else []
            keys.append(("a-z", "choose a kind"))
        return [*keys, ("Esc", "leave it owed")]

    def commands(self) -> list[str]:
        which = command(option("check", self._debt.check), f"who={self.desk.who([self._debt.who])}")
        if self._kind.value == _NONE:
            return [f"cost none {which}"]
        shown = self.fields()
        name, penalty = suggestions.split_number(self._penalty.value)
        options = {
            "mod": suggestions.strength(signed(penalty or name, "-")),
            "harm" if self.desk.pack.health.harm else "damage": self._hurt.value,
            "tick": suggestions.with_count(self._tick.value),
            "spend": suggestions.with_count(self._spend.value),
            "condition": self._condition.value,
            "time": self._time.value,
            "on": self._on.value,
            "as": self._alias.value * (self._alias in shown) or name,
            "for": self._lasts.value * (self._lasts in shown),
            "skill": self._skill.value * (self._skill in shown),
        }
        text = self._text.value and quote(self._text.value)
        bites = (option(name, value) for name, value in options.items())
        return [command("cost", quote(self._kind.value), text, *bites, which, *self._flags.on())]

    def preview(self, width: int) -> list[Line]:
        if self.focus is not self._kind or self._kind.value == _NONE:
            return super().preview(width)
        entry = self.desk.table.history.find(self._debt.check)
        checks = [
            it for it in (checks_in(entry.events) if entry else ()) if it.who.id == self._debt.who
        ]
        return [check_line(checks[0]) if checks else debt_line(self.desk.state, self._debt)]

    def logged(self, reply: Reply) -> None:
        _open(self.desk, self._later)

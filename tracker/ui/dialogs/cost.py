"""The cost of a partial: a kind by one key, a few words, and optionally how it bites."""

from collections.abc import Iterator, Sequence
from functools import partial

from tracker.base.lines import Line
from tracker.base.numbers import integer, is_signed
from tracker.base.refusal import Refusal
from tracker.base.text import title
from tracker.campaign.action import Action
from tracker.campaign.draft import Draft
from tracker.campaign.durations import parse_duration, parse_lasting
from tracker.campaign.overview import debt_line
from tracker.campaign.state import Debt
from tracker.language.values import read_whom_or_everyone
from tracker.rules.amounts import parse_amount
from tracker.table import Reply
from tracker.topics.checks.events import checks_in
from tracker.topics.checks.lines import check_line
from tracker.topics.costs.actions import DeclineCost, PayCost, WhichDebt
from tracker.topics.effects.actions import Course
from tracker.ui.dialogs import shorthand, suggestions
from tracker.ui.drawing import Hint, enter_hint, escape_hint
from tracker.ui.forms.action_form import ActionForm, if_given
from tracker.ui.forms.fields import (
    Field,
    LetteredChoice,
    TextField,
    assign_letters,
    secret_switch,
)
from tracker.ui.forms.form import Rows, in_rows
from tracker.ui.forms.picker import Option, Picker
from tracker.ui.live_game import LiveGame

_NONE = "none"
_DECLINE_KEY = "x"


def open_cost(game: LiveGame) -> None:
    def options() -> Iterator[Option]:
        for debt in reversed(game.state.debts):
            yield Option(debt_line(game.state, debt), partial(_open, game, [debt]))

    if not game.state.debts:
        raise Refusal("No cost is owed. A cost follows a partial.")
    if len(game.state.debts) == 1:
        _open(game, list(game.state.debts))
    else:
        game.host.open_dialog(Picker(game.host, "Pay which cost?", options))


def follow_up(game: LiveGame, reply: Reply) -> None:
    """A partial leads straight to its cost; several in one check, to each in turn."""
    _open(game, [debt for debt in game.state.debts if debt.check == reply.answer.get("id")])


def _open(game: LiveGame, debts: list[Debt]) -> None:
    still_owed = set(game.state.debts)
    if owed := [debt for debt in debts if debt in still_owed]:
        game.host.open_dialog(CostForm(game, owed[0], owed[1:]))


def _kind_field(kinds: list[str]) -> LetteredChoice:
    names = {kind: title(kind) for kind in kinds}
    letters = assign_letters(names, [_DECLINE_KEY])
    return LetteredChoice("Kind", names | {_NONE: "No cost"}, letters | {_NONE: _DECLINE_KEY})


class CostForm(ActionForm):
    def __init__(self, game: LiveGame, debt: Debt, later: list[Debt]) -> None:
        super().__init__(game, "Partial: the cost", f"{game.names([debt.who])}, {debt.skill}")
        self.kept_as = f"The cost of {debt.check} for {debt.who}"
        self._debt, self._later = debt, later
        pack = game.pack
        self._kind = _kind_field(list(pack.costs.kinds))
        self._text = TextField("Words", suggest=self._texts)
        self._penalty = TextField("Penalty", example="-2 on later checks")
        self._hurt = (
            TextField("Harm", example="2")
            if pack.health.harm
            else TextField("Damage", example="3 or d6")
        )
        self._tick = TextField("Tick", suggest=lambda: game.state.clocks)
        self._spend = TextField("Spend", suggest=self._resources)
        self._condition = TextField("Condition", suggest=lambda: suggestions.conditions(game.pack))
        self._flags = secret_switch()
        self._alias = TextField("Called", example="a short name")
        self._time = TextField("Time", example="10m")
        self._lasts = TextField("Lasts", hint="the scene", suggest=lambda: suggestions.SPANS)
        self._skill = suggestions.skill_field(game)
        self._on = TextField(
            "Falls on", hint=game.names([debt.who]), suggest=lambda: suggestions.whom(game)
        )

    def _texts(self) -> list[str]:
        kind = self._kind.value
        before = [cost.text for cost in reversed(self.game.state.costs) if cost.kind == kind]
        rule = self.game.pack.costs.kinds.get(kind)
        return list(dict.fromkeys([*filter(None, before), *(rule.suggestions if rule else ())]))

    def _resources(self) -> list[str]:
        debtor = self.game.state.characters.get(self._debt.who)
        held = debtor.resources if debtor else {}
        # The game's own resources, such as stress, count up: they are not spent.
        return [name for name in held if held[name] and name not in self.game.pack.resources]

    def update(self) -> None:
        self._tick.hint = f"{' or '.join(self.game.state.clocks)}?"
        self._spend.hint = f"{' or '.join(self._resources())}?"
        rule = self.game.pack.costs.kinds.get(self._kind.value)
        self._hurt.required = bool(rule and rule.hurts)

    @property
    def _leaves_an_effect(self) -> bool:
        return bool(self._penalty.value or self._condition.value)

    def rows(self) -> Rows:
        health = self.game.pack.health
        bites: list[Field] = [self._penalty]
        bites += [self._hurt] if health.hit_points or health.harm else []
        bites += [self._tick] if self.game.state.clocks else []
        bites += [self._spend] if self._resources() else []
        bites += [self._condition, self._time, self._on]
        bites += [self._alias, self._lasts, self._skill] if self._leaves_an_effect else []
        return [[self._kind], [self._text], *in_rows([*bites, self._flags], 2)]

    def enter(self) -> None:
        # A doubled Enter on the check must not log a cost that nobody named.
        if self.focus is self._kind and self._kind.value != _NONE:
            self.focus = self._text
        else:
            super().enter()

    def take_key(self, key: str) -> bool:
        if self.focus is not self._kind or len(key) > 1:
            return False
        kind = next((kind for kind, letter in self._kind.letters.items() if letter == key), None)
        # Words typed straight away are kept, under the pack's last kind: its catch-all.
        self._kind.value = kind or self._kind.options[-2]
        if kind != _NONE:
            self.focus = self._text
        return kind is not None

    def hints(self) -> list[Hint]:
        if self.focus is not self._kind:
            keys = [
                enter_hint("log it"),
                Hint("→", "take a suggestion", "right"),
                Hint("Tab ↓", "how it bites", "tab"),
            ]
        else:
            does = "decline" if self._kind.value == _NONE else "go on"
            keys = [Hint("a-z", "choose a kind"), enter_hint(does)]
        return [*keys, escape_hint("leave it owed")]

    def actions(self, draft: Draft) -> Sequence[Action]:
        debt = WhichDebt(self._debt.check, self.game.whom([self._debt.who]))
        if self._kind.value == _NONE:
            return [DeclineCost(debt)]
        name, penalty = shorthand.split_number(self._penalty.value)
        has_effect, is_harm = self._leaves_an_effect, bool(draft.pack.health.harm)
        course = Course(
            lasts=if_given(self._lasts.value, parse_lasting),
            alias=self._alias.value or name or None,
        )
        hurt = self._hurt.value
        action = PayCost(
            self._kind.value,
            self._text.value,
            debt,
            on=if_given(self._on.value, lambda typed: read_whom_or_everyone(typed, draft)),
            modifier=if_given(penalty or name, _hindrance),
            condition=self._condition.value or None,
            course=course if has_effect else Course(),
            skill=self._skill.value if has_effect and self._skill.value else None,
            damage=parse_amount(hurt) if hurt and not is_harm else None,
            harm=integer(hurt, "The level of harm") if hurt and is_harm else None,
            tick=shorthand.counted_name(self._tick.value, list(draft.state.clocks)),
            spend=shorthand.counted_name(self._spend.value, self._resources()),
            time=if_given(self._time.value, parse_duration),
            secret=self._flags.is_on("secret"),
        )
        return [action]

    def preview(self, width: int) -> list[Line]:
        if self.focus is not self._kind or self._kind.value == _NONE:
            return super().preview(width)
        entry = self.game.table.history.find(self._debt.check)
        checks = checks_in(entry.events) if entry else ()
        own = [check for check in checks if check.who.id == self._debt.who]
        return [check_line(own[0]) if own else debt_line(self.game.state, self._debt)]

    def logged(self, reply: Reply) -> None:
        _open(self.game, self._later)


def _hindrance(typed: str) -> int:
    """A penalty typed without its sign is a minus."""
    number = shorthand.modifier(typed)
    return number if is_signed(typed) else -number

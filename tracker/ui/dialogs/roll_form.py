"""What the check and opposed dialogs share: keys that go where they are meant, and the dice."""

import re
from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from tracker.base.lines import Line, joined
from tracker.base.refusal import Refusal
from tracker.base.text import percent
from tracker.campaign.state import Character
from tracker.rules.outcomes import SUCCESSES
from tracker.rules.pack import Pack
from tracker.rules.planned_check import PlannedCheck
from tracker.topics.checks.check_words import UNTHROWN, split_faces
from tracker.topics.checks.events import Checked, Opposed, checks_in
from tracker.topics.checks.lines import OUTCOME_TONES, outcome_piece
from tracker.topics.checks.records import Check
from tracker.ui.desk import Desk
from tracker.ui.dialogs.attempt_fields import AttemptFields
from tracker.ui.forms.command_form import DeskForm
from tracker.ui.forms.fields import Switches, TextField, assign_letters

Roll = TypeVar("Roll", Checked, Opposed)

_REMEMBERED = 200
_BAR_GLYPHS = {"good": "█", "warn": "▒", "bad": "░"}


class RollForm(DeskForm):
    """Subclasses give `sides` and `settle`, which is run before each key and each frame."""

    sides: Sequence[AttemptFields]

    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk, title)
        self.stakes = TextField("Stakes", example="Open it before the patrol comes")
        self.log_as = Switches("Log as")
        self.roll = TextField("Roll", hint="real dice; empty: the tracker rolls")
        self._unsettled: Refusal | None = None

    def settle(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        try:
            self.settle()
        except Refusal as refusal:
            self._unsettled = refusal
        else:
            self._unsettled = None
        fields = self._switch_fields()
        # Secret's letter never changes; a ruling gets a letter that nothing else wanted.
        switches = [(field, it) for field in fields for it in field.switches]
        switches.sort(key=lambda it: (it[1].id != "secret", it[0] is self.log_as))
        letters = assign_letters({f"{id(field)} {it.id}": it.label for field, it in switches})
        for field in fields:
            own = ((it.id, letters.get(f"{id(field)} {it.id}")) for it in field.switches)
            field.letters = {switch: letter for switch, letter in own if letter}

    def require_settled(self) -> None:
        if self._unsettled:
            raise self._unsettled

    def _switch_fields(self) -> list[Switches]:
        return [self.log_as, *(it.also for it in self.sides), *(it.applied for it in self.sides)]

    def type_key(self, key: str) -> None:
        focus = self.focus
        side = next((it for it in self.sides if focus is it.skill), self.sides[0])
        on_the_way = focus in (side.skill, self.roll)
        is_text = isinstance(focus, TextField) and not on_the_way
        # Fudge dice show signs.
        is_face = key.isdigit() or (key in ("+", "-") and self.desk.pack.plain_dice.die.is_fudge)
        if key in ("left", "right") and on_the_way and side.steppers:
            side.steppers[0].press(key)
        elif is_face and not is_text:
            self.focus = self.roll
            self.roll.press(key)
        elif key in ("+", "-") and not is_text:
            self.focus = side.other
            side.other.paste(" " * bool(side.other.text) + key)
        elif key == " " and focus is side.target:
            self.focus = self.roll
        elif key == "backspace" and focus is self.roll and not self.roll.text:
            self.focus = side.skill
        elif (
            len(key) == 1 and key.isalpha() and (focus is self.roll or isinstance(focus, Switches))
        ):
            for field in self._switch_fields():
                if field.flip_by_letter(key):
                    break
        else:
            focus.press(key)

    def key_hints(self) -> list[tuple[str, str]]:
        steppers = self.sides[0].steppers
        on_the_way = self.focus in (self.sides[0].skill, self.roll)
        hints = [("←→", steppers[0].label)] if steppers and on_the_way else []
        if self.focus is self.roll or isinstance(self.focus, Switches):
            hints.append(("a-z", "underlined switch"))
        elif on_the_way:
            hints.append(("0-9", "real dice"))
        return [("Enter", "log it"), *hints, ("Tab", "next"), ("Esc", "cancel")]

    def faces(self, sizes: Sequence[int]) -> list[list[str]]:
        """The typed faces, for each roller. Whoever has none yet is left to the tracker."""
        typed = _typed_faces(self.desk.pack, self.roll.value)
        shares = [typed[sum(sizes[:at]) : sum(sizes[: at + 1])] for at in range(len(sizes))]
        shares[-1] += typed[sum(sizes) :]
        return [it or [UNTHROWN] * size for it, size in zip(shares, sizes, strict=True)]


def _typed_faces(pack: Pack, text: str) -> list[str]:
    """Faces of one digit need no spaces, unless they could be taken for a total."""
    throw = pack.plain_dice
    if throw.die.is_fudge or throw.die.high > 9:
        return split_faces(throw.die, text)
    if (
        pack.mechanic.has_total
        and text.isdecimal()
        and 10 <= int(text[:9]) <= throw.count * throw.die.high
    ):
        raise Refusal(f"{text} could be a total. Type each die's face, with a space between.")
    return re.findall(r"[^\s,]", text)


def recent(desk: Desk, kind: type[Roll]) -> list[Roll]:
    """Newest first."""
    entries = reversed(desk.table.history.done[-_REMEMBERED:])
    return [event for entry in entries for event in entry.events if isinstance(event, kind)]


def usual_skill(desk: Desk, character: Character, kind: type[Roll]) -> str:
    """What they last rolled in that way, else the only skill that they have."""
    checks = (check for event in recent(desk, kind) for check in checks_in([event]))
    rolled = (check.skill for check in checks if check.who.id == character.id)
    return next(rolled, next(iter(character.skills)) if len(character.skills) == 1 else "")


def odds_bar(shares: Sequence[tuple[Fraction, str]], width: int) -> Line:
    """Each share in its own glyph as well as its colour."""
    line: Line = []
    so_far, drawn = Fraction(0), 0
    for share, tone in shares:
        so_far += share
        cells = round(so_far * width) - drawn
        line.append((_BAR_GLYPHS[tone] * cells, tone))
        drawn += cells
    return line


def plan_bar(plan: PlannedCheck, width: int) -> Line:
    return odds_bar([(it, OUTCOME_TONES[outcome]) for outcome, it in plan.odds().items()], width)


def odds_text(plan: PlannedCheck, *, brief: bool = False) -> Line:
    """Criticals count with their side, and the successes among them are named apart."""
    odds, name = plan.odds(), plan.pack.outcome_name
    parts: list[Line] = [[(f"success {percent(plan.success_chance())}", "good")]]
    if odds["critical_success"] and not brief:
        parts[0].append((f" ({percent(odds['critical_success'])} critical)", "dim"))
    if odds["partial"]:
        parts.append([(f"{name('partial').lower()} {percent(odds['partial'])}", "warn")])
    if not brief:
        failure = odds["failure"] + odds["critical_failure"]
        parts.append([(f"{name('failure').lower()} {percent(failure)}", "dim")])
    return joined(parts)


def needs_text(plan: PlannedCheck) -> Line:
    success, throw = plan.success_chance(), plan.dice
    if success == 1:
        return [("Cannot fail: no roll is needed.", "good bold")]
    partial = plan.natural_needed("partial")
    name = plan.pack.outcome_name("partial").lower()
    or_less = plan.pack.mechanic.or_better
    if success == 0:
        at_best = "" if partial is None else f" {partial}{or_less} is a {name}."
        return [("Cannot succeed.", "bad bold"), (at_best, "")]
    needed = f"Needs {plan.natural_needed(*SUCCESSES)}{or_less} on {throw.label}"
    return [(needed, "bold"), ("." if partial is None else f" ({partial} for a {name}).", "")]


def result_text(check: Check) -> Line:
    facts = check.arithmetic
    assert facts is not None
    added = facts.total - facts.natural
    total = f"{facts.natural} {'+' if added > 0 else '-'} {abs(added)} = " * bool(added)
    return [(f"{total}{facts.total}: ", ""), outcome_piece(check.outcome, check.outcome_name)]

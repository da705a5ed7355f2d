"""A modifier as a GM types it: `-2`, `+1d4`, `+1d` in a pool, or `advantage`."""

import re

from msgspec import Struct

from tracker.base import limits
from tracker.base.numbers import integer, plain_digits, within
from tracker.base.refusal import Refusal
from tracker.base.text import key, shorten
from tracker.rules.modifiers import Modifier, ModifierKind, SignedDice, amount_text
from tracker.rules.pack import Pack

_DICE = re.compile(r"([+-])(\d{0,9})d(\d{0,9})", re.ASCII)


class Strength(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """The GM's own modifier: ±N, dice that are rolled with each check, or advantage by its sign."""

    value: int
    is_advantage: bool = False
    dice: SignedDice | None = None

    def kind_in(self, pack: Pack) -> ModifierKind:
        return "advantage" if self.is_advantage else pack.usual_kind

    def checked(self, pack: Pack) -> "Strength":
        """Under today's rules, which may not be those that a prepared one was read by."""
        within(self.value, "A modifier")
        return parse_strength(pack, str(self.dice)) if self.dice else self

    def as_modifier(self, pack: Pack, label: str) -> Modifier:
        own = self.checked(pack)
        return Modifier(label, own.value, own.kind_in(pack), dice=own.dice)

    def __str__(self) -> str:
        if self.is_advantage:
            return amount_text(self.value, "advantage")
        return str(self.dice) if self.dice else f"{self.value:+}"


def edges(pack: Pack) -> dict[str, Strength]:
    """`advantage` and `disadvantage`, in a game that has them."""
    return {
        name: Strength(situation.value, is_advantage=True)
        for name, situation in pack.situations.items()
        if situation.kind == "advantage"
    }


def edge_named(pack: Pack, typed: str) -> Strength | None:
    """By its first three letters or more."""
    named = (edge for name, edge in edges(pack).items() if key(name).startswith(key(typed)))
    return next(named, None) if len(typed) >= 3 else None


def parse_strength(pack: Pack, typed: str, what: str = "A modifier") -> Strength:
    """It needs its sign: a bare 2 could help or hinder."""
    text = "".join(plain_digits(typed).lower().split())
    if edge := edge_named(pack, text):
        return edge
    if pack.mechanic.die.high == 100:
        text = text.removesuffix("%")
    if dice := _DICE.fullmatch(text):
        return _of_dice(pack, dice)
    if re.fullmatch(r"[+-]\d+|0", text, re.ASCII):
        return Strength(integer(text, what))
    if re.fullmatch(r"\d+|\d*d\d+", text, re.ASCII):
        raise Refusal(f"{what} needs its sign: -{shorten(text)} hinders, +{shorten(text)} helps.")
    example = "+1d" if pack.usual_kind == "dice" else "+1d4"
    raise Refusal(
        f'{what} must be a number such as -2, or dice: {example}. Not "{shorten(typed)}".'
    )


def _of_dice(pack: Pack, typed: re.Match[str]) -> Strength:
    count, sides = int(typed[1] + (typed[2] or "1")), int(typed[3] or 0)
    if pack.usual_kind == "dice":
        if typed[3] and sides != pack.mechanic.die.high:
            raise Refusal(f"{pack.name} has a pool of {pack.mechanic.die.name}. Give +1d or -1d.")
        return Strength(count)
    if not (count and sides):
        raise Refusal(f'"{typed[0]}" is no dice. Give their number and their sides: +1d4.')
    if abs(count) * sides > limits.MODIFIER_DICE_FACES:
        raise Refusal(
            f"{typed[0]} is too large for a modifier: the number of dice times their sides is "
            f"at most {limits.MODIFIER_DICE_FACES}."
        )
    return Strength(0, dice=SignedDice(count, sides))

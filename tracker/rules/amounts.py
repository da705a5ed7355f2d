"""Amounts as a GM types them: `6`, `2d6+3`, `4d6kh3`, `2d6!`, `d%`."""

import re
from random import Random

from msgspec import Struct

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.text import fold, shorten
from tracker.rules.dice import Die, die_named

_TERM = re.compile(
    r"(?P<sign>[+-]|^)"
    r"(?:(?P<count>\d{0,9})d(?P<sides>\d{1,9}|%|f)(?P<explodes>!)?"
    r"(?:k(?P<end>[hl]?)(?P<keep>\d{1,9}))?|(?P<number>\d+))",
    re.ASCII,
)


class _Dice(Struct, frozen=True):
    sign: int
    count: int
    die: Die
    explodes: bool
    keep: int
    keeps_lowest: bool

    def roll(self, random: Random) -> tuple[int, list[int]]:
        faces: list[int] = []
        values: list[int] = []
        for _ in range(self.count):
            chain = [self.die.roll(random)]
            while self.explodes and chain[-1] == self.die.high and len(chain) < limits.DICE:
                chain.append(self.die.roll(random))
            faces += chain
            values.append(sum(chain))
        values.sort(reverse=not self.keeps_lowest)
        return self.sign * sum(values[: self.keep]), faces


class Amount(Struct, frozen=True, forbid_unknown_fields=True):
    """Make one with `parse_amount`."""

    text: str

    def roll(self, random: Random) -> tuple[int, list[int]]:
        """The total, which may be below 0, and every face thrown."""
        constant, terms = _terms(self.text)
        rolls = [dice.roll(random) for dice in terms]
        total = constant + sum(value for value, _ in rolls)
        return total, [face for _, faces in rolls for face in faces]

    def __str__(self) -> str:
        return self.text


class Rolled(Struct, frozen=True, forbid_unknown_fields=True):
    """An amount's dice as they fell."""

    expression: str
    faces: tuple[int, ...]
    total: int

    def __str__(self) -> str:
        return f"{self.expression} [{' '.join(map(str, self.faces))}]"


def parse_amount(typed: str) -> Amount:
    _terms(typed)
    return Amount(_tidied(typed))


def _tidied(typed: str) -> str:
    return re.sub(r"\s*([+-])\s*", r"\1", fold(typed).strip())


def _terms(typed: str) -> tuple[int, tuple[_Dice, ...]]:
    """The sum of the plain numbers, and the dice."""
    text = _tidied(typed)
    terms = list(_TERM.finditer(text)) if len(text) <= limits.NAME_LENGTH else []
    if not terms or "".join(term[0] for term in terms) != text or terms[0]["sign"]:
        raise Refusal(
            f'"{shorten(typed)}" is not an amount. '
            "Give a whole number from 0 up, without a sign, or dice such as 2d6+3."
        )
    constant = sum(int(term[0]) for term in terms if term["number"])
    dice = tuple(_dice(term) for term in terms if not term["number"])
    if abs(constant) > limits.NUMBER:
        raise Refusal(f"{shorten(typed)} is over the limit of {limits.NUMBER:,}.")
    if not dice and constant < 0:
        raise Refusal(f"{text} is below 0. Give an amount from 0 up.")
    if sum(term.count for term in dice) > limits.DICE:
        raise Refusal(f"{text} is over the limit of {limits.DICE} dice.")
    return constant, dice


def _dice(term: re.Match[str]) -> _Dice:
    count, die = int(term["count"] or 1), die_named(term["sides"])
    keep = int(term["keep"] or count)
    if not 2 <= len(die.faces) <= limits.DIE_SIDES:
        raise Refusal(f"A die has 2 to {limits.DIE_SIDES:,} sides, not {term['sides']}.")
    if not 1 <= keep <= count:
        raise Refusal(f"{term[0]} must roll at least one die, and keep no more than it rolls.")
    sign = -1 if term["sign"] == "-" else 1
    return _Dice(sign, count, die, bool(term["explodes"]), keep, term["end"] == "l")

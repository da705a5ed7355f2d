"""Dice, and what every way of reading a check's dice has to tell."""

import re
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from random import Random
from typing import NamedTuple, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Die(NamedTuple):
    low: int
    high: int

    @property
    def faces(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def is_fudge(self) -> bool:
        return self.low < 0

    @property
    def name(self) -> str:
        return "dF" if self.is_fudge else f"d{self.high}"

    def roll(self, random: Random) -> int:
        return random.randint(self.low, self.high)


def die_named(sides: str) -> Die:
    """The die for what follows the `d`: a number, `%` or `f`."""
    if sides.lower() == "f":
        return Die(-1, 1)
    return Die(1, 100 if sides == "%" else int(sides))


@lru_cache(maxsize=64)
def count_and_die(text: str) -> tuple[int, Die] | None:
    """What a pack's `2d6` or `d%` means."""
    match = re.fullmatch(r"([1-9]\d?)?d([2-9]|[1-9]\d{1,3}|%|f)", text.strip().lower(), re.ASCII)
    return (int(match[1] or 1), die_named(match[2])) if match else None


class Reading(NamedTuple):
    """What the faces come to, before anything is added."""

    natural: int
    # Whether the faces are a critical success by themselves, as two sixes in a pool can be.
    is_critical: bool = False


class CheckDice(Struct, frozen=True):
    """The dice of one check. Each subclass is one way of reading them."""

    die: Die
    count: int

    @abstractmethod
    def read(self, faces: Sequence[int]) -> Reading: ...

    @abstractmethod
    def ways(self) -> Counter[Reading]:
        """How many of all the possible throws give each reading."""

    @property
    def size(self) -> int:
        """How many faces a throw has."""
        return self.count

    @property
    def kept(self) -> str:
        """Which of several counts, such as `lower`. Nothing if they all do."""
        return ""

    @property
    def notation(self) -> str:
        return f"{self.count}{self.die.name}" if self.count > 1 else self.die.name

    @property
    def label(self) -> str:
        return f"{self.notation}, the {self.kept}" if self.kept else self.notation


@lru_cache(maxsize=256)
def chances(dice: CheckDice) -> dict[Reading, Fraction]:
    ways = dice.ways()
    every = ways.total()
    return {reading: Fraction(ways[reading], every) for reading in sorted(ways)}


def combined(first: Counter[T], second: Counter[int], join: Callable[[T, int], T]) -> Counter[T]:
    """The ways of each result of `join`, given the ways of two independent results."""
    ways: Counter[T] = Counter()
    for (one, one_ways), (other, other_ways) in product(first.items(), second.items()):
        ways[join(one, other)] += one_ways * other_ways
    return ways

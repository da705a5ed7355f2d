"""The dice of one check: how many are thrown, how they are read, and how likely each reading is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Literal, NamedTuple


class Die(NamedTuple):
    low: int
    high: int

    @property
    def faces(self) -> range:
        return range(self.low, self.high + 1)

    @property
    def name(self) -> str:
        return "dF" if self.low < 0 else f"d{self.high}"

    def roll(self, random: Random) -> int:
        return random.randint(self.low, self.high)


def die_named(sides: str) -> Die:
    """The die for what follows the `d`: a number, `%` or `f`."""
    return Die(-1, 1) if sides.lower() == "f" else Die(1, 100 if sides == "%" else int(sides))


def check_dice(text: str) -> tuple[int, Die] | None:
    match = re.fullmatch(r"([1-9]\d?)?d([2-9]|[1-9]\d{1,3}|%|f)", text.strip().lower(), re.ASCII)
    return (int(match[1] or 1), die_named(match[2])) if match else None


class Reading(NamedTuple):
    natural: int
    # Whether a pool shows enough top faces for a critical.
    tops: bool = False


@dataclass(frozen=True)
class Throw:
    die: Die
    count: int
    read: Literal["sum", "highest", "lowest"] = "sum"
    # Thrown twice, keeping the higher or the lower sum.
    twice: Literal["higher", "lower"] | None = None
    tops_needed: int | None = None

    @property
    def size(self) -> int:
        return self.count * (2 if self.twice else 1)

    @property
    def label(self) -> str:
        dice = f"{self.count if self.count > 1 else ''}{self.die.name}"
        if self.twice:
            return f"{dice} twice, the {self.twice}"
        return dice if self.read == "sum" or self.count == 1 else f"{dice}, the {self.read}"

    def reading(self, faces: Sequence[int]) -> Reading:
        if self.read == "lowest":
            return Reading(min(faces))
        if self.read == "highest":
            tops = self.tops_needed is not None and faces.count(self.die.high) >= self.tops_needed
            return Reading(max(faces), tops)
        if self.twice:
            keep = max if self.twice == "higher" else min
            return Reading(keep(sum(faces[: self.count]), sum(faces[self.count :])))
        return Reading(sum(faces))


@lru_cache(maxsize=256)
def chances(throw: Throw) -> dict[Reading, Fraction]:
    import icepool  # Slow to import, and most shell calls need no odds.

    die: icepool.Die[int] = icepool.Die(throw.die.faces)
    ways: Counter[Reading] = Counter()
    if throw.read == "highest":
        best = die.pool(throw.count).highest(min(throw.count, throw.tops_needed or 1))
        for faces, quantity in best.expand().items():
            ways[throw.reading(faces)] += quantity
    else:
        total = die.lowest(throw.count) if throw.read == "lowest" else throw.count @ die
        if throw.twice:
            total = total.highest(2) if throw.twice == "higher" else total.lowest(2)
        ways.update({Reading(natural): quantity for natural, quantity in total.items()})
    every = ways.total()
    return {reading: Fraction(ways[reading], every) for reading in sorted(ways)}

"""The dice of one check: how many are thrown, how they are read, and how likely each reading is."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from operator import add
from random import Random
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct

T = TypeVar("T")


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


class Throw(Struct, frozen=True):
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
    def kept(self) -> str:
        """Which of several counts, such as `lower`; nothing for a plain sum."""
        return self.twice or ("" if self.read == "sum" or self.count == 1 else self.read)

    @property
    def label(self) -> str:
        dice = f"{self.count if self.count > 1 else ''}{self.die.name}"
        dice = f"{dice} twice" if self.twice else dice
        return f"{dice}, the {self.kept}" if self.kept else dice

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
    ways = _sums(throw) if throw.read == "sum" else _pool(throw)
    every = ways.total()
    return {reading: Fraction(ways[reading], every) for reading in sorted(ways)}


def _sums(throw: Throw) -> Counter[Reading]:
    faces = Counter(throw.die.faces)
    sums = faces
    for _ in range(throw.count - 1):
        sums = _combined(sums, faces, add)
    if throw.twice:
        sums = _combined(sums, sums, max if throw.twice == "higher" else min)
    return Counter({Reading(natural): ways for natural, ways in sums.items()})


def _pool(throw: Throw) -> Counter[Reading]:
    """Die by die, remembering only the few faces that can decide the reading."""

    def deciding(kept: tuple[int, ...], face: int) -> tuple[int, ...]:
        ranked = sorted((*kept, face), reverse=throw.read == "highest")
        return ranked[0], *(it for it in ranked[1 : throw.tops_needed or 1] if it == throw.die.high)

    pools: Counter[tuple[int, ...]] = Counter([()])
    for _ in range(throw.count):
        pools = _combined(pools, Counter(throw.die.faces), deciding)
    readings: Counter[Reading] = Counter()
    for kept, ways in pools.items():
        readings[throw.reading(kept)] += ways
    return readings


def _combined(first: Counter[T], second: Counter[int], join: Callable[[T, int], T]) -> Counter[T]:
    ways: Counter[T] = Counter()
    for (one, one_ways), (other, other_ways) in product(first.items(), second.items()):
        ways[join(one, other)] += one_ways * other_ways
    return ways

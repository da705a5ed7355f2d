"""Games in which a rating is a number of dice, of which the highest counts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import ClassVar

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.text import counted
from tracker.base.toml_files import Mistake
from tracker.rules.dice import CheckDice, Reading, combined
from tracker.rules.mechanics.base import Mechanic
from tracker.rules.modifiers import Modifier, ModifierKind, total

_MOST_SIDES = 20
_MOST_TOP_FACES = 3


class HighestDie(CheckDice, frozen=True):
    # How many top faces make a critical.
    top_faces: int | None = None

    def read(self, faces: Sequence[int]) -> Reading:
        is_critical = self.top_faces is not None and faces.count(self.die.high) >= self.top_faces
        return Reading(max(faces), is_critical)

    def ways(self) -> Counter[Reading]:
        # Die by die, remembering only the few faces that can decide the reading.
        pools: Counter[tuple[int, ...]] = Counter([()])
        for _ in range(self.count):
            pools = combined(pools, Counter(self.die.faces), self._deciding_faces)
        readings: Counter[Reading] = Counter()
        for faces, ways in pools.items():
            readings[self.read(faces)] += ways
        return readings

    def _deciding_faces(self, so_far: tuple[int, ...], face: int) -> tuple[int, ...]:
        highest, *others = sorted((*so_far, face), reverse=True)[: self.top_faces or 1]
        return highest, *(other for other in others if other == self.die.high)

    @property
    def kept(self) -> str:
        return "highest" if self.count > 1 else ""


class LowestDie(CheckDice, frozen=True):
    def read(self, faces: Sequence[int]) -> Reading:
        return Reading(min(faces))

    def ways(self) -> Counter[Reading]:
        lowest = faces = Counter(self.die.faces)
        for _ in range(self.count - 1):
            lowest = combined(lowest, faces, min)
        return Counter({Reading(natural): ways for natural, ways in lowest.items()})

    @property
    def kept(self) -> str:
        return "lowest"


class HighestOfPool(Mechanic, frozen=True):
    usual_modifier = "dice"
    unfit_modifiers: ClassVar[dict[ModifierKind, str]] = {
        "advantage": '"advantage" is not for a pool.'
    }
    has_total = False

    def dice_for(self, rating: int, modifiers: Sequence[Modifier]) -> CheckDice:
        size = rating + total(modifiers, "dice")
        if size > limits.DICE:
            raise Refusal(f"A pool of {size:,} dice is over the limit of {limits.DICE}.")
        if size <= 0:
            return LowestDie(self.die, 2)
        return HighestDie(self.die, size, self.top_faces)

    def bonus(self, rating: int) -> None:
        return None

    def rating_text(self, rating: int) -> str:
        return counted(rating, "die", "dice")

    def describe(self, dice: str) -> str:
        return f"A pool of {dice}: the highest counts"

    def mistakes(self) -> Iterator[Mistake]:
        if self.count != 1:
            yield Mistake("check.dice", 'a pool takes its size from the rating: write "d6".')
        if len(self.die.faces) > _MOST_SIDES:
            yield Mistake("check.dice", f"expected at most {_MOST_SIDES} sides in a pool.")
        if self.targets.comes_from_rating:
            yield Mistake("check.target", 'expected "none" or "given" for a pool.')
        if self.top_faces and self.top_faces > _MOST_TOP_FACES:
            yield Mistake("criticals.top_faces", f"expected at most {_MOST_TOP_FACES}.")

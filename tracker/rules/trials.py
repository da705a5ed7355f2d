"""A check with all its numbers settled: what each throw would mean, and the exact odds."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.rules.modifiers import Modifier, edge, total
from tracker.rules.pack import OUTCOMES, SUCCESSES, Outcome, Pack
from tracker.rules.throws import Reading, Throw, chances, check_dice


class Result(NamedTuple):
    outcome: Outcome
    # What the outcome bands measure: the margin, or the total where there is no target.
    score: int
    total: int


class Trial(Struct, frozen=True):
    pack: Pack
    throw: Throw
    # Added to the dice: the stat and the flat modifiers, unless the game rolls under.
    added: int
    target: int | None

    def result(self, reading: Reading) -> Result:
        rolled = reading.natural + self.added
        score = rolled - (self.target or 0)
        score = -score if self.pack.rolls_under else score
        return Result(self._critical(reading) or self._band(score), score, rolled)

    def results(self) -> list[tuple[Reading, Result, Fraction]]:
        return [(it, self.result(it), chance) for it, chance in chances(self.throw).items()]

    def odds(self) -> dict[Outcome, Fraction]:
        odds = dict.fromkeys(OUTCOMES, Fraction(0))
        for _, result, chance in self.results():
            odds[result.outcome] += chance
        return odds

    def success_chance(self) -> Fraction:
        """Criticals included."""
        odds = self.odds()
        return sum((odds[outcome] for outcome in SUCCESSES), Fraction(0))

    def natural_needed(self, *outcomes: Outcome) -> int | None:
        """The worst natural that gives one of these outcomes."""
        enough = [it.natural for it, result, _ in self.results() if result.outcome in outcomes]
        return (max if self.pack.rolls_under else min)(enough, default=None)

    def _critical(self, reading: Reading) -> Outcome | None:
        success, failure = self.pack.criticals.success, self.pack.criticals.failure
        if failure and failure.low <= reading.natural <= failure.high:
            return "critical_failure"
        if reading.tops or (success and success.low <= reading.natural <= success.high):
            return "critical_success"
        return None

    def _band(self, score: int) -> Outcome:
        bands = self.pack.outcomes
        if bands.critical_success is not None and score >= bands.critical_success:
            return "critical_success"
        if score >= bands.success:
            return "success"
        if score >= bands.success - bands.partial_width:
            return "partial"
        if bands.critical_failure is not None and score <= bands.critical_failure:
            return "critical_failure"
        return "failure"


def set_up(pack: Pack, rating: int, target: int | None, modifiers: Sequence[Modifier]) -> Trial:
    """`target` is the one before modifiers; `rating` counts here only if it did not make that."""
    added = (bonus(pack, rating) or 0) + total(modifiers, "flat")
    throw = _throw(pack, rating, modifiers)
    if pack.rolls_under and target is not None:
        return Trial(pack, throw, 0, target + added)
    return Trial(pack, throw, added, target)


def bonus(pack: Pack, rating: int) -> int | None:
    """The rating, in a game that adds it to the dice."""
    return rating if pack.check.target in ("given", "none") and not pack.is_pool else None


def plain_throw(pack: Pack) -> Throw:
    dice = check_dice(pack.check.dice)
    assert dice is not None, "checked when the pack was loaded"
    return Throw(dice[1], dice[0])


def _throw(pack: Pack, rating: int, modifiers: Sequence[Modifier]) -> Throw:
    plain = plain_throw(pack)
    if pack.is_pool:
        size = rating + total(modifiers, "dice")
        if size > limits.DICE:
            raise Refusal(f"A pool of {size:,} dice is over the limit of {limits.DICE}.")
        if size <= 0:
            return Throw(plain.die, 2, "lowest")
        return Throw(plain.die, size, "highest", tops_needed=pack.criticals.top_faces)
    if better := edge(modifiers):
        wants_high = (better > 0) != pack.rolls_under
        return Throw(plain.die, plain.count, twice="higher" if wants_high else "lower")
    return plain

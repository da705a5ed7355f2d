"""Where a check's target comes from."""

from typing import ClassVar

from msgspec import Struct


class TargetRule(Struct, frozen=True):
    has_target: ClassVar[bool] = True
    comes_from_rating: ClassVar[bool] = False
    is_given_by_gm: ClassVar[bool] = False

    def for_rating(self, rating: int) -> int | None:
        """None where the rating has no say in it."""
        return None

    def rating_for(self, target: int) -> int:
        """The rating of a skill whose sheet gives only its target."""
        return target

    @property
    def formula(self) -> str:
        """For the game's tables, where it is not plain from the rating."""
        return ""


class RatingIsTarget(TargetRule, frozen=True):
    comes_from_rating = True

    def for_rating(self, rating: int) -> int:
        return rating


class ComplementOfRating(TargetRule, frozen=True):
    comes_from_rating = True

    whole: int

    def for_rating(self, rating: int) -> int:
        return self.whole - rating

    def rating_for(self, target: int) -> int:
        return self.whole - target

    @property
    def formula(self) -> str:
        return f"Target = {self.whole} - score + tier"


class GivenByGm(TargetRule, frozen=True):
    is_given_by_gm = True


class NoTarget(TargetRule, frozen=True):
    """The outcome follows from the total alone."""

    has_target = False

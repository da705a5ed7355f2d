"""One line of a check's arithmetic."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from tracker.rules.outcomes import Outcome

ModifierKind = Literal["flat", "dice", "advantage", "step"]


class Modifier(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    label: str
    value: int
    kind: ModifierKind = "flat"
    # An effect's id, or "wound", "specialty", "difficulty", "situation" or "gm".
    source: str = "gm"
    secret: bool = False
    # What a "step" modifier moves, such as "effect".
    choice: str | None = None
    # In a logged check: the outcome without this modifier, if that is another one.
    otherwise: Outcome | None = None

    @property
    def amount(self) -> str:
        return amount_text(self.value, self.kind, self.choice)

    def __str__(self) -> str:
        """Such as `Ill -3` or `Poisoned (disadvantage)`."""
        if self.kind != "advantage":
            return f"{self.label} {self.amount}"
        return self.label if self.label.lower() == self.amount else f"{self.label} ({self.amount})"


def amount_text(value: int, kind: ModifierKind, choice: str | None = None) -> str:
    if kind == "advantage":
        return "advantage" if value > 0 else "disadvantage"
    return f"{value:+}" + {"dice": "d", "step": f" {choice}"}.get(kind, "")


def total(modifiers: Iterable[Modifier], *kinds: ModifierKind) -> int:
    return sum(modifier.value for modifier in modifiers if modifier.kind in kinds)


def edge(modifiers: Iterable[Modifier]) -> int:
    """1 for advantage, -1 for disadvantage. They never stack, and any of each cancels out."""
    values = [modifier.value for modifier in modifiers if modifier.kind == "advantage"]
    helps, hinders = any(value > 0 for value in values), any(value < 0 for value in values)
    if helps == hinders:
        return 0
    return 1 if helps else -1

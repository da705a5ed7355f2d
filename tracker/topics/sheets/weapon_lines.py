"""A weapon after a skill: `Spear trained 1d8+2`, `Bow +5 1d8+3 piercing ranged`."""

import re
from collections.abc import Callable

from tracker.base.numbers import SIGN
from tracker.campaign.state import Record
from tracker.rules.amounts import Amount, parse_amount

_WITH_DAMAGE = re.compile(
    rf"(.*?\S)\s+(\d*d\d+\S*(?:\s*{SIGN}\s*\d\S*)*)((?:\s+[^\W\d]+){{0,2}})\s*", re.IGNORECASE
)


class Weapon(Record, frozen=True):
    damage: Amount
    type: str | None = None
    ranged: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, [self.damage.text, self.type, "ranged" * self.ranged]))


def split_weapon(item: str, is_level: Callable[[str], bool]) -> tuple[str, Weapon | None]:
    """What comes before the weapon's dice, and the weapon. In `Cast d20 expert` there is none."""
    found = _WITH_DAMAGE.fullmatch(item) if len(item) < 200 else None
    if found is None or is_level(found[3].strip()):
        return item, None
    words = found[3].lower().split()
    kinds = [word for word in words if word != "ranged"]
    return found[1], Weapon(parse_amount(found[2]), " ".join(kinds) or None, "ranged" in words)

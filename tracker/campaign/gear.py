"""What someone carries, and how its details read."""

from collections.abc import Iterable, Iterator

from tracker.base.lines import Line
from tracker.campaign.state import Character, DamagePart, Gear
from tracker.campaign.wording import secret_mark


def held_gear(holder: Character) -> Iterator[tuple[str, Gear]]:
    """The items with details of which they have at least one."""
    return ((name, gear) for name, gear in holder.gear.items() if holder.resources.get(name))


def is_secret_item(holder: Character, name: str) -> bool:
    return name in holder.gear and holder.gear[name].secret


def damage_of(gear: Gear) -> tuple[DamagePart, ...]:
    return (DamagePart(gear.damage, gear.type), *gear.plus) if gear.damage else ()


def damage_text(parts: Iterable[DamagePart]) -> str:
    return " + ".join(f"{part.amount} {part.type or ''}".strip() for part in parts)


def weapons_of(holder: Character) -> list[str]:
    return [name for name, gear in held_gear(holder) if gear.damage]


def gear_facts(gear: Gear) -> str:
    """Such as `+1 on Sword, 1d8 slashing`. Without its description."""
    bonus = str(gear.mod) if gear.mod else ""
    use = f"{bonus} on {gear.skill}" if bonus and gear.skill else bonus or gear.skill
    piercing = f"{gear.piercing} piercing" if gear.piercing else ""
    reach = "ranged" if gear.ranged else ""
    facts = use, damage_text(damage_of(gear)) or gear.type, piercing, reach
    return ", ".join(filter(None, facts))


def count_text(holder: Character, name: str) -> str:
    """`Torches 3`, but a single item with details needs no number."""
    count = holder.resources[name]
    return name if count == 1 and name in holder.gear else f"{name} {count}"


def item_line(holder: Character, name: str) -> Line:
    """With all that is known of it."""
    gear = holder.gear.get(name, Gear())
    daily = f"{holder.upkeep[name]} a day" if name in holder.upkeep else ""
    facts = ", ".join(filter(None, [gear_facts(gear), daily]))
    line: Line = [(count_text(holder, name), "")]
    if facts:
        line.append((f" ({facts})", "dim"))
    if gear.text:
        line.append((f": {gear.text}", "note"))
    return line + secret_mark(gear.secret)

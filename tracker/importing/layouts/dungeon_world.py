"""Dungeon World's monsters, whose armour comes off damage."""

from tracker.importing.layouts import printed
from tracker.importing.layouts.fields import Fields
from tracker.importing.stat_block import StatBlock


def matches(fields: Fields) -> bool:
    # Beside a fifth edition number, "armor" is an armour class or the thing that is worn.
    is_fifth_edition = fields.has(*printed.ARMOUR_CLASS, "challenge_rating", "challenge", "cr")
    has_armour = fields.has("armor", "armour") and not fields.has("dexterity", "dex", "stats")
    return fields.has("instinct") or (has_armour and not is_fifth_edition)


def read(fields: Fields) -> StatBlock:
    block = printed.read(fields)
    block.armour = fields.get("armor", "armour", optional=True)
    if (given := fields.get("instinct")) and fields.text("instinct"):
        block.notes.append(given._replace(value=f"Instinct: {fields.text('instinct')}"))
    return block

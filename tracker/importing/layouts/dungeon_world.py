"""Dungeon World's monsters, whose armour comes off damage."""

import re

from tracker.importing.cells import plain_number
from tracker.importing.layouts import printed
from tracker.importing.layouts.fields import Fields
from tracker.importing.stat_block import StatBlock


def matches(fields: Fields) -> bool:
    # From 10 up, or beside a fifth edition number, "armor" is an armour class.
    is_fifth_edition = fields.has(
        *printed.ARMOUR_CLASS, "challenge_rating", "challenge", "cr", "dexterity", "dex", "stats"
    )
    has_armour = bool(re.fullmatch(r"\d", plain_number(fields.text("armor", "armour"))))
    return fields.has("instinct") or (has_armour and not is_fifth_edition)


def read(fields: Fields) -> StatBlock:
    block = printed.read(fields)
    block.armour = fields.get("armor", "armour", optional=True)
    if (given := fields.get("instinct")) and fields.text("instinct"):
        block.notes.append(given._replace(value=f"Instinct: {fields.text('instinct')}"))
    return block

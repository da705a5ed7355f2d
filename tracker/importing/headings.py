"""The headings that mean the same in every game, and the row that holds them."""

import re
from typing import NamedTuple

from tracker.base.text import key
from tracker.importing.cells import content

_HEADER_WITHIN = 50
_SPELLINGS = {
    "name": "name, names, character, characters, character name, char, char name, pc name, "
    "npc name, monster, monster name, creature, hero",
    "hp": "hp, hits, hit points, hitpoints, health, current hp, hp current, cur hp, "
    "current hits, current hit points",
    "max": "max hp, hp max, max, maximum, maximum hp, max hits, hits max, max hit points, "
    "maximum hit points, hit point maximum, max health, total hp",
    "temp": "temp hp, hp temp, temp, temporary, temporary hp, temp hits, temporary hit points",
    "npc": "npc, is npc",
    "hidden": "hidden, is hidden, secret",
    "away": "away, absent",
    "armour": "armour, armor",
    "level": "level, lvl, lv",
    "notes": "notes, note, gm notes, comment, comments",
    "conditions": "conditions, condition, status, status effects, debilities",
    "specialties": "specialties, specialty, specialities, speciality",
    "skills": "skills",
}


def squeezed(heading: str) -> str:
    """`Max. HP`, `max_hp`, `MaxHP` and `HP (max)` differ in nothing that matters."""
    return re.sub(r"[\W_]+", "", key(heading))


_MEANINGS = {
    squeezed(spelling): meaning
    for meaning, spellings in _SPELLINGS.items()
    for spelling in spellings.split(",")
} | {"hpmaxhp": "hp", "hpcurrentmax": "hp"}


def meaning_of(heading: str) -> str | None:
    return None if heading.startswith("#") else _MEANINGS.get(squeezed(heading))


class Header(NamedTuple):
    row: int
    known: int


def find_header(rows: list[list[str]]) -> Header | None:
    """The row with a Name and the most known headings: a title may well say "Characters"."""
    found = []
    for number, row in enumerate(rows[:_HEADER_WITHIN]):
        meanings = {meaning_of(content(cell)) for cell in row if 0 < len(cell) < 100}
        if "name" in meanings:
            # Any other heading counts once, which sets a header above a title of one cell.
            found.append(Header(number, len(meanings)))
    return max(found, key=lambda header: header.known, default=None)

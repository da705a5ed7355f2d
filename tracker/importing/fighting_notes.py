"""Armour class and challenge rating, which a character keeps as the first line of their notes."""

import re

from tracker.importing.cells import plain_number

_FRACTIONS = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
_OUR_LINE = re.compile(r"(?:AC (\d+(?: \(.*\))?))?(?:(?:^|, )CR ([\d/]+))?")


def challenge_text(text: str) -> str:
    """`1/4` for `0.250` and `1/4 (50 XP)`."""
    text = re.sub(r"\([^()]*XP[^()]*\)$", "", text).strip()
    decimal = text.replace(",", ".").rstrip("0")
    return _FRACTIONS.get(decimal) or plain_number(re.sub(r"(?<=\d)\.0+$", "", text))


def with_fighting_line(notes: str, armour_class: str, challenge: str) -> str:
    """What the GM wrote stays. The line of an earlier import is brought up to date."""
    first, _, rest = notes.partition("\n")
    if earlier := _OUR_LINE.fullmatch(first):
        armour_class, challenge, notes = armour_class or earlier[1], challenge or earlier[2], rest
    facts = {"AC": armour_class, "CR": challenge}
    line = ", ".join(f"{label} {fact}" for label, fact in facts.items() if fact)
    return notes if notes.partition("\n")[0] == line else f"{line}\n{notes}".strip()

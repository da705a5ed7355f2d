"""Several skills and attributes in one text: `Climb trained, Sword expert`."""

import re

from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.base.text import shorten
from tracker.campaign.state import Record
from tracker.rules.pack import Pack
from tracker.topics.sheets.skill_ratings import levels_by_name


class SheetLine(Record, frozen=True):
    """The value stays text: whether the name is a skill or an attribute decides how it is read."""

    name: str
    value: str

    def __str__(self) -> str:
        return f"{self.name} {self.value}"


def parse_sheet_lines(pack: Pack, typed: str) -> tuple[SheetLine, ...]:
    return tuple(_line(pack, item) for item in re.split("[,;]", typed) if item.strip())


def _line(pack: Pack, item: str) -> SheetLine:
    words = re.sub("[:=]", " ", item).split()
    if len(words) < 2:
        raise Refusal(f'"{shorten(item.strip())}" needs a name and a value: {example(pack)}')
    levels = levels_by_name(pack)
    # A level may be several words; any other value is the last word.
    cuts = (cut for cut in range(1, len(words)) if exact(" ".join(words[cut:]), levels))
    cut = next(cuts, len(words) - 1)
    for word in words[1 : cut - 1]:
        if exact(word, levels) or re.fullmatch(r"[+\-−]?[\d/]+", word):
            raise Refusal(f'A comma is missing after "{word}" in "{shorten(item.strip())}".')
    return SheetLine(" ".join(words[:cut]), " ".join(words[cut:]))


def example(pack: Pack) -> str:
    """A text that this game would accept."""
    if levels := list(pack.skills.levels):
        return f"Climb {levels[len(levels) // 3]}, Sword {levels[len(levels) * 2 // 3]}"
    attributes = pack.attributes.names
    names = [*attributes[:1], *pack.skills.known, "Climb", "Sword"][:2]
    if pack.attributes.only_these and pack.skills.attribute_counts == "always":
        names = attributes[:2]
    values = (55, 30) if pack.targets.comes_from_rating else (2, 1)
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=False))

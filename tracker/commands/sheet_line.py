"""Several skills and attributes on one line: `Climb trained, Sword expert`."""

import re

from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.base.text import shorten
from tracker.campaign.ratings import attribute_names
from tracker.commands.draft import Draft
from tracker.commands.verbs import perform, verb
from tracker.commands.words import Words, quote
from tracker.rules.pack import Pack


@verb(
    "Sheets",
    "skills WHO TEXT",
    'Sets several skills and attributes at once: skills Ilya "Climb trained, Sword expert"',
)
def skills(draft: Draft, words: Words) -> None:
    who, line = words.next("WHO"), words.text()
    if not line.strip(" ,;"):
        raise words.refusal("TEXT is missing.")
    enter(draft, who, line)


def enter(draft: Draft, who: str, line: str) -> None:
    for item in filter(str.strip, re.split("[,;]", line)):
        name, value = _name_and_value(draft.pack, item)
        attributes = (*attribute_names(draft.state, draft.pack), *draft.pack.attributes.also)
        kind = "attribute" if exact(name, attributes) else "skill"
        perform(draft, f"{kind} {quote(who)} {quote(name)} {quote(value)}")


def _name_and_value(pack: Pack, item: str) -> tuple[str, str]:
    words = re.sub("[:=]", " ", item).split()
    if len(words) < 2:
        raise Refusal(f'"{shorten(item.strip())}" needs a name and a value: {example(pack)}')
    levels = [name for level, rule in pack.skills.levels.items() for name in (level, *rule.also)]
    cuts = range(1, len(words))
    cut = next((at for at in cuts if exact(" ".join(words[at:]), levels)), len(words) - 1)
    for word in words[1 : cut - 1]:
        if exact(word, levels) or re.fullmatch(r"[+\-−]?[\d/]+", word):
            raise Refusal(f'A comma is missing after "{word}" in "{shorten(item.strip())}".')
    return " ".join(words[:cut]), " ".join(words[cut:])


def example(pack: Pack) -> str:
    """A line that this game would accept."""
    if levels := list(pack.skills.levels):
        return f"Climb {levels[len(levels) // 3]}, Sword {levels[len(levels) * 2 // 3]}"
    attributes = pack.attributes.names
    names = [*attributes[:1], *pack.skills.known, "Climb", "Sword"][:2]
    if pack.attributes.only_these and pack.skills.attribute_counts == "always":
        names = attributes[:2]
    values = (55, 30) if pack.targets.comes_from_rating else (2, 1)
    return ", ".join(f"{name} {value}" for name, value in zip(names, values, strict=False))

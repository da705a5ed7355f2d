"""The XML compendiums of Fight Club 5 and Game Master 5."""

from collections import Counter
from typing import TYPE_CHECKING

from tracker.base.text import listed
from tracker.importing.layouts import printed
from tracker.importing.layouts.fields import Fields
from tracker.importing.stat_block import StatBlock

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element


def monsters_in(root: "Element") -> list["Element"]:
    return [root] if root.tag == "monster" else root.findall("monster")


def remarks(root: "Element") -> list[str]:
    others = Counter(child.tag for child in root if "monster" not in (child.tag, root.tag))
    kinds = listed(f"{tag} ({count})" for tag, count in others.items())
    return [f"Only monsters are read, and not: {kinds}."] if others else []


def read(monster: "Element") -> StatBlock:
    # A tag such as <skill> may come several times.
    texts: dict[str, list[str]] = {}
    for child in monster:
        if text := " ".join(" ".join(child.itertext()).split()):
            texts.setdefault(child.tag, []).append(text)
    return printed.read(Fields({tag: ", ".join(parts) for tag, parts in texts.items()}))

"""The roster as the sheet that an import reads back."""

import csv
import io
from collections.abc import Callable

from tracker.base.matching import value_of
from tracker.base.text import key
from tracker.campaign.ratings import skill_text
from tracker.campaign.state import Character, State
from tracker.importing.afflictions import conditions_text
from tracker.importing.cells import guarded
from tracker.importing.columns import Column, ColumnReader
from tracker.importing.phrases import written
from tracker.rules.pack import Pack

_Column = tuple[str, list[str]]


def roster_csv(state: State, pack: Pack) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(roster_rows(state, pack))
    return text.getvalue()


def for_spreadsheets(text: str) -> str:
    """Excel reads UTF-8 only after a byte order mark. Plain ASCII is spared it."""
    return text if text.isascii() else f"\ufeff{text}"


def roster_rows(state: State, pack: Pack) -> list[list[str]]:
    """Columns that are empty for everyone are left out."""
    characters = list(state.characters.values())

    def column(heading: str, cell: Callable[[Character], object]) -> _Column:
        return heading, ["" if (value := cell(it)) is None else str(value) for it in characters]

    # Two columns, since a spreadsheet would turn 12/20 into a date.
    hits = {it.id: it.hits for it in characters if it.hits and not it.hits.veiled}
    columns = [
        column("Name", lambda it: guarded(it.name)),
        column("HP", lambda it: hits[it.id].current if it.id in hits else None),
        column("Max HP", lambda it: hits[it.id].maximum if it.id in hits else None),
        column("Temp HP", lambda it: (it.id in hits and hits[it.id].temp) or None),
        column("NPC", lambda it: "yes" * it.npc),
        column("Hidden", lambda it: "yes" * it.hidden),
        column("Away", lambda it: "yes" * it.away),
        column("Armour", lambda it: it.armour or None),
        column("Level", lambda it: it.level),
        column("Conditions", lambda it: guarded(conditions_text(state, pack, it))),
        *(it for kind in ("attribute", "skill", "resource") for it in _sheet(state, pack, kind)),
        column("Specialties", lambda it: guarded(_specialties(it))),
        column("Notes", lambda it: guarded(it.notes)),
    ]
    kept = [[heading, *cells] for heading, cells in columns if any(cells) or heading == "Name"]
    return [list(row) for row in zip(*kept, strict=True)]


def _sheet(state: State, pack: Pack, kind: str) -> list[_Column]:
    sheets = [_lines(character, kind) for character in state.characters.values()]
    names = {key(name): name for sheet in sheets for name in sheet}.values()
    by_key = [{key(name): text for name, text in sheet.items()} for sheet in sheets]
    reader = ColumnReader(State(), pack)
    columns = []
    for name in names:
        cells = [sheet.get(key(name), "") for sheet in by_key]
        is_clear = "[" not in name and guarded(name) == name
        is_clear = is_clear and reader.column(name, [*filter(None, cells)]) == Column(kind, name)
        heading = name if is_clear else f"{kind.capitalize()}: {name}"
        columns.append((heading + (_link(state, name) if kind == "skill" else ""), cells))
    return columns


def _lines(character: Character, kind: str) -> dict[str, str]:
    if kind == "skill":
        texts = {name: (it, skill_text(it)) for name, it in character.skills.items()}
        # Only a number may start with a minus: a spreadsheet would work out -10/30/50.
        return {
            name: text if it.points is not None or text[0].isdigit() else guarded(text)
            for name, (it, text) in texts.items()
        }
    numbers = character.attributes if kind == "attribute" else character.resources
    return {name: str(value) for name, value in numbers.items()}


def _link(state: State, skill: str) -> str:
    link = value_of(skill, state.links)
    parts = {"category": link.category, "attribute": link.attribute} if link else {}
    words = [f"{name}={written(it, one_word=True)}" for name, it in parts.items() if it]
    return f" [{' '.join(words)}]" if words else ""


def _specialties(character: Character) -> str:
    return "; ".join(
        f"{written(name)} ({written(it.skill)}) "
        + " ".join(f"{tag}={value:+}" for tag, value in it.tags.items())
        for name, it in character.specialties.items()
    )

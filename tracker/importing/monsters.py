"""Monsters in the JSON layouts of 5e-bits/5e-database and of Improved Initiative."""

import json
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.base.text import key, title
from tracker.importing import cells
from tracker.importing.abilities import ABILITIES, modifier_of, plays_like_fifth_edition
from tracker.importing.headings import squeezed
from tracker.importing.imported import ROWS, Fault, ImportedCharacter, Source, Step
from tracker.importing.rows import skill_step
from tracker.rules.pack import Pack
from tracker.topics.characters.actions import SetNotes
from tracker.topics.sheets.actions import SetAttribute

_BOOKKEEPING = ("index", "id", "url", "image", "imageurl", "path", "version", "updatedat")


class _Fields:
    """A JSON object whose keys are taken one by one, in any letter case, so the rest is known."""

    def __init__(self, value: object) -> None:
        pairs = value.items() if isinstance(value, dict) else ()
        self._left: dict[str, tuple[str, Any]] = {
            squeezed(name): (name, content) for name, content in pairs
        }

    def take(self, *names: str) -> tuple[str, Any]:
        """The key as the file spells it, and its value."""
        found = next((name for name in map(squeezed, names) if name in self._left), None)
        return self._left.pop(found) if found else (names[0], None)

    def value(self, *names: str) -> Any:
        return self.take(*names)[1]

    def left(self) -> list[str]:
        return [
            name for at, (name, content) in self._left.items() if content and at not in _BOOKKEEPING
        ]


def read_monsters(name: str, document: object, pack: Pack) -> Source:
    monsters = _monsters_in(document)
    if not any(map(_is_monster, monsters)):
        raise Refusal(
            f"{name} holds no monsters. It needs one, or a list of them, with name and hit_points "
            "as in 5e-database, or Name and HP as in Improved Initiative."
        )
    if len(monsters) > ROWS:
        raise Refusal(f"{name} has {len(monsters):,} monsters; the limit is {ROWS:,}. Split it.")
    return Source(
        name, [_monster(number, monster, pack) for number, monster in enumerate(monsters, 1)]
    )


def _is_monster(value: object) -> bool:
    keys = set(map(squeezed, value)) if isinstance(value, dict) else set()
    return "name" in keys and bool(keys & {"hitpoints", "hp"})


def _monsters_in(document: object) -> list[object]:
    if isinstance(document, list):
        return document
    if _is_monster(document) or not isinstance(document, dict):
        return [document]
    # A list under some key, or Improved Initiative's export: a key for each stat block.
    found: list[object] = []
    for value in document.values():
        if isinstance(value, str) and value.startswith("{"):
            with suppress(ValueError, RecursionError):
                value = json.loads(value)
        members = value if isinstance(value, list) else [value]
        found += members if any(map(_is_monster, members)) else []
    return found


def _monster(number: int, monster: object, pack: Pack) -> ImportedCharacter:
    fields = _Fields(monster)
    name = fields.value("name")
    name = name.strip() if isinstance(name, str) else ""
    imported = ImportedCharacter(
        name, f"Monster {number} ({name})" if name else f"Monster {number}", npc=True
    )
    if pack.health.hit_points:
        field, hits = fields.take("hit_points", "hp")
        imported.where_hits_belong = f"{imported.where}, {field}"
        if (hits := _inner_value(hits)) is not None:
            imported.hits_where = imported.where_hits_belong
            imported.maximum = _number(imported, field, hits, low=1)
    if plays_like_fifth_edition(pack):
        _take_abilities(imported, fields)
        for field, skill, bonus in _bonuses(imported, fields):
            if (value := _number(imported, field, bonus, low=-100)) is not None:
                skill = exact(skill, pack.skills.known) or skill
                where = f"{imported.where}, {field}"
                imported.steps.append(skill_step(pack, skill, str(value), where))
        if notes := _notes(fields):
            imported.steps.append(Step(imported.where, partial(SetNotes, text=notes)))
    imported.left_out = fields.left()
    return imported


def _inner_value(value: Any) -> Any:
    """The 13 of `13`, `{"Value": 13}` and `[{"value": 13}]`."""
    value = value[0] if isinstance(value, list) and value else value
    return _Fields(value).value("value") if isinstance(value, dict) else value


def _number(imported: ImportedCharacter, field: str, value: object, low: int) -> int | None:
    try:
        return cells.number(value if isinstance(value, str) else json.dumps(value), "It", low)
    except Refusal as refusal:
        imported.faults.append(Fault(f"{imported.where}, {field}", str(refusal)))
        return None


def _take_abilities(imported: ImportedCharacter, fields: _Fields) -> None:
    nested = fields.value("abilities")
    scores = _Fields(nested) if isinstance(nested, dict) else fields
    for long, short in ABILITIES.items():
        field, given = scores.take(long, short)
        if given is not None and (score := _number(imported, field, given, low=0)) is not None:
            setting = partial(SetAttribute, name=short, value=modifier_of(score))
            imported.steps.append(Step(f"{imported.where}, {field}", setting))


def _bonuses(imported: ImportedCharacter, fields: _Fields) -> Iterator[tuple[str, str, object]]:
    """Each skill and saving throw: its place in the file, its name here, and its bonus."""
    for section in ("proficiencies", "skills", "saves"):
        field, listed = fields.take(section)
        if listed and not isinstance(listed, list):
            imported.faults.append(Fault(f"{imported.where}, {field}", "It must be a list."))
            continue
        for entry in map(_Fields, listed or ()):
            about = _Fields(entry.value("proficiency"))
            # The index is in English also where the file is a translation.
            named = key(
                str(about.value("index") or about.value("name") or entry.value("name") or "")
            )
            named = named.replace(":", "")
            skill = named.removeprefix("skill ").removeprefix("saving throw ")
            if section == "saves" or named.startswith("saving throw "):
                skill = f"{ABILITIES.get(skill, skill.upper())} save"
            yield f"{field}, {title(skill)}", title(skill), entry.value("value", "modifier")


def _notes(fields: _Fields) -> str:
    armour_class = _inner_value(fields.value("armor_class", "ac"))
    challenge = fields.value("challenge_rating", "challenge")
    challenge = {"0.125": "1/8", "0.25": "1/4", "0.5": "1/2"}.get(str(challenge), challenge)
    facts = {"AC": armour_class, "CR": challenge}
    return ", ".join(
        f"{label} {fact}" for label, fact in facts.items() if fact not in (None, "", [])
    )

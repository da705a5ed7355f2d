"""One row of a sheet as a character."""

import re
from dataclasses import dataclass

from tracker.base.refusal import Refusal
from tracker.base.text import shorten
from tracker.commands.words import quote
from tracker.importing import abilities, cells
from tracker.importing.afflictions import condition_steps, harm_steps
from tracker.importing.columns import Column, level_names
from tracker.importing.phrases import phrases
from tracker.importing.recruits import Fault, Recruit, Step
from tracker.rules.pack import Pack

# Hit points before their maximum is compared with them; skills before what names one.
_ORDER = {"hp": 0, "max": 1, "attribute": 2, "specialties": 4, "conditions": 4}


@dataclass(frozen=True)
class Cell:
    column: Column
    text: str
    where: str


def fill(recruit: Recruit, row: list[Cell], pack: Pack, *, scores: bool) -> None:
    """`scores`: whether the sheet gives abilities as scores."""
    for cell in sorted(row, key=lambda cell: _ORDER.get(cell.column.kind, 3)):
        try:
            if cell.column.kind in ("hp", "max"):
                _take_hits(recruit, cell)
            elif cell.column.kind in ("npc", "hidden", "away"):
                words = cells.ROLES if cell.column.kind == "npc" else {cell.column.kind: True}
                setattr(recruit, cell.column.kind, cells.tick(cell.text, words))
            else:
                recruit.steps += _steps(cell, pack, scores)
        except Refusal as refusal:
            recruit.faults.append(Fault(cell.where, str(refusal)))


def _take_hits(recruit: Recruit, cell: Cell) -> None:
    is_first, recruit.hits_where = not recruit.hits_where, recruit.hits_where or cell.where
    if is_first and cells.is_dice(cell.text):
        recruit.hit_dice = cell.text
        return
    current, maximum, temp = cells.hit_points(cell.text)
    if cell.column.kind == "hp" or (is_first and maximum):
        recruit.current = current
    elif (maximum := maximum or current) < 1:
        raise Refusal("The maximum must be at least 1.")
    if maximum and recruit.maximum not in (None, maximum):
        raise Refusal(f"The maximum is {maximum} here and {recruit.maximum} beside it. Keep one.")
    recruit.maximum = maximum
    if maximum and (recruit.current or 0) > maximum:
        problem = f"{recruit.current} is above the maximum of {maximum}. Lower it, or raise that."
        recruit.faults.append(Fault(recruit.hits_where, problem))
        recruit.current = None
    if temp:
        recruit.steps.append(Step(cell.where, "hp", f"temp={temp}"))


def _steps(cell: Cell, pack: Pack, scores: bool) -> list[Step]:
    kind, name, text, where = cell.column.kind, cell.column.name, cell.text, cell.where
    match kind:
        case "temp":
            return [Step(where, "hp", f"temp={cells.number(text, 'Temporary points')}")]
        case "armour" | "level":
            return [Step(where, kind, str(cells.number(text, kind.capitalize())))]
        case "notes":
            return [Step(where, "notes", quote(" ".join(text.splitlines())))]
        case "resource":
            return [Step(where, kind, f"{quote(name)} {cells.number(text, name)}")]
        case "attribute":
            return [Step(where, kind, f"{quote(name)} {quote(_attribute(text, scores))}")]
        case "skill":
            return [_skill(name, text, where)]
        case "skills":
            return _listed_skills(pack, text, where)
        case "specialties":
            return _specialties(text, where)
        case "conditions":
            return condition_steps(pack, text, where)
        case "harm":
            return harm_steps(pack, text, where)
    return []


def _attribute(text: str, scores: bool) -> str:
    if scores and cells.is_number(text):
        return str(abilities.modifier_of(int(cells.plain_number(text))))
    return abilities.stated_modifier(text) or cells.plain_number(text)


def _skill(name: str, rating: str, where: str) -> Step:
    if re.fullmatch(r"\d+(?:[\s,;]+\d+){2,}", rating):
        rating = re.sub(r"\D+", "/", rating)
    return Step(where, "skill", f"{quote(name)} {quote(cells.plain_number(rating))}")


def _listed_skills(pack: Pack, text: str, where: str) -> list[Step]:
    """`Climb trained, Sword: expert` or `Stealth +4`."""
    rating = "|".join([*map(re.escape, level_names(pack)), r"[^\s:=()]+"])
    steps = []
    for item in filter(None, map(str.strip, re.split(r"[,;\n]", text))):
        match = re.fullmatch(rf"(.{{1,80}}?)[\s:=(]+({rating})\)?", item, re.I)
        if not match:
            raise Refusal(f'"{shorten(item)}" has no rating. Put one after the name of the skill.')
        steps.append(_skill(match[1], match[2], where))
    return steps


def _specialties(text: str, where: str) -> list[Step]:
    steps = []
    for phrase in phrases(text):
        if not (phrase.aside and phrase.options) or phrase.marks:
            raise Refusal(
                f'"{shorten(phrase.name)}" needs a skill and tags, as in: Duellist (Sword) duel=+2.'
            )
        words = [quote(phrase.aside), quote(phrase.name), *phrase.option_words(), "untrained"]
        steps.append(Step(where, "specialty", " ".join(words)))
    return steps

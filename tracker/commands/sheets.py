"""Skills, attributes, specialties and resources."""

import re
from collections.abc import Mapping
from typing import Literal

from tracker.base import limits
from tracker.base.matching import exact, find, pick, starting_with, typo_of, unknown, value_of
from tracker.base.refusal import Refusal
from tracker.base.text import listed, valid_name
from tracker.campaign import events as ev
from tracker.campaign.ratings import attribute_names, skill_names
from tracker.campaign.state import Character, Skill, SkillLink, Specialty
from tracker.commands import clocks, scenes
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named, skill_named
from tracker.commands.verbs import verb
from tracker.commands.words import Words, is_signed, whole_number
from tracker.rules.pack import Pack

TOPIC = "Sheets"


@verb(
    TOPIC,
    "skill WHO SKILL LEVEL [category=C] [attribute=A] [targets=N,N…]",
    "Sets a skill: a level such as trained, a number, or a sheet's targets, easiest first.",
)
def skill(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    name = valid_name(words.next("SKILL"), "skill's name")
    name = exact(name, skill_names(draft.state, draft.pack)) or name
    attributes = (*attribute_names(draft.state, draft.pack), *draft.pack.attributes.also)
    if draft.pack.attributes.rolled and exact(name, attributes):
        raise Refusal(f"{name} is an attribute here. Set it with `attribute`.")
    level, targets = words.text(), words.option("targets")
    if bool(level) == bool(targets):
        raise words.refusal("Give either a level or targets=." if level else "LEVEL is missing.")
    new = parse_targets(draft.pack, targets) if targets else parse_skill(draft.pack, level)
    link = _link(draft, name, words.option("category"), words.option("attribute"))
    for character in who:
        old = character.skills.get(name)
        _require_room(character, character.skills, name)
        improved = _is_advancement(draft, character, old, new)
        if old != new or not link:
            draft.emit(ev.SkillSet(character.who, name, old, new, improved))
    if link:
        draft.emit(link)


def parse_skill(pack: Pack, typed: str) -> Skill:
    """A level, a number, or targets such as `10/30/50/70/90`."""
    if pack.skills.levels:
        names = {
            name: level
            for level, rule in pack.skills.levels.items()
            for name in (level, *rule.also)
        }
        found = exact(typed, names)
        matches = {names[name] for name in ([found] if found else starting_with(typed, names))}
        if len(matches) != 1:
            raise unknown(typed, pack.skills.levels, "skill level")
        return Skill(level=matches.pop())
    if pack.skills.sheet_targets and "/" in typed:
        return parse_targets(pack, typed)
    return Skill(points=whole_number(typed, pack.words.skill, pack.skills.low, pack.skills.high))


def parse_targets(pack: Pack, typed: str) -> Skill:
    if not pack.skills.sheet_targets:
        raise Refusal(f"{pack.name} takes no targets from a sheet. Give a level instead.")
    tiers = pack.difficulties()
    targets = [whole_number(target, "A target") for target in re.split(r"[,/]", typed)]
    if len(targets) != len(tiers):
        raise Refusal(f"Give {len(tiers)} targets, not {len(targets)}: {listed(tiers)}.")
    if targets != pack.mechanic.easiest_first(targets):
        raise Refusal(f"The targets {typed} are out of order. Give the easiest tier's first.")
    return Skill(targets=dict(zip(tiers, targets, strict=True)))


def _is_advancement(draft: Draft, character: Character, old: Skill | None, new: Skill) -> bool:
    pack = draft.pack
    higher = 1 if pack.mechanic.higher_rating_is_better else -1
    if old is None:
        # A first entry is only paperwork, unless the character has been through a session.
        is_veteran = not character.id.startswith(f"{draft.history.session}.")
        return is_veteran and not character.npc
    if old.targets and new.targets:
        return pack.mechanic.margin(sum(old.targets.values()), sum(new.targets.values())) > 0
    if old.points is not None and new.points is not None:
        return (new.points - old.points) * higher > 0
    levels = [pack.skills.levels.get(it.level or "") for it in (old, new)]
    return bool(levels[0] and levels[1] and (levels[1].rating - levels[0].rating) * higher > 0)


def _link(
    draft: Draft, name: str, category: str | None, attribute: str | None
) -> ev.SkillLinked | None:
    if not (category or attribute):
        return None
    pack, old = draft.pack, draft.state.links.get(name)
    if category and not pack.skills.category_bonus:
        raise Refusal(f"{pack.name} has no skill categories.")
    if attribute and not pack.skills.attribute_percent:
        raise Refusal(f"In {pack.name}, attributes do not add to skills.")
    if category:
        known = [link.category for link in draft.state.links.values() if link.category]
        category = find(category, known) or valid_name(category, "category")
    if attribute and not exact(attribute, ["none"]):
        attribute = value_of(attribute, pack.attributes.also) or attribute
        attribute = pick(attribute, attribute_names(draft.state, pack), "attribute")
    chosen = category or (old and old.category), attribute or (old and old.attribute)
    new = SkillLink(*(None if not it or exact(it, ["none"]) else it for it in chosen))
    return None if new == old else ev.SkillLinked(name, old, new)


@verb(TOPIC, "attribute WHO NAME VALUE", "Sets an attribute.")
def attribute(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    rules, typed = draft.pack.attributes, valid_name(words.next("NAME"))
    typed = value_of(typed, rules.also) or typed
    if rules.only_these:
        name = pick(typed, rules.names, draft.pack.words.attribute.lower())
    else:
        name = exact(typed, attribute_names(draft.state, draft.pack)) or typed
    owners = [it.name for it in draft.state.characters.values() if exact(name, it.skills)]
    if rules.rolled and owners:
        raise Refusal(f"{name} is a skill of {listed(owners)}. Set it with `skill`.")
    value = whole_number(words.next("VALUE"), name, rules.low, rules.high)
    for character in who:
        set_number(draft, character, "attributes", name, value)


def set_number(
    draft: Draft,
    character: Character,
    section: Literal["attributes", "resources"],
    name: str,
    value: int | None,
    *,
    secret: bool = False,
) -> None:
    numbers: dict[str, int] = getattr(character, section)
    _require_room(character, numbers, name)
    draft.emit(ev.NumberSet(character.who, section, name, numbers.get(name), value), secret=secret)


def _require_room(character: Character, section: Mapping[str, object], name: str) -> None:
    if name not in section and len(section) >= limits.SHEET_LINES:
        raise Refusal(f"{character.name}'s sheet is at its limit of {limits.SHEET_LINES} of these.")


@verb(
    TOPIC,
    "specialty WHO SKILL NAME TAG=±N… [untrained]",
    "Sets a specialty, which applies where the scene or the check has one of its tags.",
)
def specialty(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    typed, name = words.next("SKILL"), valid_name(words.next("NAME"))
    for_skill = skill_named(draft.state, draft.pack, who, typed, insist=words.flag("untrained"))
    tags: dict[str, int] = {}
    for tag, value in words.all_options():
        if exact(tag, tags):
            raise Refusal(f"{tag}= is given twice. Keep one.")
        tags[valid_name(tag, "tag")] = whole_number(value, f"{tag}=")
    if not tags:
        raise words.refusal("A specialty needs a tag, such as quiet=+3.")
    for character in who:
        own_name = exact(name, character.specialties) or name
        _require_room(character, character.specialties, own_name)
        old = character.specialties.get(own_name)
        if old and not exact(old.skill, [for_skill]):
            raise Refusal(
                f"{character.name} has {own_name} for {old.skill}. Give this one another name, "
                "or drop that specialty first."
            )
        draft.emit(ev.SpecialtySet(character.who, own_name, old, Specialty(for_skill, tags)))


@verb(TOPIC, "resource WHO NAME N|±N", "Sets a resource such as torches, or changes it by ±N.")
def resource(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    typed, amount = valid_name(words.next("NAME")), words.next("N")
    number = whole_number(amount, "N")
    known = [name for it in draft.state.characters.values() for name in it.resources]
    spelling = exact(typed, (*draft.pack.resources, *known))
    for character in who:
        if is_signed(amount):
            change_resource(draft, character, spelling or _resource_meant(character, typed), number)
        else:
            _set_resource(draft, character, spelling or typed, number)


def _resource_meant(character: Character, typed: str) -> str:
    found = find(typed, character.resources)
    if not found and (meant := typo_of(typed, character.resources)):
        raise Refusal(
            f'"{typed}" looks like a slip for {meant}. To start a new resource, give N unsigned.'
        )
    return found or typed


def most_of(pack: Pack, resource: str) -> int:
    rule = value_of(resource, pack.resources)
    return (rule and rule.most) or limits.NUMBER


def change_resource(
    draft: Draft, character: Character, name: str, change: int, *, secret: bool = False
) -> None:
    character = draft.current(character)
    name = exact(name, (*character.resources, *draft.pack.resources)) or name
    if change < 0 and name not in character.resources:
        raise unknown(name, character.resources, f"resource of {character.name}'s called")
    _set_resource(draft, character, name, character.resources.get(name, 0) + change, secret)


def _set_resource(
    draft: Draft, character: Character, name: str, value: int, secret: bool = False
) -> None:
    most = most_of(draft.pack, name)
    # A house rule may have lowered the cap under what is held: coming down is always allowed.
    if not 0 <= value <= max(most, character.resources.get(name, 0)):
        edge = "below 0" if value < 0 else f"above {most:,}"
        raise Refusal(
            f"{character.name} has {character.resources.get(name, 0)} {name}, "
            f"which cannot go {edge} (to {value:,})."
        )
    set_number(draft, character, "resources", name, value, secret=secret)


_SECTIONS = {
    "skill": "skills",
    "attribute": "attributes",
    "specialty": "specialties",
    "resource": "resources",
}


@verb(
    TOPIC,
    "drop KIND [WHO] NAME [line=N]",
    "Deletes a skill, attribute, specialty, resource, clock or prepared scene (or a line of one).",
)
def drop(draft: Draft, words: Words) -> None:
    kind = pick(words.next("KIND"), [*_SECTIONS, "clock", "scene", "prepared"], "kind to drop")
    if kind == "clock":
        clocks.drop_clock(draft, words.next("NAME"))
    elif kind not in _SECTIONS:
        scenes.drop_prepared(draft, words.next("NAME"), words.option("line"))
    else:
        who = characters_named(draft.state, words.next("WHO"))
        held = [name for character in who for name in getattr(character, _SECTIONS[kind])]
        name = pick(words.next("NAME"), held, f"{kind} on that sheet called")
        for character in who:
            if own := exact(name, getattr(character, _SECTIONS[kind])):
                _drop_line(draft, character, kind, own)


def _drop_line(draft: Draft, character: Character, kind: str, name: str) -> None:
    if kind == "skill":
        draft.emit(ev.SkillSet(character.who, name, character.skills[name], None))
    elif kind == "specialty":
        draft.emit(ev.SpecialtySet(character.who, name, character.specialties[name], None))
    else:
        set_number(
            draft, character, "attributes" if kind == "attribute" else "resources", name, None
        )

"""Who is in the campaign."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.refusal import Refusal
from tracker.base.text import key, valid_name, valid_text
from tracker.campaign import events as ev
from tracker.campaign.state import Character, Hits
from tracker.commands import effects, sheet_line, turns
from tracker.commands.draft import Draft
from tracker.commands.health import require_hit_points
from tracker.commands.names import character_named, characters_named, free_name
from tracker.commands.verbs import Answer, verb
from tracker.commands.words import Words, whole_number

TOPIC = "Characters"


@verb(
    TOPIC,
    "add NAME hp=AMOUNT [npc] [hidden] [count=N] [like=WHO] [skills=TEXT]",
    "Adds a character. count=3 numbers them; like= copies a sheet, "
    "with being an NPC or hidden, and hp= is then optional.",
)
def add(draft: Draft, words: Words) -> Answer:
    name = valid_name(words.next("NAME"))
    npc, hidden = words.flag("npc"), words.flag("hidden")
    hit_points, count, like = words.option("hp"), words.option("count"), words.option("like")
    sheet = words.option("skills")
    words.finish()
    if like:
        model = character_named(draft.state, like)
        npc, hidden = npc or model.npc, hidden or model.hidden
    else:
        starting = {} if npc else {it: rule.start for it, rule in draft.pack.resources.items()}
        model = Character("", "", resources=starting)
    if hit_points:
        require_hit_points(draft.pack)
    elif draft.pack.health.hit_points and not like:
        raise words.refusal(f"{name} needs hit points, such as hp=20.")
    names = _new_names(draft, name, count)
    for each in names:
        hits = _full_hits(draft, hit_points, model)
        fresh = replace(model, id=draft.new_id(), name=each, npc=npc, hidden=hidden, away=False)
        join(draft, replace(fresh, hits=hits))
        sheet_line.enter(draft, each, sheet or "")
    return {"added": names}


def join(draft: Draft, character: Character) -> None:
    free_name(draft.state, character.name)
    if len(draft.state.characters) >= limits.CHARACTERS:
        raise Refusal(f"The roster is at its limit of {limits.CHARACTERS}. Remove someone first.")
    draft.emit(ev.Joined(character))


def _new_names(draft: Draft, name: str, count: str | None) -> list[str]:
    if count is None:
        return [name]
    first = draft.state.numbers.get(key(name), 0) + 1
    how_many = whole_number(count, "count=", 1, limits.CHARACTERS)
    return [f"{name} {number}" for number in range(first, first + how_many)]


def _full_hits(draft: Draft, amount: str | None, model: Character) -> Hits | None:
    if amount is None:
        return model.hits and Hits(model.hits.maximum, model.hits.maximum)
    maximum, rolled = draft.amount(amount)
    if maximum < 1 and not rolled:
        raise Refusal("hp= must be at least 1.")
    return Hits(max(maximum, 1), max(maximum, 1))


@verb(TOPIC, "remove WHO", "Removes characters, with their effects and the costs that they owe.")
def remove(draft: Draft, words: Words) -> None:
    leave(draft, characters_named(draft.state, words.next("WHO")))


def leave(draft: Draft, characters: list[Character]) -> None:
    for character in characters:
        draft.emit(ev.Left(character))
        effects.release(draft, character)
        for debt in draft.state.debts:
            if debt.who == character.id:
                draft.emit(ev.CostSettled(character.who, debt, "dropped"), secret=debt.secret)
        if place := draft.state.order.get(character.id):
            draft.emit(ev.InitiativeSet(character.who, place, None))
    turns.pass_on_if_vacant(draft)


@verb(TOPIC, "rename WHO NAME", "Renames a character. Their history follows them.")
def rename(draft: Draft, words: Words) -> None:
    character = character_named(draft.state, words.next("WHO"))
    edit(draft, character, "name", free_name(draft.state, words.next("NAME"), character))


def edit(
    draft: Draft, character: Character, detail: ev.Detail, value: bool | int | str | None
) -> None:
    # Being hidden is a secret; being revealed is not, though it is about someone hidden so far.
    who = replace(character.who, hidden=bool(value)) if detail == "hidden" else character.who
    draft.emit(ev.Edited(who, detail, getattr(character, detail), value), secret=detail == "notes")


def _switch(draft: Draft, typed: str, detail: ev.Detail, value: bool, state: str) -> None:
    named = characters_named(draft.state, typed)
    changing = [character for character in named if getattr(character, detail) != value]
    if not changing:
        raise Refusal(f"{named[0].name} is {state} already.")
    for character in changing:
        edit(draft, character, detail, value)


@verb(TOPIC, "away WHO", "Leaves an absent player's character out of `party` and of turns.")
def away(draft: Draft, words: Words) -> None:
    _switch(draft, words.next("WHO"), "away", True, "away")
    turns.pass_on_if_vacant(draft)


@verb(TOPIC, "back WHO", "Brings back a character who was away.")
def back(draft: Draft, words: Words) -> None:
    _switch(draft, words.next("WHO"), "away", False, "here")


@verb(TOPIC, "role WHO player|npc", "Makes a character a player's, or an NPC.")
def role(draft: Draft, words: Words) -> None:
    who, chosen = words.next("WHO"), words.keywords(["player", "npc"])
    if len(chosen) != 1:
        raise words.refusal("Say player or npc.")
    _switch(draft, who, "npc", chosen == ["npc"], "that")


@verb(TOPIC, "armour WHO N", "Sets armour, which is taken off each hit.")
def armour(draft: Draft, words: Words) -> None:
    if not draft.pack.health.armour:
        raise Refusal(f"In {draft.pack.name}, armour does not come off damage (health.armour).")
    for_each, value = words.next("WHO"), whole_number(words.next("N"), "Armour", 0)
    for character in characters_named(draft.state, for_each):
        edit(draft, character, "armour", value)


@verb(TOPIC, "level WHO N", "Sets a level. A higher one is logged as advancement.")
def level(draft: Draft, words: Words) -> None:
    for_each, value = words.next("WHO"), whole_number(words.next("N"), "A level", 0)
    for character in characters_named(draft.state, for_each):
        edit(draft, character, "level", value)


@verb(TOPIC, "notes WHO [TEXT]", "Sets the GM's notes on a character's sheet, or clears them.")
def notes(draft: Draft, words: Words) -> None:
    character = character_named(draft.state, words.next("WHO"))
    edit(draft, character, "notes", valid_text(words.text()))

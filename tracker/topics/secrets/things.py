"""The things that can be kept from the players."""

from typing import Literal, get_args

from tracker.campaign.state import Character, Clock, Effect, State

Thing = Character | Effect | Clock
ThingKind = Literal["character", "condition", "consequence", "clock"]
THING_KINDS: tuple[ThingKind, ...] = get_args(ThingKind)


def things(state: State) -> list[Thing]:
    return [*state.characters.values(), *state.effects.values(), *state.clocks.values()]


def is_secret(thing: Thing) -> bool:
    return thing.hidden if isinstance(thing, Character) else thing.secret


def kind_of(thing: Thing) -> ThingKind:
    if isinstance(thing, Effect):
        return thing.type
    return "clock" if isinstance(thing, Clock) else "character"


def names_of(thing: Thing) -> list[str]:
    if isinstance(thing, Effect):
        return [thing.label, thing.alias or thing.name, thing.name]
    return [thing.name]


def borne_by(candidates: list[Thing], characters: list[Character]) -> list[Thing]:
    """The effects among them that name one of these characters."""
    ids = {character.id for character in characters}
    return [thing for thing in candidates if isinstance(thing, Effect) and ids & set(thing.who)]

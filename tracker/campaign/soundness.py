"""Whether a state hangs together, so that a mis-edit is found on opening and never saved."""

from datetime import datetime

import msgspec

from tracker.campaign import events as ev
from tracker.campaign.kinds import KINDS
from tracker.campaign.state import Character, State

_EMPTY = State()
# Far wider than any game, and narrow enough to convert to every time zone.
_YEARS = range(1900, 9000)


def require_sound_time(time: datetime) -> None:
    if time.tzinfo is None or time.year not in _YEARS:
        raise ValueError(f"{time.isoformat()} is not a likely time with a time zone")


def require_sound_entry(entry: ev.Entry, before: State, after: State) -> None:
    """Every step is checked, not just the last, because undo can return to any of them."""
    require_sound_time(entry.at)
    if entry.kind not in KINDS:
        raise ValueError(f'there is no kind of entry "{entry.kind}"')
    for event in entry.events:
        # The only event whose value can have a wrong type for its place and still decode.
        if isinstance(event, ev.Edited):
            for value in event.before, event.after:
                msgspec.convert({"id": "", "name": "", event.detail: value}, Character)
    if after is not before:
        require_sound(after, before)


def require_sound(state: State, sound: State = _EMPTY) -> None:
    """Raises ValueError with the first fault. What it shares with `sound` is not checked again."""
    if state.characters is not sound.characters:
        for key, it in state.characters.items():
            if key != it.id:
                raise ValueError(f"{it.name} has the id {it.id} but is filed under {key}")
            if it.hits and it.hits.current > it.hits.maximum:
                raise ValueError(f"{it.name} has more hit points than the maximum")
    if state.effects is not sound.effects:
        for key, effect in state.effects.items():
            if key != effect.id:
                raise ValueError(f"{effect.name} has the id {effect.id} but is filed under {key}")
    if state.clocks is not sound.clocks:
        for clock in state.clocks.values():
            if clock.filled > clock.size:
                raise ValueError(f"the clock {clock.name} is more than full")
    _require_known_characters(state, sound)


def _require_known_characters(state: State, sound: State) -> None:
    someone_left = state.removed is not sound.removed
    present = [*state.order, *([state.turn.who] if state.turn else [])]
    if someone_left or state.effects is not sound.effects:
        present += [who for effect in state.effects.values() for who in effect.who]
    if someone_left or state.debts is not sound.debts:
        present += [debt.who for debt in state.debts]
    for character in present:
        if character not in state.characters:
            raise ValueError(f"there is no character with the id {character}")
    if state.costs is not sound.costs:
        for cost in state.costs:
            if cost.debt.who not in state.characters and cost.debt.who not in state.removed:
                raise ValueError(f"there was no character with the id {cost.debt.who}")

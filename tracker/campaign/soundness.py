"""Whether a state read from a file hangs together, so that a mis-edit is found on opening."""

import msgspec

from tracker.campaign.state import State


def require_sound(state: State) -> None:
    """Raises ValueError, or msgspec's ValidationError, with the first fault."""
    # Types are not checked when an event changes a detail of a character.
    msgspec.convert(msgspec.to_builtins(state), State)
    present = [who for effect in state.effects.values() for who in effect.who]
    present += [debt.who for debt in state.debts]
    present += [*state.order, *([state.turn.who] if state.turn else [])]
    for character in present:
        if character not in state.characters:
            raise ValueError(f"there is no character with the id {character}")
    for cost in state.costs:
        if cost.debt.who not in state.characters and cost.debt.who not in state.removed:
            raise ValueError(f"there was no character with the id {cost.debt.who}")
    for key, it in state.characters.items():
        if key != it.id:
            raise ValueError(f"{it.name} has the id {it.id} but is filed under {key}")
        if it.hits and it.hits.current > it.hits.maximum:
            raise ValueError(f"{it.name} has more hit points than the maximum")
    for key, effect in state.effects.items():
        if key != effect.id:
            raise ValueError(f"{effect.name} has the id {effect.id} but is filed under {key}")

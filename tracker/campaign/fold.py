"""Applying an event to a state. Replay is this and nothing else."""

import re
from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from tracker.base.text import key
from tracker.campaign import events as ev
from tracker.campaign.state import DIGITS, Character, State

T = TypeVar("T")

_COSTS_REMEMBERED = 40
_NUMBERED = re.compile(r"(.+) (\d{1,9})", re.ASCII)


def apply(state: State, event: ev.Event) -> State:
    match event:
        case ev.HitsChanged(who=who):
            return _with(state, replace(state.characters[who.id], hits=event.after))
        case ev.EffectChanged():
            return replace(state, effects=_set(state.effects, event.effect.id, event.after))
        case ev.TurnTaken():
            return _turn_taken(state, event)
        case ev.CostOwed(debt=debt):
            costs = tuple(cost for cost in state.costs if cost.debt != debt)
            return replace(state, debts=(*state.debts, debt), costs=costs)
        case ev.CostSettled(debt=settled, cost=cost):
            debts = tuple(debt for debt in state.debts if debt != settled)
            return replace(state, debts=debts, costs=(*state.costs, cost) if cost else state.costs)
        case ev.Joined(character=character):
            digit = next((it for it in DIGITS if it not in state.digits.values()), None)
            state = replace(
                state,
                removed=_set(state.removed, character.id, None),
                digits=_set(state.digits, character.id, digit),
            )
            return _numbered(_with(state, character), character.name)
        case ev.Left(character=character):
            return replace(
                state,
                characters=_set(state.characters, character.id, None),
                removed=_set(state.removed, character.id, character.who),
                digits=_set(state.digits, character.id, None),
            )
        case ev.Edited(who=who):
            character = replace(state.characters[who.id], **{event.detail: event.after})
            return _numbered(_with(state, character), character.name)
        case ev.SkillSet(who=who):
            return _on_sheet(state, who.id, "skills", event.name, event.after)
        case ev.SpecialtySet(who=who):
            return _on_sheet(state, who.id, "specialties", event.name, event.after)
        case ev.NumberSet(who=who):
            return _on_sheet(state, who.id, event.section, event.name, event.after)
        case ev.SkillLinked():
            return replace(state, links=_set(state.links, event.name, event.after))
        case ev.SceneStarted(scene=scene) | ev.TagsSet(after=scene):
            return replace(state, scene=scene)
        case ev.Prepared():
            return replace(state, prepared=_set(state.prepared, event.scene, event.after or None))
        case ev.ClockChanged():
            return replace(state, clocks=_set(state.clocks, event.name, event.after))
        case ev.TimePassed():
            return replace(state, seconds=state.seconds + event.seconds)
        case ev.InitiativeSet(who=who):
            return replace(state, order=_set(state.order, who.id, event.after))
        case ev.InitiativeEnded():
            return replace(state, order={}, round=0, turn=None, public_round=0, public_turn=None)
    return state


def carried_over(state: State) -> State:
    """The opening state of the next session. A few old costs stay, to be offered again."""
    costs = state.costs[-_COSTS_REMEMBERED:]
    # Nothing else names those who were removed, and all of them would swell every later header.
    debtors = {cost.debt.who for cost in costs}
    removed = {character: who for character, who in state.removed.items() if character in debtors}
    return replace(state, costs=costs, removed=removed)


def _set(table: Mapping[str, T], name: str, value: T | None) -> dict[str, T]:
    changed = dict(table)
    if value is None:
        changed.pop(name, None)
    else:
        changed[name] = value
    return changed


def _with(state: State, character: Character) -> State:
    return replace(state, characters=_set(state.characters, character.id, character))


def _on_sheet(state: State, who: str, section: str, name: str, value: object) -> State:
    character = state.characters[who]
    changed = _set(getattr(character, section), name, value)
    return _with(state, replace(character, **{section: changed}))


def _numbered(state: State, name: str) -> State:
    match = _NUMBERED.fullmatch(name)
    if not match or int(match[2]) <= state.numbers.get(key(match[1]), 0):
        return state
    return replace(state, numbers=_set(state.numbers, key(match[1]), int(match[2])))


def _turn_taken(state: State, event: ev.TurnTaken) -> State:
    state = replace(
        state, round=event.round, turn=event.turn, seconds=state.seconds + event.seconds
    )
    if event.secret:
        return state
    return replace(state, public_round=event.round, public_turn=event.who and event.who.id)

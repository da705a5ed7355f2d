"""The one projection behind everything made for players.

It returns ordinary states and entries with the secrets gone, so whatever draws those cannot leak.
Each event says what players see of it; this puts states and the order of entries together.
"""

from collections.abc import Collection, Iterable

from tracker.campaign.entry import Entry
from tracker.campaign.event import Event
from tracker.campaign.public import (
    public_character,
    public_clock,
    public_cost,
    public_debt,
    public_effect,
    public_scene,
    public_who,
)
from tracker.campaign.spans import has_come
from tracker.campaign.state import Effect, InitiativeSlot, State, Turn
from tracker.topics.entries import new_entry
from tracker.topics.turns.events import TurnTaken


def public_state(state: State) -> State:
    in_sight = {
        character.id: public_character(character)
        for character in state.characters.values()
        if not character.hidden
    }
    ranked = [character for character in state.in_order() if character in in_sight]
    order = {character: InitiativeSlot(0, place) for place, character in enumerate(ranked)}
    turn = state.public_turn if state.public_turn in order else None
    costs = tuple(
        public_cost(cost)
        for cost in state.costs
        if not cost.debt.secret and not state.who(cost.debt.who).hidden
    )
    debtors = {cost.debt.who for cost in costs}
    clocks = filter(None, map(public_clock, state.clocks.values()))
    return State(
        characters=in_sight,
        removed={who.id: public_who(who) for who in state.removed.values() if who.id in debtors},
        effects={effect.id: effect for effect in _public_effects(state, in_sight)},
        scene=state.scene and public_scene(state.scene),
        clocks={clock.name: clock for clock in clocks},
        debts=tuple(
            public_debt(debt) for debt in state.debts if not debt.secret and debt.who in in_sight
        ),
        costs=costs,
        order=order,
        round=state.public_round,
        turn=Turn(turn, order[turn]) if turn else None,
    )


def _public_effects(state: State, in_sight: Collection[str]) -> Iterable[Effect]:
    believed = filter(None, (_as_believed(state, effect) for effect in state.effects.values()))
    # By age: one that a secret effect has replaced must not move to the end of the list.
    for effect in sorted(believed, key=_age):
        # One that everyone in sight has used up may be waiting only for someone hidden.
        is_spent = effect.used_by and not any(map(effect.falls_on, in_sight))
        if not is_spent and (shown := public_effect(effect, in_sight)):
            yield shown


def _as_believed(state: State, effect: Effect) -> Effect | None:
    """What the players believe is there."""
    cover = effect.cover
    if not effect.secret:
        return effect
    return None if cover is None or (cover.ends and has_come(state, cover.ends)) else cover


def _age(effect: Effect) -> list[tuple[int, str]]:
    """Its id's numbers, in a form that sorts 9 before 10."""
    return [(len(part), part) for part in effect.id.split(".")]


def public_entries(session: int, standing: Iterable[Entry]) -> list[Entry]:
    """The entries that stand (`History.standing`), numbered afresh so that no gap shows.

    Each keeps only the day of its time: a pause would tell of entries in between.
    """
    public: list[Entry] = []
    held: tuple[Event, ...] = ()

    def publish(entry: Entry, events: tuple[Event, ...]) -> None:
        if events:
            day = entry.at.replace(hour=0, minute=0, second=0, microsecond=0)
            told = new_entry(f"{session}.{len(public) + 1}", day, "", events)
            if told.text:
                public.append(told)

    for entry in standing:
        events = tuple(filter(None, (event.public() for event in entry.events)))
        first = entry.events[0]
        if isinstance(first, TurnTaken) and first.secret:
            # What runs out on a hidden character's turn is told with the next public turn.
            held += events
        elif events and isinstance(first, TurnTaken):
            publish(entry, (events[0], *held, *events[1:]))
            held = ()
        elif events:
            publish(entry, held)
            publish(entry, events)
            held = ()
    return public

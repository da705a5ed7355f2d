"""The one projection behind everything made for players.

It returns ordinary states and entries with the secrets gone, so whatever draws those cannot leak.
Each is built from what may be shown, never copied whole: a new field stays private by default.
"""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tracker.campaign import events as ev
from tracker.campaign.events import Entry
from tracker.campaign.kinds import kind_of
from tracker.campaign.narration import entry_text
from tracker.campaign.spans import has_come
from tracker.campaign.state import Character, Cost, Debt, Effect, Hits, Place, State, Turn, Who


def public_state(state: State) -> State:
    seen = {it.id: _character(it) for it in state.characters.values() if not it.hidden}
    running = filter(None, (_running(state, effect) for effect in state.effects.values()))
    # By age: one that a secret effect has replaced must not move to the end of the list.
    effects = sorted(running, key=lambda it: [(len(part), part) for part in it.id.split(".")])
    ranked = [character for character in state.in_order() if character in seen]
    order = {character: Place(0, place) for place, character in enumerate(ranked)}
    turn = state.public_turn if state.public_turn in order else None
    return State(
        characters=seen,
        removed={it.id: it for it in state.removed.values() if not it.hidden},
        effects={it.id: shown for it in effects if (shown := _borne(it, seen))},
        scene=state.scene,
        clocks={name: clock for name, clock in state.clocks.items() if not clock.secret},
        debts=tuple(_debt(it) for it in state.debts if not it.secret and it.who in seen),
        costs=tuple(
            _cost(cost)
            for cost in state.costs
            if not cost.debt.secret and not state.who(cost.debt.who).hidden
        ),
        order=order,
        round=state.public_round,
        turn=Turn(turn, order[turn]) if turn else None,
    )


def public_entries(session: int, standing: Iterable[Entry]) -> list[Entry]:
    """The entries that stand (`History.standing`), numbered afresh so that no gap shows.

    Each keeps only the day of its time: a pause would tell of entries in between.
    """
    public: list[Entry] = []
    held: tuple[ev.Event, ...] = ()

    def publish(entry: Entry, events: tuple[ev.Event, ...]) -> None:
        if text := entry_text(events):
            day = entry.at.replace(hour=0, minute=0, second=0, microsecond=0)
            number = f"{session}.{len(public) + 1}"
            public.append(Entry(number, day, kind_of(events), text, "", events))

    for entry in standing:
        events = tuple(shown for event in entry.events if (shown := _event(event)))
        first = entry.events[0]
        if isinstance(first, ev.TurnTaken) and first.secret:
            # What runs out on a hidden character's turn is told with the next public turn.
            held += events
        elif events and isinstance(first, ev.TurnTaken):
            publish(entry, (events[0], *held, *events[1:]))
            held = ()
        elif events:
            publish(entry, held)
            publish(entry, events)
            held = ()
    return public


def _veiled(hits: Hits | None) -> Hits | None:
    return hits and Hits(min(hits.current, 1), 1, veiled=True)


def _character(it: Character) -> Character:
    if it.npc:
        return Character(it.id, it.name, npc=True, away=it.away, hits=_veiled(it.hits))
    return Character(
        it.id,
        it.name,
        away=it.away,
        hits=it.hits,
        armour=it.armour,
        level=it.level,
        skills=it.skills,
        attributes=it.attributes,
        specialties=it.specialties,
        resources=it.resources,
    )


def _running(state: State, effect: Effect) -> Effect | None:
    """What the players believe is there."""
    cover = effect.cover
    if not effect.secret:
        return effect
    return None if cover is None or (cover.ends and has_come(state, cover.ends)) else cover


def _borne(it: Effect, seen: Collection[str]) -> Effect | None:
    """One that everyone in sight has used up may be waiting only for someone hidden."""
    is_spent = it.used_by and not any(it.falls_on(character) for character in seen)
    return None if is_spent else _effect(it, seen)


def _effect(it: Effect, seen: Iterable[str]) -> Effect | None:
    """Without its course, which is the GM's plan. Before its onset there is nothing to see."""
    who = tuple(character for character in it.who if character in seen and it.falls_on(character))
    if it.secret or it.onset or (it.who and not who):
        return None
    return Effect(
        it.id,
        it.type,
        it.name,
        who,
        it.value,
        it.kind,
        it.skill,
        it.rule,
        it.own_value,
        it.alias,
        it.level,
        it.usual_span if it.lasts == "time" or it.then else it.lasts,
    )


def _debt(it: Debt) -> Debt:
    return Debt("", it.who, it.skill, it.stakes)


def _cost(it: Cost) -> Cost:
    return Cost(_debt(it.debt), it.session, it.kind, it.text)


def _check(it: ev.Check) -> ev.Check:
    # A choice such as the effect may have been moved by a secret modifier.
    return ev.Check(it.who, it.skill, it.outcome, it.outcome_name, None, it.stakes)


def _event(event: ev.Event) -> ev.Event | None:
    if isinstance(event, ev.EffectChanged):
        return _effect_changed(event)
    if event.secret:
        return None
    match event:
        case ev.Checked():
            return ev.Checked(_check(event.check))
        case ev.Opposed():
            # Each side's own outcome would tell of an NPC's skill; who won is what happened.
            first, second = (
                _check(_as_contested(side, event.winner)) for side in (event.first, event.second)
            )
            return ev.Opposed(first, second, event.verdict)
        case ev.HitsChanged(who=Who(npc=True)):
            return _npc_hits(event)
        case ev.Joined():
            return ev.Joined(_character(event.character))
        case ev.Left():
            return ev.Left(_character(event.character))
        case ev.CostOwed():
            return ev.CostOwed(event.who, _debt(event.debt))
        case ev.CostSettled():
            cost = event.cost and _cost(event.cost)
            return ev.CostSettled(event.who, _debt(event.debt), event.how, cost, event.stands)
        case ev.TurnTaken():
            return ev.TurnTaken(event.round, who=event.who)
        case ev.InitiativeSet(who=who, after=place):
            return (
                None
                if who.npc
                else ev.InitiativeSet(who, None, place and Place(place.initiative, 0))
            )
        case ev.Edited(detail="hidden"):
            return ev.Joined(Character(event.who.id, event.who.name, event.who.npc))
        case ev.Edited(detail="name" | "away" | "npc"):
            return event
        case ev.ClockChanged(before=before):
            return replace(event, before=None) if before and before.secret else event
        case ev.Edited() | ev.SkillSet() | ev.SpecialtySet() | ev.NumberSet() | ev.HitsChanged():
            return None if event.who.npc else event
        case (
            ev.SceneStarted() | ev.TagsSet() | ev.TimePassed() | ev.InitiativeEnded() | ev.Ruled()
            | ev.DiceRolled() | ev.Noted() | ev.SessionEnded()
        ):  # fmt: skip
            return event
    return None


def _as_contested(side: ev.Check, winner: Who | None) -> ev.Check:
    if side.who == winner:
        return replace(side, outcome="success", outcome_name="Success")
    return replace(side, outcome="failure", outcome_name="Failure")


def _npc_hits(event: ev.HitsChanged) -> ev.HitsChanged | None:
    before, after = _veiled(event.before), _veiled(event.after)
    fell = bool(after and after.current == 0 and before != after)
    if event.cause == "set" and not fell:
        return None
    amount = event.amount if event.cause == "damage" else 0
    return ev.HitsChanged(event.who, event.cause, before, after, amount, now=event.now * fell)


def _effect_changed(event: ev.EffectChanged) -> ev.EffectChanged | None:
    who = tuple(it for it in event.who if not it.hidden)
    seen = [it.id for it in who]
    # Using one up could tell of a secret check, or of a hidden character who has yet to.
    if event.why in ("replaced", "left", "used"):
        return None
    cover = event.effect.cover
    if cover and event.after is None and not cover.ends:
        # The players saw its cover all along, and now see that end.
        shown = _effect(cover, seen)
        return ev.EffectChanged(event.why, shown, None, who) if shown else None
    before, after = (it and _effect(it, seen) for it in (event.before, event.after))
    if event.secret or not (after if event.after else before):
        return None
    why = event.why if before else "set"
    return ev.EffectChanged(why, before, after, who, event.amount)

"""The game clock, initiative and turns."""

from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.campaign import events as ev
from tracker.campaign.modifiers import is_down
from tracker.campaign.spans import duration_text
from tracker.campaign.state import Character, Place, Turn
from tracker.commands import effects
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named
from tracker.commands.verbs import Answer, verb
from tracker.commands.words import Words

TOPIC = "Time and turns"


@verb(TOPIC, "time SPAN", "Game time passes, and whatever is due starts or ends.")
def time(draft: Draft, words: Words) -> None:
    pass_time(draft, words.next("SPAN") + words.text())


def pass_time(draft: Draft, span: str) -> None:
    seconds = effects.span_seconds(draft.pack, span)
    draft.emit(ev.TimePassed(seconds, duration_text(draft.pack, seconds)))
    effects.catch_up(draft)


@verb(
    TOPIC,
    "initiative WHO AMOUNT|out",
    "Puts characters in the order, highest first, or takes them out. `initiative end` ends it.",
)
def initiative(draft: Draft, words: Words) -> None:
    typed, amount = words.next("WHO"), words.maybe()
    if amount is None and exact(typed, ["end"]):
        if not (draft.state.order or draft.state.round):
            raise Refusal("There is no initiative order to end.")
        _end(draft)
        return
    if amount is None:
        raise words.refusal("AMOUNT is missing.")
    for character in characters_named(draft.state, typed):
        old = draft.state.order.get(character.id)
        if not exact(amount, ["out"]):
            value, rolled = draft.amount(amount)
            # The same number again must not move them behind a tie, or give a second turn.
            place = old if old and old.initiative == value else _new_place(draft, value)
            draft.emit(ev.InitiativeSet(character.who, old, place, rolled))
        elif old:
            draft.emit(ev.InitiativeSet(character.who, old, None))
    if not draft.events:
        raise Refusal(f"{typed} is not in the initiative order.")
    pass_on_if_vacant(draft)


def _new_place(draft: Draft, initiative: int) -> Place:
    places = [*draft.state.order.values(), *([draft.state.turn.place] if draft.state.turn else [])]
    return Place(initiative, 1 + max((place.arrival for place in places), default=0))


@verb(TOPIC, "next", "Starts the next turn, skipping whoever is Down or away.")
def next_turn(draft: Draft, words: Words) -> Answer:
    if not draft.state.order:
        raise Refusal("Nobody has initiative. Set it (initiative party d20), or use `round`.")
    return _advance(draft, whole_round=False)


@verb(TOPIC, "round", "Jumps to the top of the next round. It needs no initiative order.")
def next_round(draft: Draft, words: Words) -> Answer:
    if draft.state.order:
        return _advance(draft, whole_round=True)
    draft.emit(ev.TurnTaken(draft.state.round + 1, draft.pack.time.round_seconds))
    effects.catch_up(draft)
    return {"round": draft.state.round, "turn": None}


def pass_on_if_vacant(draft: Draft) -> None:
    """After whoever has the turn was removed, went away or left the order."""
    state = draft.state
    if state.turn is None:
        return
    if state.turn.who in state.order and not state.characters[state.turn.who].away:
        return
    if _able(draft):
        _advance(draft, whole_round=False)
    else:
        _end(draft)


def _end(draft: Draft) -> None:
    unseen = all(draft.state.characters[it].hidden for it in draft.state.order)
    draft.emit(ev.InitiativeEnded(), secret=unseen and not draft.state.public_round)
    effects.catch_up(draft)


def _able(draft: Draft) -> list[Character]:
    state, pack = draft.state, draft.pack
    present = [state.characters[it] for it in state.in_order() if not state.characters[it].away]
    return [
        character
        for character in present
        if not is_down(state, pack, character) or (pack.time.down_players_act and not character.npc)
    ]


def _advance(draft: Draft, *, whole_round: bool) -> Answer:
    state, able = draft.state, _able(draft)
    if not able:
        raise Refusal("Everyone in the order is Down or away. Use `initiative end`.")
    if state.turn is None:
        who, number, seconds = able[0], 1, 0
    else:
        waiting = [it for it in able if state.order[it.id].rank > state.turn.place.rank]
        if waiting and not whole_round:
            who, number, seconds = waiting[0], state.round, 0
        else:
            who, number, seconds = able[0], state.round + 1, draft.pack.time.round_seconds
    draft.emit(ev.TurnTaken(number, seconds, who.who, Turn(who.id, state.order[who.id])))
    effects.catch_up(draft)
    return {"round": number, "turn": who.name}

"""Finding the fights of a scene from its turns, opposed checks and damage, and summing them up."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tracker.base.lines import Line
from tracker.base.text import counted
from tracker.campaign.entry import Entry
from tracker.campaign.event import Event
from tracker.campaign.state import Hits, Who
from tracker.review.telling.wording import doing, falls, gets_up, marked, names_line, sentences
from tracker.topics.characters.events import Joined
from tracker.topics.checks.events import Checked, Opposed, checks_in
from tracker.topics.costs.events import CostSettled
from tracker.topics.health.events import HitsChanged
from tracker.topics.turns.events import InitiativeEnded, InitiativeSet, TimePassed, TurnTaken


@dataclass(frozen=True)
class Fight:
    entries: Sequence[Entry]

    @property
    def events(self) -> list[Event]:
        return [event for entry in self.entries for event in entry.events]

    def fighters(self) -> list[Who]:
        """The party first. The log does not say who was on which side."""
        everyone = {who.id: who for event in self._deeds() for who in event.about()}
        return sorted(everyone.values(), key=lambda who: who.npc)

    def line(self) -> Line:
        rounds = {event.round for event in self.events if isinstance(event, TurnTaken)}
        length = f" of {counted(len(rounds), 'round')}" if rounds else ""
        fighters = names_line(who.name for who in self.fighters())
        line = sentences(
            [[("A fight", "bold"), (f"{length} between ", ""), *fighters], *self._toll()]
        )
        return marked(line, any(event.secret for event in self._deeds()))

    def _deeds(self) -> list[Event]:
        return [
            event
            for event in self.events
            if _is_damage(event) or _is_turn(event) or checks_in([event])
        ]

    def _toll(self) -> Iterator[Line]:
        fallen: dict[str, str] = {}
        risen: dict[str, str] = {}
        hurt: dict[str, str] = {}
        for event in self.events:
            if not isinstance(event, HitsChanged):
                continue
            who = event.who
            if falls(event):
                fallen[who.id] = who.name
                risen.pop(who.id, None)
            elif gets_up(event) and who.id in fallen:
                risen[who.id] = fallen.pop(who.id)
            elif _is_damage(event) and event.after and _is_badly_hurt(event.after):
                hurt[who.id] = who.name
        if fallen:
            yield doing(list(fallen.values()), "falls", "fall")
        if risen:
            yield doing(list(risen.values()), "falls and gets up again", "fall and get up again")
        if names := [name for who, name in hurt.items() if who not in fallen | risen]:
            yield doing(names, "is badly hurt", "are badly hurt")


def fights_in(scene: Sequence[Entry]) -> Iterator[Fight]:
    for stretch in _stretches(scene):
        blows = [at for at in range(len(stretch)) if _is_blow(stretch, at)]
        turns = [at for at, entry in enumerate(stretch) if any(map(_is_turn, entry.events))]
        damage = [at for at, entry in enumerate(stretch) if any(map(_is_damage, entry.events))]
        if not (damage and (blows or turns)):
            continue
        start, end = min(blows + turns), max(blows + turns)
        # Once every foe has fallen, whatever still does damage is something else.
        if turns or not _is_won(stretch):
            end = max(end, damage[-1])
        while start and _leads_up(stretch[start - 1], stretch[start]):
            start -= 1
        fight = Fight(stretch[start : end + 1])
        if _has_two_sides(fight):
            yield fight


def _stretches(scene: Sequence[Entry]) -> Iterator[list[Entry]]:
    """Each holds one fight at most."""
    stretch: list[Entry] = []
    has_turns = False
    for entry in scene:
        is_new_foe = any(event.character.npc for event in entry.events_of(Joined))
        is_pause = isinstance(entry.events[0], TimePassed)
        if not has_turns and (is_pause or (is_new_foe and _is_won(stretch))):
            yield stretch
            stretch = []
        stretch.append(entry)
        has_turns |= any(map(_is_turn, entry.events))
        if entry.events_of(InitiativeEnded):
            yield stretch
            stretch, has_turns = [], False
    yield stretch


def _is_turn(event: Event) -> bool:
    is_place = isinstance(event, InitiativeSet) and event.after is not None
    return is_place or isinstance(event, TurnTaken | InitiativeEnded)


def _is_damage(event: Event) -> bool:
    return isinstance(event, HitsChanged) and event.cause == "damage"


def _is_badly_hurt(hits: Hits) -> bool:
    return not hits.veiled and 0 < hits.current * 2 <= hits.maximum


def _is_blow(stretch: Sequence[Entry], at: int) -> bool:
    """Damage to an NPC, or damage that comes of an NPC's check or an opposed one."""
    struck = [event.who for event in stretch[at].events_of(HitsChanged) if _is_damage(event)]
    if any(who.npc for who in struck):
        return True
    recent = [event for entry in stretch[max(at - 1, 0) : at + 1] for event in entry.events]
    is_contest = any(isinstance(event, Opposed) for event in recent)
    return bool(struck) and (is_contest or any(check.who.npc for check in checks_in(recent)))


def _is_won(stretch: Sequence[Entry]) -> bool:
    changes = (event for entry in stretch for event in entry.events_of(HitsChanged))
    latest = {event.who.id: event.after for event in changes if event.who.npc}
    return bool(latest) and not any(hits and hits.current for hits in latest.values())


def _leads_up(earlier: Entry, later: Entry) -> bool:
    """As an attack's roll and its cost lead up to its damage."""
    if any(map(_is_turn, later.events)) or checks_in(later.events):
        return False
    first = earlier.events[0]
    if isinstance(first, Checked):
        return len(earlier.events_of(Checked)) == 1
    return isinstance(first, Opposed | CostSettled) or _is_damage(first)


def _has_two_sides(fight: Fight) -> bool:
    """Turns among the party alone may be a race, and damage to NPCs alone a rockfall."""
    is_contest = any(isinstance(event, Opposed) for event in fight.events)
    return is_contest or len({who.npc for who in fight.fighters()}) == 2

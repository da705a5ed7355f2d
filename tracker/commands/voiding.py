"""Taking back an earlier entry: what it did is reversed on today's state."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base.matching import value_of
from tracker.base.refusal import Refusal
from tracker.base.text import shorten
from tracker.campaign import events as ev
from tracker.campaign.state import Character, Hits, Who
from tracker.commands import characters, clocks, effects, health, sheets, turns
from tracker.commands.draft import Draft
from tracker.commands.journal import TOPIC, gist
from tracker.commands.names import free_name
from tracker.commands.verbs import Answer, verb
from tracker.commands.voiding_effects import EffectReversal, require_unchanged, voided_entry
from tracker.commands.words import Words

_IRREVERSIBLE: dict[type[ev.Event], str] = {
    ev.SceneStarted: "all that followed happened in that scene. Start another scene instead",
    ev.TimePassed: "game time cannot run backwards",
    ev.TurnTaken: "the turns have moved on since",
    ev.InitiativeEnded: "that order is gone. Set initiative again instead",
    ev.Retracted: "it is itself an undo, a redo or a void",
    ev.SessionEnded: "it ended the session",
}


@verb(
    TOPIC,
    "void ID",
    "Takes back an earlier entry of this session: what it did is reversed, later rolls stand.",
    stands_alone=True,
)
def void(draft: Draft, words: Words) -> Answer:
    entry = _voidable(draft, words.next("ID"))
    standing = draft.history.standing()
    later = standing[standing.index(entry) + 1 :]
    draft.emit(ev.Retracted("void", entry.id, gist(entry)), secret=True)
    try:
        _Reversal(draft, entry, later).run()
    except Refusal as refusal:
        raise Refusal(f"{entry.id} cannot be voided: {refusal}") from None
    return {"voided": entry.id}


def _voidable(draft: Draft, typed: str) -> ev.Entry:
    history = draft.history
    entry = history.find(typed if "." in typed else f"{history.session}.{typed}")
    if entry is None:
        raise Refusal(
            f'Session {history.session} has no entry "{shorten(typed)}". Only entries of the open '
            f"session can be voided; their ids look like {history.session}.1."
        )
    if (status := history.status(entry)) != "live":
        raise Refusal(f"{entry.id} is {status} already.")
    for event in entry.events:
        if reason := _IRREVERSIBLE.get(type(event)):
            raise Refusal(f"{entry.id} cannot be voided: {reason}.")
    return entry


class _Reversal:
    def __init__(self, draft: Draft, entry: ev.Entry, later: Sequence[ev.Entry]) -> None:
        self._draft = draft
        self._entry = entry
        self._later = later
        self._newcomers = {it.character.id for it in entry.events if isinstance(it, ev.Joined)}
        self._effects = EffectReversal(draft, later)

    def run(self) -> None:
        draft, events = self._draft, self._entry.events
        for event in events:
            if isinstance(event, ev.Left):
                characters.join(draft, event.character)
        for event in reversed(events):
            about = {who.id for who in ev.involved(event)}
            if isinstance(event, ev.Joined):
                self._dismiss(event.character)
            elif not about or not about <= self._newcomers:
                self._reverse(event)
        turns.pass_on_if_vacant(draft)
        effects.catch_up(draft)

    def _reverse(self, event: ev.Event) -> None:
        draft, state = self._draft, self._draft.state
        match event:
            case ev.HitsChanged():
                self._hits(event)
            case ev.EffectChanged():
                self._effects.reverse(event)
            case ev.NumberSet(section="resources", before=int(before), after=int(after)):
                character = self._present(event.who)
                sheets.change_resource(
                    draft, character, event.name, before - after, secret=event.secret
                )
            case ev.NumberSet(who=who):
                numbers = getattr(self._present(who), event.section)
                self._restore(event, value_of(event.name, numbers))
            case ev.SkillSet(who=who):
                now = value_of(event.name, self._present(who).skills)
                self._restore(replace(event, advancement=False), now)
            case ev.SpecialtySet(who=who):
                self._restore(event, value_of(event.name, self._present(who).specialties))
            case ev.Edited():
                self._edit(event)
            case ev.InitiativeSet(who=who):
                self._present(who)
                self._restore(replace(event, rolled=None), state.order.get(who.id))
            case ev.SkillLinked():
                self._restore(event, state.links.get(event.name))
            case ev.TagsSet():
                self._restore(event, state.scene)
            case ev.Prepared():
                self._restore(event, value_of(event.scene, state.prepared) or ())
            case ev.ClockChanged():
                self._clock(event)
            case ev.CostOwed():
                self._forgive(event)
            case ev.CostSettled(debt=debt) if not voided_entry(draft.history, debt.check):
                draft.emit(ev.CostOwed(self._present(event.who).who, debt), secret=debt.secret)

    def _present(self, who: Who) -> Character:
        character = self._draft.state.characters.get(who.id)
        if character is None:
            raise Refusal(f"{who.name} has been removed since.")
        return character

    def _restore(
        self,
        event: ev.NumberSet | ev.SkillSet | ev.SpecialtySet | ev.InitiativeSet | ev.SkillLinked
        | ev.TagsSet | ev.Prepared,
        now: object,
    ) -> None:  # fmt: skip
        require_unchanged(now, event.after)
        self._draft.emit(replace(event, before=event.after, after=event.before))

    def _edit(self, event: ev.Edited) -> None:
        character = self._present(event.who)
        require_unchanged(getattr(character, event.detail), event.after)
        if event.detail == "name":
            free_name(self._draft.state, str(event.before), character)
        characters.edit(self._draft, character, event.detail, event.before)

    def _dismiss(self, newcomer: Character) -> None:
        for entry in self._later:
            if any(who.id == newcomer.id for event in entry.events for who in ev.involved(event)):
                raise Refusal(f"{newcomer.name} takes part in {entry.id}. Use `remove` instead.")
        characters.leave(self._draft, [self._present(newcomer.who)])

    def _hits(self, event: ev.HitsChanged) -> None:
        character = self._present(event.who)
        before, after, now = event.before, event.after, character.hits
        if before and after and now:
            maximum = max(now.maximum + before.maximum - after.maximum, 1)
            current = max(0, min(now.current + before.current - after.current, maximum))
            before = Hits(current, maximum, max(now.temp + before.temp - after.temp, 0))
        health.change_hits(self._draft, ev.HitsChanged(character.who, "set", now, before))

    def _clock(self, event: ev.ClockChanged) -> None:
        before, after = event.before, event.after
        now = value_of(event.name, self._draft.state.clocks)
        if before and after and replace(before, filled=after.filled) == after:
            if now:
                clocks.set_clock(self._draft, now, clocks.moved(now, before.filled - after.filled))
            return
        if before or not now:
            require_unchanged(now, after)
        clocks.set_clock(self._draft, now, before)

    def _forgive(self, event: ev.CostOwed) -> None:
        if event.debt in self._draft.state.debts:
            self._draft.emit(ev.CostSettled(event.who, event.debt, "dropped"), secret=event.secret)
        for entry in self._later:
            first = entry.events[0]
            if isinstance(first, ev.CostSettled) and first.debt == event.debt:
                raise Refusal(f"its cost was settled in {entry.id}. Void that first.")

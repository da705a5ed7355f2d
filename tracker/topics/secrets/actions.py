"""Hiding and revealing. The events are those of each thing's own topic."""

from typing import final

from msgspec.structs import replace

from tracker.base.matching import exact, unknown
from tracker.base.refusal import Refusal
from tracker.base.text import listed
from tracker.campaign.action import Action
from tracker.campaign.draft import Draft
from tracker.campaign.references import Whom
from tracker.campaign.state import Character, Clock, Effect
from tracker.topics.characters.events import edit
from tracker.topics.clocks.events import set_clock
from tracker.topics.effects.events import change_effect
from tracker.topics.secrets.things import (
    Thing,
    ThingKind,
    borne_by,
    is_secret,
    kind_of,
    names_of,
    things,
)


@final
class SetSecrecy(Action, frozen=True):
    secret: bool
    kind: ThingKind
    # The whole name of an effect or a clock.
    name: str = ""
    # The characters themselves, or whose effect it is.
    who: Whom = ()

    def perform(self, draft: Draft) -> None:
        found = self._things(draft)
        changing = [thing for thing in found if is_secret(thing) != self.secret]
        if not changing:
            raise Refusal(f"{found[0].name} is {'secret' if self.secret else 'public'} already.")
        # A wrong guess here cannot be taken back once the players have seen it.
        owners = {thing.who[0] for thing in changing if isinstance(thing, Effect) and thing.who}
        if self.kind == "condition" and len(owners) > 1 and not self.who:
            names = listed(draft.state.who(owner).name for owner in sorted(owners))
            raise Refusal(f"{names} have that condition. Say whose with who=.")
        for thing in changing:
            self._change(draft, thing)

    def _things(self, draft: Draft) -> list[Thing]:
        characters = draft.characters(self.who)
        if self.kind == "character" and characters:
            return list(characters)
        candidates = [thing for thing in things(draft.state) if kind_of(thing) == self.kind]
        candidates = borne_by(candidates, characters) if characters else candidates
        if found := [thing for thing in candidates if exact(self.name, names_of(thing))]:
            return found
        raise unknown(self.name, (thing.name for thing in candidates), self.kind)

    def _change(self, draft: Draft, thing: Thing) -> None:
        if isinstance(thing, Character):
            edit(draft, thing, "hidden", self.secret)
        elif isinstance(thing, Clock):
            set_clock(draft, thing, replace(thing, secret=self.secret))
        else:
            changed = replace(thing, secret=self.secret, cover=None)
            change_effect(draft, "hidden" if self.secret else "revealed", thing, changed)

"""Damage, healing, rest and harm."""

from typing import final

from msgspec.structs import replace

from tracker.base.numbers import within
from tracker.base.refusal import Refusal
from tracker.base.text import valid_name
from tracker.campaign.action import Action
from tracker.campaign.draft import Draft
from tracker.campaign.durations import Duration
from tracker.campaign.references import Group, Whom
from tracker.campaign.state import Character, Effect, Hits
from tracker.rules.amounts import Amount
from tracker.rules.pack import Pack
from tracker.topics.effects import lifecycle
from tracker.topics.effects.events import change_effect
from tracker.topics.effects.stacking import as_rule
from tracker.topics.health.events import HitsChanged, change_hits
from tracker.topics.turns.actions import PassTime


def require_hit_points(pack: Pack) -> None:
    if not pack.health.hit_points:
        instead = " Use `harm WHO LEVEL`." if pack.health.harm else ""
        raise Refusal(f"{pack.name} has no hit points.{instead}")


def _hits_of(draft: Draft, character: Character) -> Hits:
    require_hit_points(draft.pack)
    if character.hits is None:
        raise Refusal(f"{character.name} has no hit points yet. Set them with `hp WHO max=N`.")
    return character.hits


@final
class Damage(Action, frozen=True):
    who: Whom
    amount: Amount
    pierce: bool = False
    # So much armour is ignored.
    piercing: int | None = None

    def perform(self, draft: Draft) -> None:
        characters = draft.characters(self.who)
        amount, rolled = draft.roll(self.amount)
        ignored = within(self.piercing or 0, "pierce=", 0)
        armour_counts = draft.pack.health.armour and not self.pierce
        for character in characters:
            hits = _hits_of(draft, character)
            absorbed = min(max(character.armour - ignored, 0), amount) if armour_counts else 0
            from_temp = min(hits.temp, amount - absorbed)
            current = max(hits.current - (amount - absorbed - from_temp), 0)
            after = Hits(current, hits.maximum, hits.temp - from_temp)
            event = HitsChanged(
                character.who, "damage", hits, after, amount, absorbed=absorbed, rolled=rolled
            )
            change_hits(draft, event)


@final
class Heal(Action, frozen=True):
    who: Whom
    # None heals fully.
    amount: Amount | None

    def perform(self, draft: Draft) -> None:
        _heal(draft, draft.characters(self.who), self.amount)
        if not draft.events:
            raise Refusal("There is no harm to heal.")


@final
class Rest(Action, frozen=True):
    span: Duration | None = None
    # None heals fully.
    heal: Amount | None = None

    def perform(self, draft: Draft) -> None:
        if self.span:
            PassTime(self.span).perform(draft)
        party = draft.characters((Group("party"),))
        hurt = party if _heals_harm(draft.pack) else list(filter(_has_lost_hits, party))
        _heal(draft, hurt, self.heal)
        if not draft.events:
            raise Refusal("Nobody in the party is hurt. To pass time as well, give a span: rest 8h")


def _has_lost_hits(character: Character) -> bool:
    return character.hits is not None and character.hits.current < character.hits.maximum


def _heals_harm(pack: Pack) -> bool:
    return bool(pack.health.harm) and not pack.health.hit_points


def _heal(draft: Draft, characters: list[Character], amount: Amount | None) -> None:
    points, rolled = draft.roll(amount) if amount else (None, None)
    # Asked of one state, whose effects are then indexed just once.
    before = draft.state
    for character in characters:
        if _heals_harm(draft.pack):
            steps = len(draft.pack.health.harm) if points is None else points
            _ease_harm(draft, before.conditions(character.id), steps)
            continue
        hits = _hits_of(draft, character)
        healed = hits.maximum - hits.current if points is None else points
        after = replace(hits, current=min(hits.current + healed, hits.maximum))
        change_hits(draft, HitsChanged(character.who, "heal", hits, after, healed, rolled=rolled))


def _ease_harm(draft: Draft, conditions: list[Effect], steps: int) -> None:
    levels = draft.pack.health.harm
    for effect in conditions:
        if effect.rule in levels and steps:
            level = levels.index(effect.rule) - steps
            eased = as_rule(draft.pack, effect, levels[level]) if level >= 0 else None
            change_effect(draft, "better", effect, eased)


@final
class SetHitPoints(Action, frozen=True):
    """What is None stays as it is."""

    who: Whom
    current: int | None = None
    maximum: int | None = None
    temp: Amount | None = None

    def perform(self, draft: Draft) -> None:
        require_hit_points(draft.pack)
        if self.current is None and self.maximum is None and self.temp is None:
            raise Refusal("Say what to set: a number, max=N or temp=N.")
        temp, rolled = draft.roll(self.temp) if self.temp else (None, None)
        for character in draft.characters(self.who):
            new = self._new_hits(draft, character, temp)
            change_hits(
                draft, HitsChanged(character.who, "set", character.hits, new, rolled=rolled)
            )

    def _new_hits(self, draft: Draft, character: Character, temp: int | None) -> Hits:
        if self.maximum is None:
            old = _hits_of(draft, character)
            maximum = old.maximum
        else:
            maximum = within(self.maximum, "max=", 1)
            old = character.hits or Hits(maximum, maximum)
        current = min(old.current, maximum) if self.current is None else self.current
        if within(current, "Hit points", 0) > maximum:
            raise Refusal(
                f"{current} is above {character.name}'s maximum of {maximum}. Raise it (max=N)."
            )
        return Hits(current, maximum, old.temp if temp is None else temp)


@final
class Harm(Action, frozen=True):
    who: Whom
    level: int
    name: str = ""
    secret: bool = False

    def perform(self, draft: Draft) -> None:
        levels = draft.pack.health.harm
        if not levels:
            raise Refusal(f"{draft.pack.name} has no levels of harm. Use `damage`.")
        keyword = levels[within(self.level, "The level of harm", 1, len(levels)) - 1]
        alias = valid_name(self.name, "name of the harm") if self.name else None
        for character in draft.characters(self.who):
            effect = lifecycle.from_rule(draft, keyword, character)
            lifecycle.start(draft, replace(effect, alias=alias, secret=self.secret))

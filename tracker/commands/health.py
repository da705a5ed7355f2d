"""Hit points, and harm in games that have that instead."""

from msgspec.structs import replace

from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.base.text import valid_name
from tracker.campaign import events as ev
from tracker.campaign.modifiers import standing_text
from tracker.campaign.state import Character, Hits
from tracker.commands import effects, turns
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named
from tracker.commands.verbs import verb
from tracker.commands.words import Words, is_signed, whole_number
from tracker.rules.pack import Pack

TOPIC = "Health"


def require_hit_points(pack: Pack) -> None:
    if not pack.health.hit_points:
        instead = " Use `harm WHO LEVEL`." if pack.health.harm else ""
        raise Refusal(f"{pack.name} has no hit points.{instead}")


def _hits_of(draft: Draft, character: Character) -> Hits:
    require_hit_points(draft.pack)
    if character.hits is None:
        raise Refusal(f"{character.name} has no hit points yet. Set them with `hp WHO max=N`.")
    return character.hits


def change_hits(draft: Draft, event: ev.HitsChanged) -> None:
    before, after = (standing_text(draft.pack, hits) for hits in (event.before, event.after))
    well = "unwounded" if draft.pack.health.wounds else "up"
    draft.emit(replace(event, now="" if before == after else after or well))


@verb(TOPIC, "damage WHO AMOUNT [pierce]", "Deals damage, less armour unless it pierces.")
def damage(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    pierce = words.flag("pierce")
    deal(draft, who, words.next("AMOUNT"), pierce=pierce)


def deal(draft: Draft, who: list[Character], typed: str, *, pierce: bool) -> None:
    amount, rolled = draft.amount(typed)
    for character in map(draft.current, who):
        hits = _hits_of(draft, character)
        absorbed = 0 if pierce or not draft.pack.health.armour else min(character.armour, amount)
        from_temp = min(hits.temp, amount - absorbed)
        current = max(hits.current - (amount - absorbed - from_temp), 0)
        after = Hits(current, hits.maximum, hits.temp - from_temp)
        change_hits(
            draft, ev.HitsChanged(character.who, "damage", hits, after, amount, absorbed, rolled)
        )


@verb(TOPIC, "heal WHO AMOUNT|full", "Heals hit points or, in a game with harm, levels of it.")
def heal(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    _heal(draft, who, words.next("AMOUNT"))
    if not draft.events:
        raise Refusal("There is no harm to heal.")


def _heals_harm(pack: Pack) -> bool:
    return bool(pack.health.harm) and not pack.health.hit_points


def _heal(draft: Draft, who: list[Character], typed: str) -> None:
    amount, rolled = (None, None) if exact(typed, ["full"]) else draft.amount(typed)
    for character in who:
        if _heals_harm(draft.pack):
            _ease_harm(draft, character, len(draft.pack.health.harm) if amount is None else amount)
            continue
        hits = _hits_of(draft, character)
        healed = hits.maximum - hits.current if amount is None else amount
        after = replace(hits, current=min(hits.current + healed, hits.maximum))
        change_hits(draft, ev.HitsChanged(character.who, "heal", hits, after, healed, 0, rolled))


@verb(
    TOPIC,
    "rest [SPAN] [heal=AMOUNT]",
    "The party rests: time passes, then all heal fully or by heal=.",
)
def rest(draft: Draft, words: Words) -> None:
    if span := words.maybe():
        turns.pass_time(draft, span)
    party = characters_named(draft.state, "party")
    heals_harm = _heals_harm(draft.pack)
    hurt = [it for it in party if heals_harm or (it.hits and it.hits.current < it.hits.maximum)]
    _heal(draft, hurt, words.option("heal") or "full")
    if not draft.events:
        raise Refusal("Nobody in the party is hurt. To pass time as well, give a span: rest 8h")


@verb(TOPIC, "hp WHO [N] [max=N] [temp=N]", "Sets current, maximum and temporary hit points.")
def hp(draft: Draft, words: Words) -> None:
    require_hit_points(draft.pack)
    who = characters_named(draft.state, words.next("WHO"))
    typed = words.maybe(), words.option("max"), words.option("temp")
    words.finish()
    if not any(typed):
        raise words.refusal("Say what to set.")
    if any(text and is_signed(text) for text in typed):
        raise Refusal("`hp` sets values, so they take no sign. Use `damage` or `heal` for changes.")
    current = whole_number(typed[0], "Hit points", 0) if typed[0] else None
    maximum = whole_number(typed[1], "max=", 1) if typed[1] else None
    temp = whole_number(typed[2], "temp=", 0) if typed[2] else None
    for character in who:
        old = (
            Hits(maximum, maximum) if maximum and not character.hits else _hits_of(draft, character)
        )
        top = maximum or old.maximum
        if current is not None and current > top:
            raise Refusal(f"{current} is above {character.name}'s maximum of {top}. Add max=N.")
        new = Hits(
            min(old.current, top) if current is None else current,
            top,
            old.temp if temp is None else temp,
        )
        change_hits(draft, ev.HitsChanged(character.who, "set", character.hits, new))


@verb(
    TOPIC,
    "harm WHO LEVEL [TEXT] [secret]",
    "Deals harm, in a game that has it. A full level spills up.",
)
def harm(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    level, secret = words.next("LEVEL"), bool(words.flags_after_text("secret"))
    deal_harm(draft, who, level, words.text(), secret=secret)


def deal_harm(draft: Draft, who: list[Character], level: str, text: str, *, secret: bool) -> None:
    levels = draft.pack.health.harm
    if not levels:
        raise Refusal(f"{draft.pack.name} has no levels of harm. Use `damage`.")
    keyword = levels[whole_number(level, "The level of harm", 1, len(levels)) - 1]
    for character in who:
        effect = effects.of_rule(draft, keyword, character)
        alias = valid_name(text, "name of the harm") if text else None
        effects.start(draft, replace(effect, alias=alias, secret=secret))


def _ease_harm(draft: Draft, character: Character, steps: int) -> None:
    levels = draft.pack.health.harm
    for effect in draft.state.conditions(character.id):
        if effect.rule in levels and steps:
            level = levels.index(effect.rule) - steps
            eased = effects.as_rule(draft.pack, effect, levels[level]) if level >= 0 else None
            effects.change(draft, "better", effect, eased)

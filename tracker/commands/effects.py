"""The life of conditions and consequences: how they start, stack, run out and are used up."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.base.text import fold, key, shorten
from tracker.campaign import events as ev
from tracker.campaign.modifiers import effect_modifier, rule_of
from tracker.campaign.spans import UNIT_SECONDS, course_text, has_come
from tracker.campaign.state import Character, Effect, Moment
from tracker.commands.draft import Draft
from tracker.rules.pack import Condition, Pack

_UNITS = {"r": "rounds", "m": "minutes mins", "h": "hours hrs", "d": "days"}


def span_seconds(pack: Pack, typed: str) -> int:
    """`3r`, `10m`, `2h`, `5d`, or several together such as `1h30m`."""
    text = fold(typed).replace(" ", "")
    parts = re.findall(r"(\d{1,6})([a-z]+)", text, re.ASCII)
    sizes = {**UNIT_SECONDS, "r": pack.time.round_seconds}
    known = all(
        any(name.startswith(unit) for name in _UNITS.get(unit[0], "").split()) for _, unit in parts
    )
    is_span = known and "".join(number + unit for number, unit in parts) == text
    if is_span and (seconds := sum(int(number) * sizes[unit[0]] for number, unit in parts)):
        return seconds
    raise Refusal(
        f'"{shorten(typed)}" is not a span of time. Give 1 to 999,999 rounds, minutes, hours or '
        "days: 3r, 10m, 2h, 5d."
    )


def timed(draft: Draft, effect: Effect, span: str | None, onset: str | None = None) -> Effect:
    """The effect with its onset, and its span counted from that."""
    start = draft.state.seconds + (span_seconds(draft.pack, onset) if onset else 0)
    if onset:
        effect = replace(effect, onset=Moment(start, draft.state.turn))
    if span is None:
        return effect
    if lasts := exact(span, ("check", "scene", "ever")):
        return replace(effect, lasts=lasts)
    try:
        ends = Moment(start + span_seconds(draft.pack, span), draft.state.turn)
    except Refusal as refusal:
        raise Refusal(f"{refusal} An effect can also last for check, scene or ever.") from None
    return replace(effect, lasts="time", ends=ends)


def of_rule(draft: Draft, keyword: str, character: Character) -> Effect:
    lasts = draft.pack.conditions[keyword].lasts
    blank = Effect(draft.new_id(), "condition", "", (character.id,))
    return replace(as_rule(draft.pack, blank, keyword), lasts=lasts)


def as_rule(pack: Pack, effect: Effect, keyword: str) -> Effect:
    """The same affliction as another of the pack's conditions, with no course left."""
    rule = pack.conditions[keyword]
    return replace(
        effect,
        name=pack.condition_name(keyword),
        rule=keyword,
        value=rule.value,
        kind=rule.kind or pack.usual_kind,
        own_value=False,
        level=1,
        lasts="ever",
        onset=None,
        ends=None,
        then=None,
        used_by=(),
    )


def change(draft: Draft, why: ev.Why, before: Effect | None, after: Effect | None) -> None:
    effect = after or before
    assert effect is not None
    modifier = effect_modifier(draft.pack, effect)
    who = tuple(draft.state.who(character) for character in effect.who)
    amount = modifier.amount if after and modifier.value else ""
    # An onset is told as of its own moment, however much more time has passed in one step.
    since = min(draft.state.seconds, before.onset.seconds) if before and before.onset else None
    then = draft.state if since is None else replace(draft.state, seconds=since)
    span = course_text(then, draft.pack, after) if after else ""
    draft.emit(ev.EffectChanged(why, before, after, who, amount, span), secret=effect.secret)


def start(draft: Draft, effect: Effect) -> None:
    if len(draft.state.effects) >= limits.EFFECTS:
        raise Refusal(f"There are {limits.EFFECTS:,} effects, which is the limit. End some first.")
    change(draft, "set", None, _make_room(draft, effect))


def bring_back(draft: Draft, effect: Effect) -> None:
    """Unless another has taken its place since."""
    rule = rule_of(draft.pack, effect)
    if not any(bool(it.onset) == bool(effect.onset) for it in rivals_of(draft, effect)):
        change(draft, "set", None, _spilled(draft, effect) if rule and rule.slots else effect)


def become(draft: Draft, why: ev.Why, before: Effect, after: Effect) -> None:
    """An effect turns into another, which replaces what a new one would."""
    change(draft, why, before, _make_room(draft, after))


def rivals_of(draft: Draft, effect: Effect) -> list[Effect]:
    """The effects that this one would replace. One that has yet to set in leaves be what runs."""
    wanted = _identity(draft.pack, effect)
    others = (it for it in draft.state.effects.values() if it.id != effect.id)
    alike = (it for it in others if _identity(draft.pack, it) == wanted)
    return [it for it in alike if it.onset or not effect.onset]


def _identity(pack: Pack, effect: Effect) -> tuple[object, ...]:
    rule = rule_of(pack, effect)
    if rule and (rule.slots or (rule.levels and effect.onset)):
        return (effect.id,)
    name = (rule.ladder or effect.rule) if rule else key(effect.name)
    skill = key(effect.skill or "") if effect.type == "consequence" else ""
    return effect.type, frozenset(effect.who), name, key(effect.alias or ""), skill


def _make_room(draft: Draft, effect: Effect) -> Effect:
    """The effect as it will stand, once whatever it replaces has gone."""
    rule = rule_of(draft.pack, effect)
    if rule and rule.slots:
        return _spilled(draft, effect)
    for rival in rivals_of(draft, effect):
        if rule and rule.levels:
            effect = _one_level_more(draft, rule, rival, effect)
        change(draft, "replaced", rival, None)
        if effect.secret:
            effect = replace(effect, cover=effect.cover or (rival.cover if rival.secret else rival))
    return effect


def _one_level_more(draft: Draft, rule: Condition, held: Effect, added: Effect) -> Effect:
    """The levels are one effect, so it has room for the span of just one of them."""
    name = draft.state.who(held.who[0]).name
    if held.level >= (rule.levels or 0):
        raise Refusal(f"{name} has {held.label}, which is the highest level.")
    spanned = [it for it in (held, added) if it.lasts != rule.lasts]
    if len(spanned) > 1 or held.then or added.then:
        raise Refusal(
            f"{name} has {held.label}, and only one level can have a span of its own, with no "
            "then=. Name this one with as=, and it runs beside the other."
        )
    span = spanned[0] if spanned else added
    secret = added.secret or held.secret
    return replace(added, level=held.level + 1, lasts=span.lasts, ends=span.ends, secret=secret)


def _spilled(draft: Draft, effect: Effect) -> Effect:
    pack, levels = draft.pack, draft.pack.health.harm
    held = [it.rule for it in draft.state.conditions(effect.who[0]) if it.id != effect.id]
    for keyword in levels[levels.index(effect.rule or "") :]:
        if held.count(keyword) < (pack.conditions[keyword].slots or 0):
            if keyword == effect.rule:
                return effect
            course = {part: getattr(effect, part) for part in ("lasts", "onset", "ends", "then")}
            return replace(as_rule(pack, effect, keyword), **course)
    raise Refusal(f"{draft.state.who(effect.who[0]).name} has no room for more harm.")


def finish(draft: Draft, effect: Effect, why: ev.Why) -> None:
    """Its span is over: it ends, or becomes what its course says."""
    rule = rule_of(draft.pack, effect)
    if effect.then in draft.pack.conditions:
        following = as_rule(draft.pack, effect, effect.then)
        # The skill that the GM's own condition was limited to says nothing about the game's.
        following = following if rule else replace(following, skill=None)
        _become_or_end(draft, "course", effect, following)
    elif rule and effect.level > 1 and effect.lasts != rule.lasts:
        rest = replace(effect, level=effect.level - 1, lasts=rule.lasts, ends=None)
        change(draft, "better", effect, rest)
    else:
        change(draft, why, effect, None)


def _become_or_end(draft: Draft, why: ev.Why, before: Effect, after: Effect) -> None:
    try:
        become(draft, why, before, after)
    except Refusal:
        # Already at the worst that it could become. Time must pass all the same.
        change(draft, "expired", before, None)


def catch_up(draft: Draft) -> None:
    """Start and end whatever is due by the game clock, in the order that it fell due."""
    while due := [
        (moment.seconds, effect)
        for effect in draft.state.effects.values()
        if (moment := effect.onset or effect.ends) and has_come(draft.state, moment)
    ]:
        _, effect = min(due, key=lambda it: it[0])
        if effect.onset:
            _become_or_end(draft, "onset", effect, replace(effect, onset=None))
        else:
            finish(draft, effect, "expired")


def end_scene(draft: Draft) -> None:
    for effect in draft.state.effects.values():
        if effect.lasts == "scene" and not effect.onset and effect.id in draft.state.effects:
            finish(draft, effect, "expired")


def use_up(draft: Draft, character: Character, sources: Iterable[str]) -> None:
    """A `check` span on several characters is used up by each for themselves."""
    for source in sources:
        effect = draft.state.effects.get(source)
        if effect is None or effect.lasts != "check":
            continue
        used = replace(effect, used_by=(*effect.used_by, character.id))
        if any(used.falls_on(other) for other in draft.state.characters):
            change(draft, "used", effect, used)
        else:
            finish(draft, effect, "used")


def release(draft: Draft, character: Character) -> None:
    """Take a removed character out of every effect."""
    for effect in draft.state.effects.values():
        if character.id in effect.who:
            rest = replace(effect, who=tuple(it for it in effect.who if it != character.id))
            is_wanted = any(rest.falls_on(other) for other in rest.who)
            change(draft, "left", effect, rest if is_wanted else None)

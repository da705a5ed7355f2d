"""Conditions on characters, and the illness ladder."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.base.matching import exact, find, pick, same_stem, typo_of
from tracker.base.refusal import Refusal
from tracker.base.text import key, listed, valid_name
from tracker.campaign.modifiers import rule_of
from tracker.campaign.state import Character, Effect
from tracker.commands import effects
from tracker.commands.draft import Draft
from tracker.commands.names import characters_named, skill_named
from tracker.commands.verbs import verb
from tracker.commands.words import Words
from tracker.rules.modifiers import ModifierKind
from tracker.rules.pack import Pack

TOPIC = "Conditions"

Strength = tuple[int, ModifierKind]


@verb(
    TOPIC,
    "condition WHO NAME [±N] [skill=S] [for=SPAN] [as=NAME] [onset=SPAN] [then=CONDITION] "
    "[secret] [own] [untrained]",
    "Applies one of the game's conditions, or your own. as=, onset= and then= give an illness a "
    "name and a course. `own` insists on a name that looks like one of the game's.",
)
def condition(draft: Draft, words: Words) -> None:
    who = characters_named(draft.state, words.next("WHO"))
    name, strength = words.name("NAME"), take_strength(draft.pack, words)
    is_own, secret, skill = words.flag("own"), words.flag("secret"), take_skill(draft, words, who)
    span, onset, alias, then = (words.option(it) for it in ("for", "onset", "as", "then"))
    words.finish()
    for character in who:
        effect = new_condition(draft, character, name, strength, is_own=is_own)
        start_course(draft, replace(effect, skill=skill, secret=secret), alias, span, onset, then)


def start_course(
    draft: Draft,
    effect: Effect,
    alias: str | None,
    span: str | None,
    onset: str | None,
    then: str | None,
) -> None:
    """Start a condition with what was typed for as=, for=, onset= and then=."""
    if then:
        names = _rule_names(draft.pack)
        then = names[pick(then, names, f"condition in {draft.pack.name} called")]
    effect = replace(effect, alias=alias and valid_name(alias), then=then)
    effect = effects.timed(draft, effect, span, onset)
    if then and effect.lasts == "ever":
        raise Refusal("then= needs for=, to say when it follows.")
    effects.start(draft, effect)


def take_strength(pack: Pack, words: Words) -> Strength | None:
    """`±N` or, in a game that has them, `advantage` or `disadvantage`."""
    value = words.modifier()
    edges = {name: it.value for name, it in pack.situations.items() if it.kind == "advantage"}
    strengths: list[Strength] = [(edges[name], "advantage") for name in words.keywords(edges)]
    strengths += [] if value is None else [(value, pack.usual_kind)]
    if len(strengths) > 1:
        raise words.refusal("Give one modifier.")
    return strengths[0] if strengths else None


def take_skill(draft: Draft, words: Words, who: Sequence[Character]) -> str | None:
    typed = words.option("skill")
    if typed is None:
        return None
    who = who or list(draft.state.characters.values())
    return skill_named(draft.state, draft.pack, who, typed, insist=words.flag("untrained"))


def new_condition(
    draft: Draft,
    character: Character,
    typed: str,
    strength: Strength | None,
    *,
    is_own: bool = False,
) -> Effect:
    typed = valid_name(typed)
    keyword = None if is_own else _rule_named(draft.pack, typed, by_prefix=strength is None)
    if keyword is None:
        value, kind = strength or (0, draft.pack.usual_kind)
        return Effect(draft.new_id(), "condition", typed, (character.id,), value, kind)
    effect = effects.of_rule(draft, keyword, character)
    if strength is None:
        return effect
    return replace(effect, value=strength[0], kind=strength[1], own_value=True)


def _rule_names(pack: Pack) -> dict[str, str]:
    return {name: it for it in pack.conditions for name in (it, pack.condition_name(it))}


def _rule_named(pack: Pack, typed: str, *, by_prefix: bool) -> str | None:
    names = _rule_names(pack)
    if found := exact(typed, names):
        return names[found]
    if by_prefix and (found := find(typed, names)):
        return names[found]
    # Without a number it would do nothing, so `Exhausted` is taken for a near miss too.
    if meant := typo_of(typed, reversed(names)) or (
        by_prefix and same_stem(typed, reversed(names))
    ):
        raise Refusal(
            f'"{typed}" looks like a slip for {meant}. Did you mean that? '
            "For a condition of your own by this name, add the word `own`."
        )
    return None


def matching(typed: str, candidates: Sequence[Effect]) -> list[Effect]:
    """The effects that a name means: by their whole label, else by any part of it."""
    if whole := [effect for effect in candidates if key(effect.label) == key(typed)]:
        return whole
    names = {it.id: [it.name, it.alias or it.name, it.rule or it.name] for it in candidates}
    found = find(typed, (name for own in names.values() for name in own))
    return [effect for effect in candidates if found and exact(found, names[effect.id])]


def _the_one(character: Character, found: Sequence[Effect]) -> Effect:
    if len({effect.label for effect in found}) > 1:
        raise Refusal(f"{character.name} has {listed(it.label for it in found)}. Name one.")
    return found[-1]


@verb(TOPIC, "clear WHO NAME", "Ends a condition.")
def clear(draft: Draft, words: Words) -> None:
    who, typed = characters_named(draft.state, words.next("WHO")), words.next("NAME")
    held = {character.id: draft.state.conditions(character.id) for character in who}
    found = [(it, matches) for it in who if (matches := matching(typed, held[it.id]))]
    if not found:
        labels = listed(effect.label for own in held.values() for effect in own) or "none"
        raise Refusal(f'No condition "{typed}" on {listed(it.name for it in who)}. Has: {labels}.')
    for character, matches in found:
        effects.change(draft, "cleared", _the_one(character, matches), None)


@verb(TOPIC, "worsen WHO [NAME]", "One step down the illness ladder. It ends a planned course.")
def worsen(draft: Draft, words: Words) -> None:
    who, typed = characters_named(draft.state, words.next("WHO")), words.text()
    pack = draft.pack
    for character in who:
        effect = _ailment(draft, character, typed)
        if effect is None and pack.ladders():
            first_step = pack.ladder(pack.ladders()[0])[0]
            effects.start(draft, effects.of_rule(draft, first_step, character))
        elif effect is None:
            raise Refusal(f"{pack.name} has no illness ladder. Use `condition`.")
        # One that has not set in yet is a step above its first condition.
        elif worse := _stepped(pack, effect, 0 if effect.onset else 1):
            effects.become(draft, "onset" if effect.onset else "worse", effect, worse)
        else:
            raise Refusal(f"{character.name} has {effect.label}, which is the worst step.")


@verb(TOPIC, "recover WHO [NAME]", "One step up the illness ladder. It ends a planned course.")
def recover(draft: Draft, words: Words) -> None:
    who, typed = characters_named(draft.state, words.next("WHO")), words.text()
    ailments = [effect for it in who if (effect := _ailment(draft, it, typed, len(who) > 1))]
    if not ailments:
        raise Refusal(f"{listed(it.name for it in who)}: no illness to recover from.")
    for effect in ailments:
        better = None if effect.onset else _stepped(draft.pack, effect, -1)
        effects.change(draft, "better", effect, better)


def ailments_of(conditions: Sequence[Effect], pack: Pack) -> list[Effect]:
    """Of these conditions, those that can get better or worse by steps."""
    rules = ((effect, rule_of(pack, effect)) for effect in conditions)
    return [effect for effect, rule in rules if rule and (rule.ladder or rule.levels)]


def _ailment(
    draft: Draft, character: Character, typed: str, may_lack: bool = False
) -> Effect | None:
    held = ailments_of(draft.state.conditions(character.id), draft.pack)
    found = matching(typed, held) if typed else held
    if typed and not found and not may_lack:
        labels = listed(effect.label for effect in held) or "none"
        raise Refusal(f'{character.name} has no illness "{typed}". Has: {labels}.')
    running = [effect for effect in found if not effect.onset]
    # An illness and a later step of it that has yet to set in: the first is meant.
    if running and len({effect.alias for effect in found}) == 1:
        found = running
    return _the_one(character, found) if found else None


def _stepped(pack: Pack, effect: Effect, steps: int) -> Effect | None:
    """None past either end."""
    keyword = effect.rule or ""
    rule = pack.conditions[keyword]
    if rule.levels:
        level = effect.level + steps
        fits = 1 <= level <= rule.levels
        return replace(effects.as_rule(pack, effect, keyword), level=level) if fits else None
    ladder = pack.ladder(rule.ladder or "")
    step = ladder.index(keyword) + steps
    return effects.as_rule(pack, effect, ladder[step]) if 0 <= step < len(ladder) else None

"""The words of a check, read into all that is known before the dice fall."""

import re

from msgspec import Struct

from tracker.base import limits
from tracker.base.matching import exact, find, pick, typo_of, unknown, value_of
from tracker.base.refusal import Refusal
from tracker.base.text import counted, listed, title, valid_name, valid_text
from tracker.campaign.modifiers import (
    Automatic,
    Terms,
    automatic_for,
    is_down,
    is_left_out,
    modifiers_for,
    rule_of,
)
from tracker.campaign.ratings import Rating, rating_of, target_of
from tracker.campaign.state import Character
from tracker.commands.draft import Draft
from tracker.commands.names import GROUPS, characters_named, skill_named
from tracker.commands.scenes import parse_tags
from tracker.commands.words import Words, whole_number
from tracker.rules.dice import Die
from tracker.rules.modifiers import Modifier
from tracker.rules.pack import Pack
from tracker.rules.planned_check import PlannedCheck, plan_check

# In roll=, a die that the tracker is to throw.
UNTHROWN = "?"


class Attempt(Struct, frozen=True):
    character: Character
    skill: str
    rating: Rating
    terms: Terms
    automatic: list[Automatic]
    modifiers: list[Modifier]
    base_target: int | None
    plan: PlannedCheck
    choices: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]


class Request(Struct, frozen=True):
    """One skill, on the same terms, for one character or several."""

    attempts: list[Attempt]
    faces: list[int | None] | None
    stakes: str
    secret: bool
    is_group: bool = False

    def faces_by_attempt(self) -> list[list[int | None]]:
        sizes = [attempt.plan.dice.size for attempt in self.attempts]
        faces = self.faces or [None] * sum(sizes)
        if len(faces) != sum(sizes):
            throws = listed(f"{it.character.name}: {it.plan.dice.label}" for it in self.attempts)
            raise Refusal(f"Give {counted(sum(sizes), 'face')}, not {len(faces)} ({throws}).")
        return [faces[sum(sizes[:at]) : sum(sizes[: at + 1])] for at in range(len(sizes))]


def read_request(draft: Draft, words: Words) -> Request:
    state, pack = draft.state, draft.pack
    named = words.next("WHO")
    who, typed = characters_named(state, named), words.next("SKILL")
    skill = skill_named(state, pack, who, typed, insist=words.flag("untrained"))
    tags = _tags(words, who)
    automatic = {it.id: automatic_for(state, pack, it, skill, tags) for it in who}
    names = [name for own in automatic.values() for it in own for name in it.names]
    terms = Terms(
        _difficulty(pack, words),
        _situations(pack, words),
        _own_modifiers(pack, words),
        tags,
        _left_out(words, names, [it for own in automatic.values() for it in own]),
    )
    roll, stakes, secret = words.option("roll"), words.option("stakes"), words.flag("secret")
    choices, given = _choices(pack, words), _given_target(pack, words, terms)
    words.finish()
    attempts = []
    for character in who:
        rating = rating_of(state, pack, character, skill)
        modifiers = modifiers_for(state, pack, character, skill, terms)
        target = target_of(pack, rating, terms.difficulty, given)
        attempts.append(
            Attempt(
                character,
                skill,
                rating,
                terms,
                automatic[character.id],
                modifiers,
                target,
                plan_check(pack, rating.value, target, modifiers),
                _stepped(pack, choices, modifiers),
                _warnings(draft, character),
            )
        )
    faces = _faces(pack.plain_dice.die, roll) if roll else None
    stakes = valid_text(stakes or "", "text of the stakes")
    return Request(attempts, faces, stakes, secret, len(who) > 1 or bool(exact(named, GROUPS)))


def _tags(words: Words, who: list[Character]) -> tuple[str, ...]:
    tags = tuple(tag for text in words.options("tags") for tag in parse_tags(text))
    known = [tag for it in who for specialty in it.specialties.values() for tag in specialty.tags]
    for tag in tags:
        if not exact(tag, known) and (meant := typo_of(tag, known)):
            raise Refusal(f'No specialty here has the tag "{tag}". Did you mean {meant}?')
    return tags


def _one_of(words: Words, option: str, known: list[str]) -> str | None:
    """A keyword, given bare or as `option=`."""
    named = words.keywords(known) + [pick(it, known, option) for it in words.options(option)]
    if len(set(named)) > 1:
        raise Refusal(f"Give one {option}, not {' and '.join(named)}.")
    return named[0] if named else None


def _difficulty(pack: Pack, words: Words) -> str | None:
    steps = pack.difficulties()
    return (_one_of(words, "difficulty", steps) if steps else None) or pack.difficulty.default


def _situations(pack: Pack, words: Words) -> tuple[str, ...]:
    named = words.keywords(pack.situations)
    for name in named:
        if clash := next((it for it in pack.situations[name].excludes if it in named), None):
            raise Refusal(f"{name} and {clash} exclude each other. Keep one.")
    return tuple(named)


def _own_modifiers(pack: Pack, words: Words) -> tuple[Modifier, ...]:
    found = words.modifiers()
    if len(found) > limits.OWN_MODIFIERS:
        raise Refusal(f"A check takes at most {limits.OWN_MODIFIERS} modifiers of your own.")
    return tuple(
        Modifier(valid_name(label or "GM", "label"), value, pack.usual_kind)
        for value, label in found
    )


def _left_out(words: Words, names: list[str], automatic: list[Automatic]) -> tuple[str, ...]:
    left_out, labels = [], [it.modifier.label for it in automatic]
    for typed in words.options("without"):
        for part in [typed] if exact(typed, names) else typed.split(","):
            found = exact(part, names) or find(part, labels) or find(part, names)
            if found is None:
                raise unknown(part, labels, "automatic modifier on this check called")
            left_out.append(found)
    return tuple(left_out)


def _given_target(pack: Pack, words: Words, terms: Terms) -> int | None:
    if not pack.targets.is_given_by_gm:
        return None
    word = pack.words.target
    typed = words.option("target") or words.option(word.lower())
    is_named = pack.difficulty.acts_as == "target" and terms.difficulty
    if typed and is_named and terms.difficulty != pack.difficulty.default:
        raise Refusal(f"Give target= or {terms.difficulty}, not both.")
    if not typed and not is_named:
        words.finish()
        steps = f", or one of {listed(pack.difficulties())}" if pack.difficulty.steps else ""
        raise Refusal(f"The check needs its {word}: give target=N{steps}.")
    return whole_number(typed, word) if typed else None


def _choices(pack: Pack, words: Words) -> dict[str, str]:
    return {
        name: _one_of(words, name, choice.options) or choice.default
        for name, choice in pack.choices.items()
    }


def _stepped(
    pack: Pack, chosen: dict[str, str], modifiers: list[Modifier]
) -> tuple[tuple[str, str], ...]:
    """Each choice, such as the effect, after the modifiers that move it."""
    stepped = []
    for name, option in chosen.items():
        options = pack.choices[name].options
        at = options.index(option) + sum(it.value for it in modifiers if it.choice == name)
        stepped.append((name, options[max(0, min(at, len(options) - 1))]))
    return tuple(stepped)


def choice_label(pack: Pack, name: str, option: str) -> str:
    note = value_of(option, pack.choices[name].notes)
    return f"{title(option)} ({note})" if note else title(option)


def _warnings(draft: Draft, character: Character) -> tuple[str, ...]:
    conditions = [it for it in draft.state.conditions(character.id) if not it.onset]
    rules = [rule for it in conditions if (rule := rule_of(draft.pack, it)) and rule.warning]
    warnings = [f"{character.name} {rule.warning}" for rule in rules]
    if is_down(draft.state, draft.pack, character):
        warnings.append(f"{character.name} is {draft.pack.words.down}")
    return tuple(dict.fromkeys(warnings))


def split_faces(die: Die, typed: str) -> list[str]:
    """Fudge dice are typed as numbers or as signs, which need nothing between them: `+-0+`."""
    return re.findall(r"[+-]?1|[^\s,]" if die.is_fudge else r"[^\s,]+", typed.replace("−", "-"))


def _faces(die: Die, typed: str) -> list[int | None]:
    # A percentile pair shows 100 as 00, and Fudge dice show only signs.
    spellings = {"00": "100"} if die.high == 100 else {"+": "1", "-": "-1"} if die.is_fudge else {}
    return [
        None
        if face == UNTHROWN
        else whole_number(spellings.get(face, face), f"A face of a {die.name}", die.low, die.high)
        for face in split_faces(die, typed)
    ]


def left_out_labels(attempt: Attempt) -> tuple[str, ...]:
    without = attempt.terms.without
    return tuple(it.modifier.label for it in attempt.automatic if is_left_out(it, without))

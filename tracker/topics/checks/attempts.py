"""From what the GM asks for to all that is known of a check before the dice fall."""

from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from tracker.base import limits
from tracker.base.matching import exact, find, find_by_any_word, pick, typo_of, unknown, value_of
from tracker.base.numbers import within
from tracker.base.refusal import Refusal
from tracker.base.text import counted, listed, title, valid_name, valid_text
from tracker.campaign.draft import Draft
from tracker.campaign.modifiers import (
    Automatic,
    Terms,
    applying,
    automatic_for,
    is_left_out,
    modifiers_for,
    rule_of,
)
from tracker.campaign.ratings import Rating, rating_of, save_ability, target_of
from tracker.campaign.references import Group, Whom
from tracker.campaign.roll_rules import Occasion
from tracker.campaign.standing import conditions_in_force, is_down, saves_owed
from tracker.campaign.state import Character, OwedSave, Record
from tracker.rules.modifiers import Modifier
from tracker.rules.pack import Pack
from tracker.rules.planned_check import PLAIN, PlannedCheck, Special, plan_check
from tracker.rules.strength import Strength
from tracker.topics.scenes.actions import valid_tags
from tracker.topics.sheets.names import skill_named

# The faces of real dice, with None for each die that the tracker is to throw.
Faces = tuple[int | None, ...]
_CHECK = Occasion()


class OwnModifier(Record, frozen=True):
    strength: Strength
    label: str = ""


class CheckRequest(Record, frozen=True):
    """One skill, on the same terms, for one character or several."""

    who: Whom
    skill: str
    # Insists on the skill's name.
    untrained: bool = False
    difficulty: str | None = None
    # In a game where the GM gives it.
    target: int | None = None
    situations: tuple[str, ...] = ()
    # Those that are not at the game's default, such as ("position", "desperate").
    choices: tuple[tuple[str, str], ...] = ()
    modifiers: tuple[OwnModifier, ...] = ()
    tags: tuple[str, ...] = ()
    # The names of automatic modifiers to leave out.
    without: tuple[str, ...] = ()
    faces: Faces | None = None
    stakes: str | None = None
    secret: bool = False
    # Situations that a helper pays for, such as ("assist", Nyx).
    helpers: tuple[tuple[str, Whom], ...] = ()
    leader: Whom | None = None
    # The clock that the effect fills.
    clock: str | None = None

    @property
    def names_a_group(self) -> bool:
        return any(isinstance(reference, Group) for reference in self.who)


class Attempt(Struct, frozen=True, kw_only=True):
    """One character's part in a request."""

    character: Character
    skill: str
    rating: Rating
    terms: Terms
    automatic: list[Automatic]
    modifiers: list[Modifier]
    base_target: int | None
    plan: PlannedCheck
    choices: tuple[tuple[str, str], ...]
    stakes: str
    warnings: tuple[str, ...]
    # The save that this answers.
    owed: OwedSave | None = None

    def left_out_labels(self) -> tuple[str, ...]:
        return tuple(
            automatic.modifier.label
            for automatic in self.automatic
            if is_left_out(automatic, self.terms.without)
        )


def attempts_of(
    draft: Draft, request: CheckRequest, occasion: Occasion = _CHECK, special: Special = PLAIN
) -> list[Attempt]:
    state, pack, characters = draft.state, draft.pack, draft.characters(request.who)
    skill = skill_named(draft, characters, request.skill, insist=request.untrained)
    tags = _tags(request, characters)
    _require_other_helpers(draft, request, characters)
    setting = Terms(tags=tags, occasion=occasion)
    automatic = {who.id: automatic_for(state, pack, who, skill, setting) for who in characters}
    terms = Terms(
        difficulty=_difficulty(pack, request),
        situations=_situations(pack, request),
        own=_own_modifiers(pack, request),
        tags=tags,
        without=_left_out(request, [each for own in automatic.values() for each in own]),
        occasion=occasion,
    )
    stakes = valid_text(request.stakes or "", "text of the stakes")

    def attempt(character: Character) -> Attempt:
        rating = _rating(draft, character, skill, occasion)
        owed = _save_answered(draft, request, character, skill)
        given = owed.target if owed else _given_target(pack, request, terms)
        deciding = [it for it in applying(automatic[character.id], terms.without) if it.result]
        modifiers = modifiers_for(state, pack, character, skill, terms)
        target = target_of(pack, rating, terms.difficulty, given)
        return Attempt(
            character=character,
            skill=skill,
            rating=rating,
            terms=terms,
            automatic=automatic[character.id],
            modifiers=modifiers,
            base_target=target,
            plan=plan_check(pack, rating.value, target, modifiers, _decided(special, deciding)),
            choices=() if occasion.kind == "save" else _choices(pack, request, modifiers),
            stakes=stakes,
            warnings=(*_warnings(draft, character, terms, skill), *map(_verdict, deciding)),
            owed=owed,
        )

    return [attempt(character) for character in characters]


def _rating(draft: Draft, character: Character, skill: str, occasion: Occasion) -> Rating:
    rating = rating_of(draft.state, draft.pack, character, skill)
    gear = character.gear.get(occasion.weapon or "")
    # Where a rating is a bonus, a weapon's own can be all of it; and a death save has none.
    needs_none = occasion.kind == "save" or (draft.pack.attacks.defence and gear and gear.mod)
    if rating.untrained and needs_none:
        return Rating(rating.value, draft.pack.mechanic.rating_text(rating.value))
    return rating


def _save_answered(
    draft: Draft, request: CheckRequest, character: Character, skill: str
) -> OwedSave | None:
    ability = save_ability(draft.pack, skill)
    if ability is None or request.difficulty:
        return None
    own = (it for it in saves_owed(draft.state) if it.who == character.id)
    fitting = (
        it for it in own if exact(it.ability, [ability]) and request.target in (None, it.target)
    )
    return next(fitting, None)


def _decided(special: Special, deciding: list[Automatic]) -> Special:
    results = {automatic.result for automatic in deciding}
    special = replace(special, always="failure") if "failure" in results else special
    return replace(special, successes_are_critical=True) if "critical" in results else special


def _verdict(automatic: Automatic) -> str:
    result = "it fails whatever is rolled" if automatic.result == "failure" else "a hit is critical"
    return f"{automatic.modifier.label}: {result}"


def _require_other_helpers(draft: Draft, request: CheckRequest, rollers: list[Character]) -> None:
    for _, whom in request.helpers:
        if (helper := draft.character(whom)) in rollers and len(rollers) == 1:
            raise Refusal(f"{helper.name} is the one who rolls. Name someone else to help.")


def faces_for_each(request: CheckRequest, attempts: list[Attempt]) -> list[Faces]:
    """The dice of modifiers follow each check's own. The tracker throws those that are left out."""
    own = [attempt.plan.dice.size for attempt in attempts]
    whole = [attempt.plan.size for attempt in attempts]
    faces = request.faces or (None,) * sum(own)
    is_single = len(attempts) == 1 and own[0] <= len(faces) <= whole[0]
    if len(faces) not in (sum(own), sum(whole)) and not is_single:
        dice = listed(f"{each.character.name}: {each.plan.label}" for each in attempts)
        or_all = f" or {sum(whole)}" if whole != own else ""
        raise Refusal(f"Give {counted(sum(own), 'face')}{or_all}, not {len(faces)} ({dice}).")
    left = iter(faces)
    shares = [tuple(islice(left, size)) for size in (own if len(faces) == sum(own) else whole)]
    return [
        share + (None,) * (size - len(share)) for share, size in zip(shares, whole, strict=True)
    ]


def _tags(request: CheckRequest, characters: list[Character]) -> tuple[str, ...]:
    tags = valid_tags(request.tags)
    known = [
        tag
        for character in characters
        for specialty in character.specialties.values()
        for tag in specialty.tags
    ]
    for tag in tags:
        if not exact(tag, known) and (meant := typo_of(tag, known)):
            raise Refusal(f'No specialty here has the tag "{tag}". Did you mean {meant}?')
    return tags


def _difficulty(pack: Pack, request: CheckRequest) -> str | None:
    if request.difficulty is None:
        return pack.difficulty.default
    return pick(request.difficulty, pack.difficulty.steps, "difficulty")


def _situations(pack: Pack, request: CheckRequest) -> tuple[str, ...]:
    named = [pick(name, pack.situations, "situation") for name in request.situations]
    helped = (pick(name, pack.situations, "situation") for name, _ in request.helpers)
    named += [name for name in helped if name not in named]
    for name in named:
        for other in pack.situations[name].excludes:
            if other in named:
                raise Refusal(f"{name} and {other} exclude each other. Keep one.")
    return tuple(named)


def _own_modifiers(pack: Pack, request: CheckRequest) -> tuple[Modifier, ...]:
    if len(request.modifiers) > limits.OWN_MODIFIERS:
        raise Refusal(f"A check takes at most {limits.OWN_MODIFIERS} modifiers of your own.")
    return tuple(
        own.strength.as_modifier(pack, valid_name(own.label or "GM", "label"))
        for own in request.modifiers
    )


def _left_out(request: CheckRequest, automatic: list[Automatic]) -> tuple[str, ...]:
    names = [name for each in automatic for name in each.names]
    labels = [each.modifier.label for each in automatic]
    left_out = []
    for typed in request.without:
        for part in [typed] if exact(typed, names) else typed.split(","):
            found = exact(part, names) or find(part, labels) or find_by_any_word(part, names)
            if found is None:
                raise unknown(part, labels, "automatic modifier on this check called")
            left_out.append(found)
    return tuple(left_out)


def _given_target(pack: Pack, request: CheckRequest, terms: Terms) -> int | None:
    if not pack.targets.is_given_by_gm:
        return None
    word = pack.words.target
    is_named = pack.difficulty.acts_as == "target" and terms.difficulty
    if request.target is not None:
        if is_named and terms.difficulty != pack.difficulty.default:
            raise Refusal(f"Give target= or {terms.difficulty}, not both.")
        return within(request.target, word)
    if not is_named:
        steps = f", or one of {listed(pack.difficulties())}" if pack.difficulty.steps else ""
        raise Refusal(f"The check needs its {word}: give target=N{steps}.")
    return None


def _choices(
    pack: Pack, request: CheckRequest, modifiers: list[Modifier]
) -> tuple[tuple[str, str], ...]:
    """Each choice, such as the effect, after the modifiers that move it."""
    chosen, moved = dict(request.choices), []
    for name, choice in pack.choices.items():
        option = pick(chosen.get(name, choice.default), choice.options, name)
        steps = sum(modifier.value for modifier in modifiers if modifier.choice == name)
        moved.append((name, choice.moved(option, steps)))
    return tuple(moved)


def choice_label(pack: Pack, name: str, option: str) -> str:
    note = value_of(option, pack.choices[name].notes)
    return f"{title(option)} ({note})" if note else title(option)


def _warnings(draft: Draft, character: Character, terms: Terms, skill: str) -> tuple[str, ...]:
    state, pack = draft.state, draft.pack
    running = [effect for effect in state.conditions(character.id) if not effect.onset]
    rules = [rule_of(pack, effect) for effect in running]
    rules += [it.rule for it in conditions_in_force(state, pack, character) if it.effect]
    warnings = [f"{character.name} {rule.warning}" for rule in rules if rule and rule.warning]
    if is_down(state, pack, character):
        warnings.append(f"{character.name} is {pack.words.down}")
    # A save is no action, so nothing keeps anyone from it.
    is_save = "save" in terms.occasion.kinds(pack, skill)
    return () if is_save else tuple(dict.fromkeys(warnings))

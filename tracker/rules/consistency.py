"""Checks across a pack's keys: what one names, another must define."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.matching import exact, hint
from tracker.base.text import key
from tracker.base.toml_files import Mistake
from tracker.rules.pack import Condition, ModifierKind, Pack, Situation
from tracker.rules.throws import check_dice

# Words that `check` reads itself.
_RESERVED = ("secret", "untrained", "ratio", "vs", "roll", "stakes", "without", "tags", "target")


def made_consistent(pack: Pack) -> Pack:
    """The pack with each reference spelt as its definition is; raises the first mistake."""
    _check_dice(pack)
    _check_outcomes(pack)
    _check_sheets(pack)
    _check_words(pack)
    _check_opposed(pack)
    _require(bool(pack.costs.kinds), "costs.kinds", "expected at least one kind of cost.")
    _require(not exact("none", pack.costs.kinds), "costs.kinds.none", "`none` declines a cost.")
    unders = [band.under for band in pack.health.wounds]
    _require(len(set(unders)) == len(unders), "health.wounds", "two bands have the same `under`.")
    for name, resource in pack.resources.items():
        fits = resource.most is None or resource.start <= resource.most
        _require(fits, f"resources.{name}.start", "expected no more than `most`.")
    default = pack.difficulty.default
    if default:
        default = _defined(default, pack.difficulty.steps, "difficulty.default")
    harm = [_defined(level, pack.conditions, "health.harm") for level in pack.health.harm]
    also = {
        name: _defined(attribute, pack.attributes.names, f"attributes.also.{name}")
        for name, attribute in pack.attributes.also.items()
    }
    return replace(
        pack,
        attributes=replace(pack.attributes, also=also),
        difficulty=replace(pack.difficulty, default=default),
        health=replace(pack.health, harm=harm),
        choices={
            name: replace(it, default=_defined(it.default, it.options, f"choices.{name}.default"))
            for name, it in pack.choices.items()
        },
        situations={name: _situation(pack, name) for name in pack.situations},
        conditions={name: _condition(pack, name, harm) for name in pack.conditions},
    )


def _require(holds: bool, where: str, problem: str) -> None:
    if not holds:
        raise Mistake(where, problem)


def _defined(name: str, names: Iterable[str], where: str) -> str:
    found = exact(name, names)
    if found is None:
        raise Mistake(where, f'"{name}" is not defined. {hint(name, names)}'.strip())
    return found


def _check_dice(pack: Pack) -> None:
    dice = check_dice(pack.check.dice)
    if dice is None:
        raise Mistake("check.dice", 'expected dice such as "d20", "2d6", "d100" or "4dF".')
    count, die = dice
    _require(
        count * len(die.faces) <= limits.CHECK_DICE_FACES,
        "check.dice",
        f"expected at most {limits.CHECK_DICE_FACES} faces on all the dice together.",
    )
    for name, naturals in ("success", pack.criticals.success), ("failure", pack.criticals.failure):
        low, high = die.low * count, die.high * count
        fits = naturals is None or low <= naturals.low <= naturals.high <= high
        _require(fits, f"criticals.{name}", f"expected low and high, in order, in {low} to {high}.")
    if pack.is_pool:
        _require(count == 1, "check.dice", 'a pool takes its size from the rating: write "d6".')
        _require(len(die.faces) <= 20, "check.dice", "expected at most 20 sides in a pool.")
        _require(not pack.rolls_under, "check.roll", 'expected "over" for a pool.')
        fits = pack.check.target in ("given", "none")
        _require(fits, "check.target", 'expected "none" or "given" for a pool.')
    tops = pack.criticals.top_faces
    _require(not tops or pack.is_pool, "criticals.top_faces", 'needs check.read = "highest".')
    _require(not tops or tops <= 3, "criticals.top_faces", "expected at most 3.")
    fits = not pack.rolls_under or pack.check.target != "none"
    _require(fits, "check.target", "rolling under needs a target.")


def _check_outcomes(pack: Pack) -> None:
    bands = pack.outcomes
    fits = bands.critical_success is None or bands.critical_success > bands.success
    _require(fits, "outcomes.critical_success", "expected more than outcomes.success.")
    lowest_partial = bands.success - bands.partial_width
    fits = bands.critical_failure is None or bands.critical_failure < lowest_partial
    _require(fits, "outcomes.critical_failure", f"expected less than {lowest_partial}.")
    for outcome, gains in bands.gains.items():
        for resource in gains:
            _defined(resource, pack.resources, f"outcomes.gains.{outcome}")


def _check_sheets(pack: Pack) -> None:
    for name, section in ("skills", pack.skills), ("attributes", pack.attributes):
        _require(section.low <= section.high, f"{name}.low", "expected no more than `high`.")
    for skill, attribute in pack.skills.known.items():
        if attribute:
            _defined(attribute, pack.attributes.names, f"skills.known.{skill}")
    acts_as, target = pack.difficulty.acts_as, pack.check.target
    fits = acts_as != "target" or target == "given"
    _require(fits, "difficulty.acts_as", '"target" needs check.target = "given".')
    fits = acts_as != "target shift" or target != "none"
    _require(fits, "difficulty.acts_as", "this game has no target to shift.")
    fits = acts_as == "target shift" and target != "given" and bool(pack.difficulty.default)
    _require(
        fits or not pack.skills.sheet_targets,
        "skills.sheet_targets",
        'needs a target from the rating, and a default difficulty that acts as "target shift".',
    )


def _check_words(pack: Pack) -> None:
    """Each word after `check WHO SKILL` must mean one thing."""
    words = [(step, "difficulty.steps") for step in pack.difficulty.steps]
    words += [(name, "situations") for name in pack.situations]
    for name, choice in pack.choices.items():
        words += [(word, f"choices.{name}") for word in (name, *choice.options)]
        for option in choice.notes:
            _defined(option, choice.options, f"choices.{name}.notes")
    seen = dict.fromkeys(_RESERVED, "the check command")
    for word, where in words:
        _require(key(word) not in seen, where, f'"{word}" is a word of {seen.get(key(word))} too.')
        seen[key(word)] = where


def _check_opposed(pack: Pack) -> None:
    fits = not pack.opposed.ratio or check_dice(pack.check.dice) == check_dice("d100")
    _require(fits and not (pack.opposed.ratio and pack.is_pool), "opposed.ratio", "needs a d100.")
    fits = not pack.opposed.ratio or pack.check.target != "rating" or pack.rolls_under
    _require(fits, "opposed.ratio", "needs a game in which a higher rating is better.")


def _check_kind(pack: Pack, kind: ModifierKind | None, where: str) -> None:
    _require(kind != "dice" or pack.is_pool, where, '"dice" needs check.read = "highest".')
    _require(kind != "advantage" or not pack.is_pool, where, '"advantage" is not for a pool.')


def _situation(pack: Pack, name: str) -> Situation:
    situation, where = pack.situations[name], f"situations.{name}"
    _check_kind(pack, situation.kind, f"{where}.kind")
    for resource in situation.resources:
        _defined(resource, pack.resources, f"{where}.resources")
    excludes = [_defined(it, pack.situations, f"{where}.excludes") for it in situation.excludes]
    return replace(situation, excludes=excludes)


def _condition(pack: Pack, name: str, harm: list[str]) -> Condition:
    condition, where = pack.conditions[name], f"conditions.{name}"
    _check_kind(pack, condition.kind, f"{where}.kind")
    ways = [way for way in (condition.ladder, condition.levels, condition.slots) if way]
    _require(len(ways) <= 1, where, "expected only one of ladder, levels and slots.")
    fits = (name in harm) == bool(condition.slots)
    _require(fits, f"{where}.slots", "the conditions in health.harm have slots, and no others.")
    fits = (condition.kind == "step") == bool(condition.choice)
    _require(fits, f"{where}.choice", 'kind = "step" and `choice` go together.')
    choice = condition.choice and _defined(condition.choice, pack.choices, f"{where}.choice")
    ladder = condition.ladder and exact(condition.ladder, pack.ladders())
    return replace(condition, choice=choice, ladder=ladder)

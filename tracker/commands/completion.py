"""What could come next on a command line, read from the verbs' usage lines."""

import re
from collections.abc import Iterable

from tracker.base.matching import exact, starting_with
from tracker.campaign.ratings import attribute_names, checkable_names
from tracker.campaign.state import State
from tracker.commands.language import VERBS, Verb
from tracker.commands.names import GROUPS
from tracker.commands.secrets import KINDS, things
from tracker.commands.words import quote
from tracker.rules.pack import Pack

_SPANS = ("check", "scene", "ever", "1r", "10m", "1h", "1d")
_WORD = re.compile(r'(?:[^\s"]|"[^"]*(?:"|$))+')
_SHARES_CHECK_WORDS = ("check", "oppose", "odds")
# What NAME or KIND stands for, by verb.
_NAMED = {
    "condition": "CONDITION", "clear": "HELD", "worsen": "HELD", "recover": "HELD",
    "resolve": "CONSEQUENCE", "tick": "CLOCK", "scene": "SCENE", "resource": "RESOURCE",
    "attribute": "A", "reveal": "THING", "hide": "THING", "cost": "COST", "drop": "DROP",
}  # fmt: skip
_OPTIONS = {"condition": "CONDITION", "kind": "KIND", "without": "HELD", "tags": "TAG"}


def completions(state: State, pack: Pack, line: str) -> list[str]:
    """Whole lines: this one with its last word completed in each possible way."""
    start = start_of_last_word(line)
    before = _WORD.findall(line[:start])
    lead = re.match(r'\w+=|[^"]*,|', line[start:])
    prefix = lead[0] if lead else ""
    typed = line[start + len(prefix) :].replace('"', "")
    names = list(_candidates(state, pack, before, prefix))
    matches = starting_with(typed, names) if typed else list(dict.fromkeys(names))
    return [line[:start] + prefix + _as_word(name) for name in matches]


def start_of_last_word(line: str) -> int:
    """After a space, that is the word yet to be typed."""
    return next((it.start() for it in _WORD.finditer(line) if it.end() == len(line)), len(line))


def _as_word(name: str) -> str:
    return quote(name) if re.search(r'[\s"]|=.', name) else name


def _candidates(state: State, pack: Pack, before: list[str], prefix: str) -> Iterable[str]:
    if len(before) >= 2 and exact(before[0], ["prepare"]):
        before = before[2:]
    if not before:
        return VERBS
    verb = VERBS.get(exact(before[0], VERBS) or "")
    if verb is None:
        return ()
    if verb.name in _SHARES_CHECK_WORDS:
        verb = VERBS["check"]
        before = before[len(before) - 1 - before[::-1].index("vs") :] if "vs" in before else before
    if prefix.endswith("="):
        slot = re.search(rf"\b{prefix.lower()}([A-Z]+)", verb.usage)
        return _names(state, pack, _OPTIONS.get(prefix[:-1].lower(), slot[1] if slot else ""))
    position = sum(not re.match(r"\w+=", word) for word in before[1:])
    slots = [word.strip("[]") for word in verb.usage.split()[1:] if "=" not in word]
    slot_name = slots[position] if position < len(slots) else ""
    if slot_name in ("NAME", "KIND"):
        return _names(state, pack, _NAMED.get(verb.name, ""))
    if slot_name in ("WHO", "SKILL", "LEVEL", "SPAN", "SCENE", "VERB"):
        return _names(state, pack, slot_name)
    return [*re.findall(r"\b[a-z]+\b", slot_name), *_keywords(pack, verb)]


def _keywords(pack: Pack, verb: Verb) -> list[str]:
    words = [*verb.flags, *verb.options]
    if verb.name != "check":
        return words
    options = [option for choice in pack.choices.values() for option in choice.options]
    target = ["target="] if pack.targets.is_given_by_gm else []
    opposed = ["vs", *(["ratio"] * pack.opposed.ratio)] if pack.opposed.by != "none" else []
    return [*pack.difficulties(), *pack.situations, *options, *target, *words, *opposed]


def _names(state: State, pack: Pack, slot: str) -> Iterable[str]:
    everyone = state.characters.values()
    effects = state.effects.values()
    by_slot: dict[str, Iterable[str]] = {
        "WHO": (*(it.name for it in everyone), *GROUPS),
        "SKILL": checkable_names(state, pack),
        "A": attribute_names(state, pack),
        "C": (link.category for link in state.links.values() if link.category),
        "LEVEL": pack.skills.levels,
        "SPAN": _SPANS,
        "SCENE": state.prepared,
        "VERB": VERBS,
        "CONDITION": pack.conditions,
        "HELD": (effect.alias or effect.name for effect in effects),
        "CONSEQUENCE": (effect.name for effect in state.consequences()),
        "CLOCK": state.clocks,
        "RESOURCE": (name for it in everyone for name in it.resources),
        "TAG": (tag for it in everyone for own in it.specialties.values() for tag in own.tags),
        "THING": (thing.name for thing in things(state)),
        "KIND": KINDS,
        "COST": (*pack.costs.kinds, "none"),
        "DROP": ("skill", "attribute", "specialty", "resource", "clock", "scene"),
    }
    return by_slot.get("SKILL" if slot == "S" else slot, ())

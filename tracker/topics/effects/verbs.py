"""The commands about conditions and consequences."""

from tracker.base.numbers import integer
from tracker.campaign.draft import Draft
from tracker.campaign.ratings import checkable_names
from tracker.campaign.state import State
from tracker.language import values
from tracker.language.grammar import (
    SECRET,
    WHO,
    Fields,
    Flag,
    NameBeforeModifier,
    Nested,
    Option,
    Part,
    Text,
    Word,
)
from tracker.language.values import DURATION, LASTING, WHOM_OR_EVERYONE
from tracker.language.verbs import Verb
from tracker.language.words import Words
from tracker.rules.pack import Pack
from tracker.topics.effects import actions
from tracker.topics.effects.actions import AddCondition, AddConsequence, Strength, edges


class _Strength(Part, frozen=True):
    @property
    def usage(self) -> str:
        return "[±N]"

    def keywords(self, pack: Pack) -> list[str]:
        return list(edges(pack))

    def read(self, words: Words, draft: Draft) -> Fields:
        named, modifiers = edges(draft.pack), words.modifiers()
        found = [Strength(integer(number, "A modifier")) for number, _ in modifiers]
        found += [named[name] for name in words.keywords(named)]
        if len(found) > 1 or any(label for _, label in modifiers):
            raise words.refusal("Give one modifier, such as -2.")
        return {"strength": found[0]} if found else {}

    def write(self, action: AddCondition | AddConsequence, draft: Draft) -> list[str]:
        if action.strength is None:
            return []
        named = (name for name, edge in edges(draft.pack).items() if edge == action.strength)
        return [next(named, f"{action.strength.value:+}").replace(" ", "-")]


def games_conditions(state: State, pack: Pack) -> list[str]:
    return list(pack.conditions)


def held_names(state: State, pack: Pack) -> list[str]:
    return [effect.alias or effect.name for effect in state.effects.values()]


def _consequence_names(state: State, pack: Pack) -> list[str]:
    return [effect.name for effect in state.consequences()]


_FOR = Option("for", LASTING, "lasts")
_SKILL = Option("skill", values.name("S", checkable_names))
_HELD = values.name(suggest=held_names)
ONLY_SKILL = (Flag("untrained", only_with="skill"), _SKILL)
COURSE = Nested(
    "course",
    actions.Course,
    [
        _FOR,
        Option("as", values.name(), "alias"),
        Option("onset", DURATION),
        Option("then", values.name("CONDITION", games_conditions)),
    ],
)

VERBS = [
    Verb(
        "condition",
        AddCondition,
        [
            WHO,
            NameBeforeModifier("name", values.name(suggest=games_conditions)),
            _Strength(),
            COURSE,
            SECRET,
            Flag("own"),
            *ONLY_SKILL,
        ],
        "Applies one of the game's conditions, or your own. as=, onset= and then= give an illness "
        "a name and a course. `own` insists on a name that looks like one of the game's.",
    ),
    Verb("clear", actions.ClearCondition, [WHO, Word("name", _HELD)], "Ends a condition."),
    Verb(
        "worsen",
        actions.Worsen,
        [WHO, Text("name", _HELD, optional=True)],
        "One step down the illness ladder. It ends a planned course.",
    ),
    Verb(
        "recover",
        actions.Recover,
        [WHO, Text("name", _HELD, optional=True)],
        "One step up the illness ladder. It ends a planned course.",
    ),
    Verb(
        "consequence",
        AddConsequence,
        [
            NameBeforeModifier("name", values.name()),
            _Strength(),
            Option("who", WHOM_OR_EVERYONE),
            _FOR,
            SECRET,
            *ONLY_SKILL,
        ],
        "Adds a consequence: on everyone unless who=, for the scene unless for=.",
    ),
    Verb(
        "resolve",
        actions.Resolve,
        [
            Text("name", values.name(suggest=_consequence_names)),
            Option("who", WHOM_OR_EVERYONE),
            _SKILL,
        ],
        "Ends the consequences of that name.",
    ),
]

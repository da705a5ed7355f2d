"""The commands about clocks."""

from tracker.campaign.state import State
from tracker.language import values
from tracker.language.grammar import SECRET, Keyword, Word
from tracker.language.verbs import Verb
from tracker.rules.pack import Pack
from tracker.topics.clocks import actions


def clock_names(state: State, pack: Pack) -> list[str]:
    return list(state.clocks)


_CLOCK = Word("name", values.name(suggest=clock_names))

VERBS = [
    Verb(
        "clock",
        actions.SetClock,
        [
            Word("name", values.name()),
            SECRET,
            Word("size", values.number("A clock's size", "SIZE")),
        ],
        "Adds a clock of that many segments, or resizes it.",
    ),
    Verb(
        "tick",
        actions.Tick,
        [_CLOCK, Word("segments", values.number("N", "±N"), optional=True)],
        "Fills one segment of a clock, or N; -N empties them.",
    ),
    Verb(
        "drop", actions.DropClock, [Keyword("clock"), _CLOCK], "Deletes a clock.", kinds=("clock",)
    ),
]

"""The commands about time and turns."""

from tracker.language.grammar import WHO, Formula, Keyword
from tracker.language.values import DURATION, WHEN, Value
from tracker.language.verbs import Verb
from tracker.topics.turns import actions

_INITIATIVE = Value(
    "AMOUNT|roll",
    lambda typed, draft: actions.parse_initiative(typed),
    lambda amount, draft: str(amount),
)

VERBS = [
    Verb(
        "time",
        actions.PassTime,
        [Formula("span", DURATION)],
        "Game time passes, and whatever is due starts or ends.",
    ),
    Verb(
        "time",
        actions.PassTimeUntil,
        [Keyword("until"), Formula("when", WHEN)],
        'Game time passes until 08:00, dawn, noon, dusk, midnight or "day 10 08:00".',
        when=lambda words: words.plain_keys()[:1] == ["until"],
    ),
    Verb(
        "initiative",
        actions.SetInitiative,
        [WHO, Formula("amount", _INITIATIVE)],
        "Puts characters in the order, highest first. It can be below 0, or 12.5. `roll` is the "
        "game's own roll, with the sheet and conditions.",
    ),
    Verb(
        "initiative",
        actions.LeaveOrder,
        [WHO, Keyword("out")],
        "Takes characters out of the order.",
        when=lambda words: words.plain_keys()[1:][-1:] == ["out"],
    ),
    Verb(
        "initiative",
        actions.EndInitiative,
        [Keyword("end")],
        "Ends the order.",
        when=lambda words: words.plain_keys() == ["end"],
    ),
    Verb("next", actions.NextTurn, [], "Starts the next turn, skipping whoever is Down or away."),
    Verb(
        "round",
        actions.NextRound,
        [],
        "Jumps to the top of the next round. It needs no initiative order.",
    ),
]

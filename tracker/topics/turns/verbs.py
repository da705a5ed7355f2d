"""The commands about time and turns."""

from tracker.language.grammar import WHO, Formula, Keyword, Word
from tracker.language.values import AMOUNT, DURATION
from tracker.language.verbs import Verb
from tracker.topics.turns import actions

VERBS = [
    Verb(
        "time",
        actions.PassTime,
        [Formula("span", DURATION)],
        "Game time passes, and whatever is due starts or ends.",
    ),
    Verb(
        "initiative",
        actions.SetInitiative,
        [WHO, Word("amount", AMOUNT)],
        "Puts characters in the order, highest first.",
    ),
    Verb(
        "initiative",
        actions.LeaveOrder,
        [WHO, Keyword("out")],
        "Takes characters out of the order.",
        when=lambda words: words.plain_keys()[1:2] == ["out"],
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

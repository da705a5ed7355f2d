"""The commands about the cast."""

from tracker.language.grammar import WHO, Names
from tracker.language.values import WHOM_OFFSTAGE
from tracker.language.verbs import Verb
from tracker.topics.cast import actions

VERBS = [
    Verb(
        "offstage",
        actions.SetOffstage,
        [WHO],
        "Takes characters out of the roster and the order. They keep their sheets and conditions, "
        "and time passes for them.",
        fixed={"offstage": True},
    ),
    Verb(
        "onstage",
        actions.SetOffstage,
        [Names("who", WHOM_OFFSTAGE)],
        "Brings them back as they left.",
        fixed={"offstage": False},
    ),
    Verb(
        "end-fight",
        actions.EndFight,
        [],
        "Ends the order and clears away the NPCs who are down. Numbered ones with nothing to loot "
        "are removed, and the others go offstage.",
    ),
]

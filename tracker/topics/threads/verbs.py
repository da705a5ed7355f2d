"""The commands about threads."""

from tracker.language import values
from tracker.language.grammar import FlagsAfterText, Option, Text, Word
from tracker.language.values import TEXT, Value
from tracker.language.verbs import Verb
from tracker.topics.threads import actions

THREAD = values.name(suggest=lambda state, pack: state.threads)
DUE = Option(
    "due",
    Value("WHEN", lambda typed, draft: actions.parse_deadline(typed), suggest=values.WHEN.suggest),
)

VERBS = [
    Verb(
        "thread",
        actions.SetThread,
        [Option("text", TEXT), DUE, FlagsAfterText(("secret",)), Text("name", THREAD)],
        "Opens or changes a promise, quest, clue or secret. Reaching due= is announced, and "
        "due=never takes the deadline away.",
    ),
    Verb(
        "close",
        actions.CloseThread,
        [Word("name", THREAD), Text("ending", TEXT, optional=True)],
        "Closes a thread, with how it ended.",
    ),
]

"""The whole command language. Importing a topic puts its verbs in the table."""

from tracker.commands import (  # noqa: F401
    characters,
    checks,
    clocks,
    conditions,
    contests,
    costs,
    health,
    journal,
    scenes,
    secrets,
    sheets,
    turns,
    voiding,
)
from tracker.commands.journal import verbs_by_topic
from tracker.commands.verbs import VERBS, Answer, Verb, parse, perform

__all__ = ["VERBS", "Answer", "Verb", "parse", "perform", "verbs_by_topic"]

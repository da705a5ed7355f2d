"""The table of verbs. It feeds parsing, completion, help and the reference in docs/."""

import re
from collections.abc import Callable
from typing import Any

from msgspec import Struct

from tracker.base import limits
from tracker.base.matching import exact, hint
from tracker.base.refusal import Refusal
from tracker.base.text import printable, shorten
from tracker.commands.draft import Draft
from tracker.commands.words import Words, first_word

# What a verb answers beyond its entry's id and text. The keys are a public interface.
Answer = dict[str, Any]
Handler = Callable[[Draft, Words], Answer | None]


class Verb(Struct, frozen=True):
    name: str
    usage: str
    summary: str
    topic: str
    handler: Handler
    logs: bool
    # It acts on the log itself, so it cannot share an entry or wait in a prepared scene.
    stands_alone: bool

    @property
    def options(self) -> list[str]:
        return re.findall(r"\b[a-z]+=", self.usage)

    @property
    def flags(self) -> list[str]:
        return re.findall(r"(?<=[\[|])[a-z]+(?=[\]|])", self.usage)


VERBS: dict[str, Verb] = {}


def verb(
    topic: str, usage: str, summary: str, *, logs: bool = True, stands_alone: bool = False
) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        name = usage.split()[0]
        VERBS[name] = Verb(name, usage, summary, topic, handler, logs, stands_alone)
        return handler

    return register


def verb_named(typed: str) -> Verb:
    name = exact(typed, VERBS)
    if name is None:
        advice = hint(typed, VERBS)
        advice = advice if advice.startswith("Did") else "`help` lists the commands."
        raise Refusal(f'There is no command "{shorten(typed)}". {advice}')
    return VERBS[name]


def parse(line: str) -> tuple[Verb, Words]:
    if len(line) > limits.COMMAND_LENGTH:
        raise Refusal(
            f"The command has {len(line):,} characters; the limit is {limits.COMMAND_LENGTH:,}."
        )
    name, rest = first_word(printable(line))
    if not name and not rest:
        raise Refusal("The command is empty. `help` lists the commands.")
    found = verb_named(name or rest)
    return found, Words(rest, found.usage, found.options)


def perform(draft: Draft, line: str) -> Answer:
    found, words = parse(line)
    answer = found.handler(draft, words)
    words.finish()
    return answer or {}

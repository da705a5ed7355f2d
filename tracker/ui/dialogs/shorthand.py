"""The shorthand that fields accept."""

import re

from tracker.base.numbers import integer
from tracker.base.refusal import Refusal
from tracker.base.text import shorten
from tracker.rules.pack import Pack
from tracker.topics.costs.actions import Counted
from tracker.topics.effects.actions import Strength, edges


def split_number(typed: str, *, signed_only: bool = False) -> tuple[str, str]:
    """`Smoke -1` as a name and a number, so that both can be typed in one field."""
    sign = r"[+\-−]" if signed_only else r"[+\-−]?"
    match = re.fullmatch(rf"(?:(.*?)\s+)?({sign}\d+)", typed)
    return (match[1] or "", match[2]) if match else (typed, "")


def counted_name(typed: str, known: list[str]) -> tuple[Counted, ...]:
    """`Alarm 2`, or `Alarm:2`, unless all of it is a name."""
    if not typed:
        return ()
    name, number = split_number(re.sub(r":(?=[+\-−]?\d+$)", " ", typed))
    if typed in known or not (name and number):
        return (Counted(typed),)
    return (Counted(name, integer(number, f"The number after {name}")),)


def strength(pack: Pack, typed: str) -> Strength | None:
    """`2` is +2, and `dis` is disadvantage."""
    if not typed:
        return None
    for name, edge in edges(pack).items():
        if name.startswith(typed.lower()):
            return edge
    return Strength(modifier(typed))


def modifier(typed: str) -> int:
    if not re.fullmatch(r"[+\-−]?\d+", typed):
        raise Refusal(f'The modifier must be a number such as -2, not "{shorten(typed)}".')
    return integer(typed, "A modifier")

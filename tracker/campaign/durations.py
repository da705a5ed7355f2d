"""Spans of game time as a GM gives them, before the rules say how long a round is."""

import re
from typing import Literal

from tracker.base.matching import exact
from tracker.base.refusal import Refusal
from tracker.base.text import fold, shorten
from tracker.campaign.record import Record
from tracker.campaign.spans import UNIT_SECONDS
from tracker.campaign.state import NotNegative
from tracker.rules.pack import Pack

_UNIT_NAMES = ("rounds", "minutes", "mins", "hours", "hrs", "days")
_NAMED_SPANS: tuple[Literal["check", "scene", "ever"], ...] = ("check", "scene", "ever")


class Duration(Record, frozen=True):
    # Always a multiple of 60: anything shorter is given in rounds.
    seconds: NotNegative = 0
    rounds: NotNegative = 0

    def in_seconds(self, pack: Pack) -> int:
        return self.seconds + self.rounds * pack.time.round_seconds

    def __str__(self) -> str:
        text, left = "", self.seconds
        for unit, size in UNIT_SECONDS.items():
            count, left = divmod(left, size)
            text += f"{count}{unit}" if count else ""
        return f"{text}{self.rounds}r" if self.rounds else text


# How long an effect lasts.
Lasting = Duration | Literal["check", "scene", "ever"]


def parse_duration(typed: str) -> Duration:
    """`3r`, `10m`, `2h`, `5d`, or several together such as `1h30m`."""
    text = fold(typed).replace(" ", "")
    parts = re.findall(r"(\d{1,6})([a-z]+)", text, re.ASCII)
    is_whole = "".join(number + unit for number, unit in parts) == text
    if is_whole and all(_is_unit(unit) for _, unit in parts):
        duration = Duration(
            seconds=sum(int(number) * UNIT_SECONDS.get(unit[0], 0) for number, unit in parts),
            rounds=sum(int(number) for number, unit in parts if unit[0] == "r"),
        )
        if duration != Duration():
            return duration
    raise Refusal(
        f'"{shorten(typed)}" is not a span of time. Give 1 to 999,999 rounds, minutes, hours or '
        "days: 3r, 10m, 2h, 5d."
    )


def _is_unit(typed: str) -> bool:
    return any(name.startswith(typed) for name in _UNIT_NAMES)


def parse_lasting(typed: str) -> Lasting:
    for span in _NAMED_SPANS:
        if exact(typed, [span]):
            return span
    try:
        return parse_duration(typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal} An effect can also last for check, scene or ever.") from None

"""A moment of game time as a GM names it: `08:00`, `dawn`, `day 10`, or a span from now."""

import re

from tracker.base.numbers import plain_digits
from tracker.base.refusal import Refusal
from tracker.base.text import fold, shorten
from tracker.campaign.durations import Duration, parse_duration
from tracker.campaign.record import Record
from tracker.campaign.spans import UNIT_SECONDS, clock_text
from tracker.campaign.state import NotNegative
from tracker.rules.pack import Pack

DAY = UNIT_SECONDS["d"]
NAMED_HOURS = {"dawn": 6, "noon": 12, "dusk": 18, "midnight": 0}


class When(Record, frozen=True):
    """A span from now or else a time of day: on that day, or the next to come."""

    span: Duration | None = None
    day: NotNegative | None = None
    minute: NotNegative = 0

    def after(self, now: int, pack: Pack) -> int:
        """In seconds on the game clock. It is refused unless it is still to come."""
        if self.span:
            return now + self.span.in_seconds(pack)
        if self.day is None:
            return now + ((self.minute * 60 - now) % DAY or DAY)
        moment = (self.day - 1) * DAY + self.minute * 60
        if moment <= now:
            raise Refusal(f"{clock_text(moment)} is not in the future. It is {clock_text(now)}.")
        return moment

    def __str__(self) -> str:
        time = f"{self.minute // 60:02}:{self.minute % 60:02}"
        return str(self.span or (time if self.day is None else f"day {self.day} {time}"))


def parse_when(typed: str) -> When:
    text = " ".join(fold(plain_digits(typed)).split())
    dated = re.fullmatch(r"day ?([1-9]\d{0,5})(?:,? (?:at )?(.+))?", text, re.ASCII)
    minute = _minute_of((dated[2] or "midnight") if dated else text)
    if minute is not None:
        return When(day=int(dated[1]) if dated else None, minute=minute)
    try:
        return When(span=parse_duration(text.removeprefix("in ")))
    except Refusal:
        raise Refusal(
            f'"{shorten(typed)}" is not a time. Give one such as 08:00, dawn, noon, dusk, '
            "midnight or day 10, or a span such as 10m, 2h or 3d."
        ) from None


def _minute_of(text: str) -> int | None:
    if text in NAMED_HOURS:
        return NAMED_HOURS[text] * 60
    if clock := re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d)", text, re.ASCII):
        return int(clock[1]) * 60 + int(clock[2])
    if clock := re.fullmatch(r"(0?[1-9]|1[0-2])(?::([0-5]\d))? ?([ap])m", text, re.ASCII):
        return (int(clock[1]) % 12 + (12 if clock[3] == "p" else 0)) * 60 + int(clock[2] or 0)
    return None

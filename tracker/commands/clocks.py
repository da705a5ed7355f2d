"""Progress clocks."""

from msgspec.structs import replace

from tracker.base import limits
from tracker.base.matching import pick, value_of
from tracker.base.refusal import Refusal
from tracker.base.text import valid_name
from tracker.campaign.events import ClockChanged
from tracker.campaign.state import Clock
from tracker.commands.draft import Draft
from tracker.commands.verbs import verb
from tracker.commands.words import Words, whole_number

TOPIC = "Scenes"


@verb(TOPIC, "clock NAME SIZE [secret]", "Adds a clock of that many segments, or resizes it.")
def clock(draft: Draft, words: Words) -> None:
    name = valid_name(words.next("NAME"))
    secret = words.flag("secret")
    size = whole_number(words.next("SIZE"), "A clock's size", 1, limits.CLOCK_SIZE)
    if old := value_of(name, draft.state.clocks):
        new = Clock(old.name, size, min(old.filled, size), secret or old.secret)
        set_clock(draft, old, new)
    elif len(draft.state.clocks) >= limits.CLOCKS:
        raise Refusal(f"There are {limits.CLOCKS} clocks, which is the limit. Drop one first.")
    else:
        set_clock(draft, None, Clock(name, size, secret=secret))


@verb(TOPIC, "tick NAME [±N]", "Fills one segment of a clock, or N; -N empties them.")
def tick(draft: Draft, words: Words) -> None:
    advance(draft, words.next("NAME"), whole_number(words.maybe() or "1", "N"))


def clock_named(draft: Draft, typed: str) -> Clock:
    return draft.state.clocks[pick(typed, draft.state.clocks, "clock")]


def advance(draft: Draft, typed: str, segments: int) -> None:
    old = clock_named(draft, typed)
    new = moved(old, segments)
    if new == old:
        raise Refusal(f"{old.name} is at {old.filled}/{old.size}, so {segments:+} changes nothing.")
    set_clock(draft, old, new)


def moved(old: Clock, segments: int) -> Clock:
    return replace(old, filled=max(0, min(old.filled + segments, old.size)))


def drop_clock(draft: Draft, typed: str) -> None:
    set_clock(draft, clock_named(draft, typed), None)


def set_clock(draft: Draft, before: Clock | None, after: Clock | None) -> None:
    latest = after or before
    assert latest is not None
    draft.emit(ClockChanged(latest.name, before, after), secret=latest.secret)

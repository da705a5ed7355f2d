"""Game time: when a moment has come, and how a span reads."""

from math import ceil

from tracker.campaign.state import Effect, Moment, State
from tracker.rules.pack import Pack

UNIT_SECONDS = {"d": 86_400, "h": 3_600, "m": 60}


def has_come(state: State, moment: Moment) -> bool:
    if state.seconds != moment.seconds or state.turn is None or moment.turn is None:
        return state.seconds >= moment.seconds
    if state.turn.who == moment.turn.who:
        return True
    # Whoever had that turn may have moved in the order, or left it.
    place = state.order.get(moment.turn.who, moment.turn.place)
    return state.turn.place.rank >= place.rank


def duration_text(pack: Pack, seconds: int) -> str:
    """Rounds under a minute, else the two largest units: `3r`, `10m`, `1d 6h`."""
    if seconds < 60:
        return f"{ceil(seconds / pack.time.round_seconds)}r"
    parts: list[str] = []
    for unit, size in (*UNIT_SECONDS.items(), ("r", pack.time.round_seconds)):
        number, seconds = divmod(seconds, size)
        if number or parts:
            parts.append(f"{number}{unit}" if number else "")
    return " ".join(parts[:2]).strip()


def time_until(state: State, pack: Pack, moment: Moment) -> str:
    seconds = moment.seconds - state.seconds
    # Rounded up to the smaller unit shown, so that one round does not turn `2h` into `1h 59m`.
    day, hour, minute = UNIT_SECONDS.values()
    if seconds > hour:
        unit = hour if seconds > day else minute
        seconds += -seconds % unit
    return duration_text(pack, seconds) if seconds > 0 else "<1r"


def span_left(state: State, pack: Pack, effect: Effect) -> str:
    """What is left of a span, in a few letters; nothing for the span that is usual for its type."""
    if effect.onset:
        return f"in {time_until(state, pack, effect.onset)}"
    if effect.ends:
        return time_until(state, pack, effect.ends)
    words = {"check": "once", "scene": "scene", "ever": "lasting"}
    return "" if effect.lasts == effect.usual_span else words.get(effect.lasts, "")


def course_text(state: State, pack: Pack, effect: Effect) -> str:
    """The whole plan, such as `starting in 10m, for 2d, then Very Ill`."""
    parts = [f"starting {span_left(state, pack, effect)}"] if effect.onset else []
    if effect.ends:
        start = effect.onset.seconds if effect.onset else state.seconds
        parts.append(f"for {duration_text(pack, max(effect.ends.seconds - start, 1))}")
    elif effect.lasts != "ever":
        parts.append("for one check" if effect.lasts == "check" else "for the scene")
    if effect.then in pack.conditions:
        parts.append(f"then {pack.condition_name(effect.then)}")
    return ", ".join(parts)


def clock_text(seconds: int) -> str:
    """The game clock: time since the campaign began."""
    minutes = seconds // 60
    return f"Day {minutes // 1440 + 1} {minutes // 60 % 24:02}:{minutes % 60:02}"

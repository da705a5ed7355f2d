"""What fields offer, and the shorthand that they accept."""

import re

from tracker.base.refusal import Refusal
from tracker.base.text import shorten
from tracker.campaign.ratings import checkable_names
from tracker.campaign.references import GROUPS
from tracker.rules.pack import Pack
from tracker.ui.desk import Desk
from tracker.ui.forms.command_form import signed
from tracker.ui.forms.fields import TextField

SPANS = ("check", "1r", "3r", "10m", "1h", "1d", "scene", "ever")
_EDGES = ("advantage", "disadvantage")


def conditions(pack: Pack) -> list[str]:
    return [pack.condition_name(it) for it in pack.conditions if it not in pack.health.harm]


def whom(desk: Desk) -> list[str]:
    selected = [desk.selected.name] if desk.selected else []
    return list(dict.fromkeys([*selected, "everyone", *GROUPS, *(it.name for it in desk.roster())]))


def tags(desk: Desk) -> list[str]:
    specialties = (it for character in desk.roster() for it in character.specialties.values())
    return list(dict.fromkeys(tag for specialty in specialties for tag in specialty.tags))


def skill_field(desk: Desk) -> TextField:
    """For the one skill that an effect is limited to."""
    return TextField(
        "Only on", hint="any skill", suggest=lambda: checkable_names(desk.state, desk.pack)
    )


def split_number(typed: str, *, signed_only: bool = False) -> tuple[str, str]:
    """`Smoke -1` as a name and a number, so that both can be typed in one field."""
    sign = r"[+\-−]" if signed_only else r"[+\-−]?"
    match = re.fullmatch(rf"(?:(.*?)\s+)?({sign}\d+)", typed)
    return (match[1] or "", match[2]) if match else (typed, "")


def with_count(typed: str) -> str:
    """`Alarm 2` as `Alarm:2`."""
    name, number = split_number(typed)
    return f"{name}:{number}" if name and number else typed


def strength(typed: str) -> str:
    """A Modifier field as a word of a command: `2` is +2, and `dis` is disadvantage."""
    if edge := next((it for it in _EDGES if typed and it.startswith(typed.lower())), None):
        return edge
    if not re.fullmatch(r"([+\-−]?\d+)?", typed):
        raise Refusal(f'The modifier must be a number such as -2, not "{shorten(typed)}".')
    return signed(typed)

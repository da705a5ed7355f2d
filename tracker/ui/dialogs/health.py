"""Damage, healing and rest: one line each."""

import re

from tracker.language.words import quote
from tracker.topics.health.actions import require_hit_points
from tracker.ui.desk import Desk
from tracker.ui.forms.command_form import ask, command
from tracker.ui.forms.fields import TextField


def damage(desk: Desk) -> None:
    who = [desk.loser.id] if desk.loser and not desk.marked else desk.targets()
    if desk.pack.health.harm and not desk.pack.health.hit_points:
        _harm(desk, who)
        return
    require_hit_points(desk.pack)
    has_armour = any(character.armour for character in desk.characters(who))
    field = TextField("Amount", hint="6 or 2d6" + ", then p to pierce" * has_armour, required=True)

    def build(typed: str) -> str:
        amount = re.sub(r"\s*p[ierc]*$", "", typed)
        return command("damage", desk.who(who), quote(amount), "pierce" * (amount != typed))

    ask(desk, f"Damage {desk.names(who)}", field, build)


def _harm(desk: Desk, who: list[str]) -> None:
    def build(typed: str) -> str:
        level, text = typed[:1], typed[1:].strip()
        return command("harm", desk.who(who), quote(level), text and quote(text))

    field = TextField("Level", hint="level and name: 2 Deep cut", required=True)
    ask(desk, f"Harm {desk.names(who)}", field, build)


def heal(desk: Desk) -> None:
    who = desk.targets()
    if not desk.pack.health.harm:
        require_hit_points(desk.pack)
    amounts = "4 or d8" if desk.pack.health.hit_points else "levels"
    field = TextField("Amount", hint=f"{amounts}, or f for full", required=True)

    def build(typed: str) -> str:
        amount = "full" if "full".startswith(typed.lower()) else quote(typed)
        return f"heal {desk.who(who)} {amount}"

    ask(desk, f"Heal {desk.names(who)}", field, build)


def rest(desk: Desk) -> None:
    field = TextField("Span", "8h", hint="no time passes")
    ask(
        desk,
        "The party heals fully, resting for",
        field,
        lambda span: command("rest", span and quote(span)),
    )

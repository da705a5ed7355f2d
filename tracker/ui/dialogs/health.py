"""Damage, healing and rest: one line each."""

import re

from tracker.base.numbers import integer
from tracker.campaign.durations import parse_duration
from tracker.rules.amounts import parse_amount
from tracker.topics.health.actions import Damage, Harm, Heal, Rest, require_hit_points
from tracker.ui.forms.action_form import Prompt, if_given
from tracker.ui.forms.fields import TextField
from tracker.ui.live_game import LiveGame


def damage(game: LiveGame) -> None:
    who = [game.loser.id] if game.loser and not game.marked else game.targets()
    if game.pack.health.harm and not game.pack.health.hit_points:
        _harm(game, who)
        return
    require_hit_points(game.pack)
    has_armour = any(character.armour for character in game.characters(who))
    hint = "6 or 2d6, then p to pierce" if has_armour else "6 or 2d6"

    def action(typed: str) -> Damage:
        amount = re.sub(r"\s*p[ierc]*$", "", typed)
        return Damage(game.whom(who), parse_amount(amount), pierce=amount != typed)

    field = TextField("Amount", hint=hint, required=True)
    game.host.open_dialog(Prompt(game, "Damage", field, action, game.names(who)))


def _harm(game: LiveGame, who: list[str]) -> None:
    def action(typed: str) -> Harm:
        return Harm(game.whom(who), integer(typed[:1], "The level of harm"), typed[1:].strip())

    field = TextField("Level", hint="level and name: 2 Deep cut", required=True)
    game.host.open_dialog(Prompt(game, "Harm", field, action, game.names(who)))


def heal(game: LiveGame) -> None:
    who = game.targets()
    if not game.pack.health.harm:
        require_hit_points(game.pack)

    def action(typed: str) -> Heal:
        is_full = "full".startswith(typed.lower())
        return Heal(game.whom(who), None if is_full else parse_amount(typed))

    amounts = "4 or d8" if game.pack.health.hit_points else "levels"
    field = TextField("Amount", hint=f"{amounts}, or f for full", required=True)
    game.host.open_dialog(Prompt(game, "Heal", field, action, game.names(who)))


def rest(game: LiveGame) -> None:
    def action(typed: str) -> Rest:
        return Rest(if_given(typed, parse_duration))

    field = TextField("Span", "8h", hint="no time passes")
    game.host.open_dialog(Prompt(game, "The party heals fully, resting for", field, action))

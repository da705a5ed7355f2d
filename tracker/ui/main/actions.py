"""The table of actions. It feeds the keys, the footer, the menu, help and docs/keys.md."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib import import_module

from tracker.ui.desk import Desk
from tracker.ui.dialogs import (
    characters,
    check,
    command_line,
    conditions,
    cost,
    health,
    journal,
    log_list,
    opposed,
    scenes,
    settings,
    sheet,
    turns,
)
from tracker.ui.forms.picker import Option, Picker

Perform = Callable[[Desk], None]


@dataclass(frozen=True)
class Action:
    # Empty for one that only the menu has.
    key: str
    label: str
    perform: Perform

    @property
    def key_name(self) -> str:
        return {"enter": "Enter", " ": "Space"}.get(self.key, self.key)


def _imported_when_used(module: str, function: str) -> Perform:
    """For what play itself never needs, so that it costs nothing at the start."""
    return lambda desk: getattr(import_module(f"tracker.ui.{module}"), function)(desk)


def _menu(desk: Desk) -> None:
    options = [
        Option([(it.label, "")], partial(it.perform, desk), it.key_name)
        for group in ACTIONS.values()
        for it in group
        if it.perform is not _menu
    ]
    options.sort(key=lambda option: bool(option.aside))
    desk.stage.open(Picker(desk.stage, "Menu", lambda: options, "do it"))


ACTIONS: dict[str, list[Action]] = {
    "Checks": [
        Action("c", "Check", check.open_check),
        Action("g", "Check the party", check.open_party_check),
        Action("G", "Passive party check", check.open_passive_check),
        Action("o", "Opposed check", opposed.open_opposed),
        Action("p", "Pay a cost", cost.open_cost),
        Action("r", "Roll dice", journal.roll),
    ],
    "Health": [
        Action("d", "Damage", health.damage),
        Action("h", "Heal", health.heal),
        Action("z", "Rest the party", health.rest),
        Action("i", "Illness or condition", conditions.add_condition),
        Action("w", "Worsen an illness", conditions.worsen),
        Action("W", "Recover a step", conditions.recover),
    ],
    "Scene": [
        Action("s", "Start a scene", scenes.start_scene),
        Action("e", "Add a consequence", scenes.add_consequence),
        Action("x", "End, clear or resolve", conditions.end_something),
        Action("k", "Tick or add a clock", scenes.clock),
        Action("v", "Reveal or hide", scenes.reveal_or_hide),
        Action("P", "Prepare a scene", scenes.prepare),
        Action("", "Change the scene's tags", scenes.change_tags),
    ],
    "Time": [
        Action("t", "Next turn", turns.next_turn),
        Action("R", "Next round", turns.next_round),
        Action("I", "Set initiative", turns.set_initiative),
        Action("T", "Time passes", turns.pass_time),
    ],
    "Characters": [
        Action("a", "Add a character", characters.add),
        Action("enter", "Character sheet", sheet.open_sheet),
        Action("b", "Change a resource", characters.change_resource),
        Action(" ", "Mark, for several", characters.mark),
        Action("*", "Mark party, or NPCs", characters.mark_group),
        Action("j", "Jump to a name", characters.jump),
        Action("A", "Away, or back", characters.away_or_back),
        Action("X", "Remove", characters.remove),
        Action("", "Import characters", _imported_when_used("rosters.dialogs", "open_import")),
        Action("", "Export the roster", _imported_when_used("rosters.dialogs", "open_export")),
    ],
    "Log": [
        Action("n", "Note", journal.note),
        Action("N", "Secret note", journal.secret),
        Action("u", "Undo", journal.undo),
        Action("U", "Redo", journal.redo),
        Action("l", "Scroll the log; void", log_list.open_log),
        Action("/", "Review, search, export", _imported_when_used("browser.view", "open_browser")),
        Action("E", "End the session", journal.end_session),
    ],
    "App": [
        Action("m", "Menu of all actions", _menu),
        Action(":", "Command line", command_line.open_command_line),
        Action("?", "Help", _imported_when_used("help", "open_help")),
        Action("F", "Repair a damaged save", settings.repair_campaign),
        Action("", "House rules", settings.house_rules),
        Action("", "Theme", settings.choose_theme),
        Action("q", "Quit (all is saved)", lambda desk: desk.stage.quit()),
    ],
}

ACTIONS_BY_KEY = {it.key: it for group in ACTIONS.values() for it in group if it.key}


def footer_hints(desk: Desk) -> list[tuple[str, str]]:
    """The keys most likely to be wanted now. Help comes last, as the one that is always shown."""
    state = desk.state
    if not state.characters:
        return [("a", "Add a character"), ("m", "Menu, import"), ("q", "Quit"), ("?", "Help")]
    loser, health = None if desk.marked else desk.loser, desk.pack.health
    damage = "Harm" if health.harm else "Damage"
    hints = [("d", f"{damage} {loser.name}")] if loser else []
    hints += [("p", "Pay")] if state.debts else []
    hints += [("t", "Next turn")] if state.order else []
    hints += [("c", "Check")]
    hints += [("o", "Oppose")] if state.order and desk.pack.opposed.by != "none" else []
    if health.hit_points or health.harm:
        hints += [] if loser else [("d", damage)]
        hints += [("h", "Heal")]
    hints += [("i", "Illness" if desk.pack.ladders() else "Condition"), ("n", "Note")]
    hints += [("u", "Undo"), ("m", "Menu")]
    hints += [("s", "Scene"), ("a", "Add"), ("Enter", "Sheet"), ("/", "Review"), (":", "Command")]
    return [*hints, ("q", "Quit"), ("?", "Help")]

"""The `?` page: keys, this game's tables with house rules marked, and the commands."""

from collections.abc import Iterator

from tracker.base.lines import Line
from tracker.language.verbs import VERBS_BY_TOPIC
from tracker.rules.loading import Rules
from tracker.rules.tables import tables
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.main.actions import ACTIONS
from tracker.ui.reader import SECTION, Reader

_KEY_COLUMN = 25
_HEADING = 14


def open_help(desk: Desk) -> None:
    def text(width: int) -> list[Line]:
        return [*_keys(width), [], *_rules(desk.table.rules, width), [], *_commands()]

    desk.stage.open(Reader(desk.stage, "Help", text))


def _keys(width: int) -> Iterator[Line]:
    yield [
        ("Keys", SECTION),
        ("  1-9, 0, ↑↓ or a click select a character. Esc always backs out.", "dim"),
    ]
    items: list[Line] = [
        [(it.key_name, "accent bold"), (f" {it.label}", "")]
        for group in ACTIONS.values()
        for it in group
        if it.key
    ]
    across = max(width // _KEY_COLUMN, 1)
    down = -(-len(items) // across)
    columns = [
        (items[at : at + down], min(width // across, 32)) for at in range(0, len(items), down)
    ]
    yield from drawing.beside(*columns)
    in_menu = ", ".join(it.label for group in ACTIONS.values() for it in group if not it.key)
    yield [(f"Under m: {in_menu}.", "dim")]


def _rules(rules: Rules, width: int) -> Iterator[Line]:
    pack = rules.pack
    yield [
        (pack.name, SECTION),
        ("  (house): our ruling, not the game's. (yours): rules.toml.", "dim"),
    ]
    for heading, facts in tables(pack).items():
        items: list[Line] = [[(fact.text, ""), *_mark(rules, fact.key)] for fact in facts]
        room = max(width - _HEADING, 10)
        fitted = [row for item in items for row in drawing.wrap(item, room, 2)]
        yield from drawing.beside(
            ([[(heading, "accent")]], _HEADING), (drawing.flow(fitted, room, 3), room)
        )
    if pack.credit:
        yield [(pack.credit, "dim")]


def _mark(rules: Rules, key: str) -> Line:
    if any(_is_within(key, it) or _is_within(it, key) for it in rules.changed):
        return [(" (yours)", "secret")]
    if any(_is_within(key, it) for it in rules.pack.house):
        return [(" (house)", "warn")]
    return []


def _is_within(key: str, table: str) -> bool:
    """Whether a dotted key is that one, or lies under it."""
    return f"{key}.".startswith(f"{table}.")


def _commands() -> Iterator[Line]:
    yield [("Commands", SECTION), ("  for the : line and `tracker do`", "dim")]
    for verbs in VERBS_BY_TOPIC.values():
        for verb in verbs:
            yield [(verb.name, "accent bold"), (verb.usage.removeprefix(verb.name), "")]
            yield [(f"    {verb.summary}", "dim")]

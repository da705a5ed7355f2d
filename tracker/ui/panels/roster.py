"""The roster: a row for each character, with hit bar, wound band and total modifier."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from tracker.base.lines import Line
from tracker.campaign.modifiers import is_down, modifiers_for, standing_text
from tracker.campaign.state import Character, Hits, State
from tracker.campaign.wording import hits_text
from tracker.rules.modifiers import Modifier, edge, total
from tracker.rules.pack import Pack
from tracker.ui import drawing
from tracker.ui.desk import roster_order

SECRET_MARK = ("*", "secret bold")
_NAME_FIRST = 9
_BAR_LEAST, _BAR_MOST = 4, 20


@dataclass(frozen=True)
class Cursor:
    selected: str | None = None
    marked: Collection[str] = ()
    digits: Mapping[str, str] = field(default_factory=dict)


def total_text(modifiers: Sequence[Modifier]) -> str:
    """Such as `-5`, `-1d` or `-2 dis`."""
    flat, dice = total(modifiers, "flat"), total(modifiers, "dice")
    parts = [
        f"{flat:+}" * bool(flat),
        f"{dice:+}d" * bool(dice),
        ("", "adv", "dis")[edge(modifiers)],
    ]
    return " ".join(filter(None, parts)) or "0"


def roster_height(state: State) -> int:
    return 3 + max(len(_rows(state)), 2)


def roster_box(
    state: State, pack: Pack, width: int, height: int, cursor: Cursor | None
) -> list[Line]:
    """Without a cursor it is the players' view, which has no keys and no totals."""
    rows = _rows(state)
    if not rows:
        hint = "No characters yet. Press a to add the first." if cursor else "Nobody yet."
        return drawing.box("Party", drawing.wrap([(hint, "accent")], width - 4), width, height)
    table = _Table(state, pack, width - 4, cursor)
    focus = cursor.selected if cursor else state.turn and state.turn.who
    at = next((number for number, row in enumerate(rows) if row and row.id == focus), 0)
    # The column heads are the first to go when rows are scarce.
    head = [table.head()] if height - 2 > min(len(rows), 8) else []
    room = height - 2 - len(head)
    start = drawing.window_start(len(rows), at, room)
    shown = rows[start : start + room]
    lines = [table.row(row) if row else [("   ─ NPCs ─", "border")] for row in shown]
    above, below = (sum(map(bool, part)) for part in (rows[:start], rows[start + room :]))
    notes = [f"↑{above}" * bool(above), f"↓{below}" * bool(below)]
    notes += [f"{len(cursor.marked)} marked"] if cursor and cursor.marked else []
    legend: Line = [SECRET_MARK, (" hidden", "dim")] * any(row and row.hidden for row in shown)
    corner = " ".join(filter(None, notes))
    return drawing.box("Party", head + lines, width, height, footer=legend, corner=corner)


def _rows(state: State) -> list[Character | None]:
    """None stands for the line above the NPCs."""
    rows: list[Character | None] = list(roster_order(state))
    npcs = [at for at, it in enumerate(rows) if it and it.npc]
    if npcs and not state.order:
        rows.insert(npcs[0], None)
    return rows


class _Table:
    """The same column widths for every row, so that scrolling moves nothing sideways."""

    def __init__(self, state: State, pack: Pack, width: int, cursor: Cursor | None) -> None:
        self._state, self._pack, self._width, self._cursor = state, pack, width, cursor
        everyone = list(state.characters.values())
        self._gauge = next((name for name, rule in pack.resources.items() if rule.most), None)
        self._totals = {
            it.id: modifiers_for(state, pack, it, None) for it in (everyone if cursor else ())
        }
        self._lead = drawing.width_of(self._lead_of(everyone[0]))
        self._numbers = max(len(self._numbers_of(it)) for it in everyone)
        statuses = [drawing.width_of(self._status(it)) for it in everyone]
        self._status_width = min(max(len(self._status_head()), *statuses), width // 3)
        self._total = max((len(total_text(it)) for it in self._totals.values()), default=-1)
        self._total = max(self._total, 5) + 1 if cursor else 0
        room = width - self._lead - self._numbers - self._status_width - self._total - 3
        longest = max(max(drawing.cells(it.name) + it.hidden for it in everyone), 4)
        self._name = max(min(longest, max(room - 10, _NAME_FIRST), room), 3)
        bar = min(room - self._name, _BAR_MOST)
        self._bar = bar if bar >= _BAR_LEAST else 0

    def head(self) -> Line:
        pack = self._pack
        gauge = pack.words.hits if pack.health.hit_points else self._gauge or ""
        lead = "Init ".rjust(self._lead) if self._state.order and self._cursor else ""
        left = [
            (lead, self._lead),
            ("Name", self._name + 1),
            (gauge, self._bar + self._numbers + 2),
        ]
        line = [piece for text, width in left for piece in drawing.fit([(text, "dim")], width)]
        total_head: Line = [("Total", "dim")] * bool(self._total)
        return drawing.spread([*line, (self._status_head(), "dim")], total_head, self._width)

    def _status_head(self) -> str:
        health = self._pack.health
        return self._pack.words.hits if health.harm else "Wound" if health.wounds else ""

    def row(self, character: Character) -> Line:
        is_out = character.away or is_down(self._state, self._pack, character)
        name = drawing.crop(
            [(character.name, "dim" if is_out else "name")], self._name - character.hidden
        )
        line = [
            *self._lead_of(character),
            *drawing.fit([*name, *[SECRET_MARK] * character.hidden], self._name + 1),
            *drawing.fit(self._bar_of(character), self._bar),
            *drawing.fit([(self._numbers_of(character), "")], self._numbers + 1, right=True),
            (" ", ""),
            *drawing.crop(self._status(character), self._status_width),
        ]
        if self._cursor is None:
            return line
        text = total_text(self._totals[character.id])
        tone = "dim" if text == "0" else "good bold" if text[0] in "+a" else "bad bold"
        line = drawing.spread(line, [(text, tone)], self._width)
        selected = "selected " * (character.id == self._cursor.selected)
        return [(text, f"{tone} {selected}@who={character.id}") for text, tone in line]

    def _lead_of(self, character: Character) -> Line:
        state, cursor, who = self._state, self._cursor, character.id
        has_turn = state.turn is not None and state.turn.who == who
        turn: Line = [("» " if has_turn else "  ", "heading")] if state.order else []
        if cursor is None:
            return turn
        lead = [
            ("▸" if who == cursor.selected else " ", "accent"),
            (cursor.digits.get(who, " "), "dim"),
            ("✓" if who in cursor.marked else " ", "accent bold"),
        ]
        if not state.order:
            return lead
        size = max(len(str(place.initiative)) for place in state.order.values())
        number = state.order[who].initiative if who in state.order else ""
        return [*lead, (f"{number:>{size}}", "accent"), ("»" if has_turn else " ", "heading")]

    def _gauge_of(self, character: Character) -> tuple[int, int] | None:
        """Hit points or, in a game without them, the resource that has a maximum."""
        if self._pack.health.hit_points:
            hits = character.hits
            return (hits.current, hits.maximum) if hits and not hits.veiled else None
        if self._gauge not in character.resources:
            return None
        return character.resources[self._gauge], self._pack.resources[self._gauge].most or 1

    def _numbers_of(self, character: Character) -> str:
        gauge = self._gauge_of(character)
        temp = character.hits.temp if character.hits else 0
        return hits_text(Hits(*gauge, temp)) if gauge else ""

    def _bar_of(self, character: Character) -> Line:
        gauge = self._gauge_of(character)
        if gauge is None or not self._bar:
            return []
        left = gauge[0] / gauge[1] if self._pack.health.hit_points else 1 - gauge[0] / gauge[1]
        tone = "good" if left >= 0.75 else "warn" if left >= 0.25 else "bad"
        return drawing.bar(*gauge, self._bar, "dim" if character.away else tone)

    def _status(self, character: Character) -> Line:
        pack = self._pack
        if character.away:
            return [("away", "dim")]
        if is_down(self._state, pack, character):
            return [(pack.words.down, "bad bold")]
        held = [effect.rule for effect in self._state.conditions(character.id)]
        slots: Line = []
        for number, keyword in enumerate(pack.health.harm, 1):
            rule, taken = pack.conditions[keyword], held.count(keyword)
            if not rule.down:
                marks = "●" * taken + "○" * ((rule.slots or 0) - taken)
                slots += [
                    (f"{' ' * bool(slots)}{number}", "dim"),
                    (marks, "bad" if taken else "border"),
                ]
        return slots or [(standing_text(pack, character.hits), "warn")]

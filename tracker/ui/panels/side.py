"""The boxes beside the roster: conditions, the scene, and resources."""

from dataclasses import dataclass

from tracker.base.lines import Line
from tracker.base.text import counted, listed
from tracker.campaign.modifiers import effect_modifier, rule_of
from tracker.campaign.overview import bearers, effect_tone
from tracker.campaign.spans import span_left
from tracker.campaign.state import Character, Clock, Effect, State
from tracker.rules.pack import Pack
from tracker.ui import drawing
from tracker.ui.desk import roster_order
from tracker.ui.panels.roster import SECRET_MARK

# What it is, and the figures at the right edge, which are never cut.
Item = tuple[Line, Line]

RESOURCES = "Resources"
_DOTS_MOST = 12


@dataclass(frozen=True)
class Panel:
    title: str
    items: list[Item]
    # Shown while it is empty. A panel without one takes no room until it is used.
    hint: str = ""

    def lines(self, width: int, room: int) -> list[Line]:
        """Wrapped if there is room for that, else one line each."""
        if self.title == RESOURCES:
            rows = (row for left, _ in self.items for row in drawing.wrap(left, width, 2))
            return drawing.clipped(drawing.flow(rows, width, 3), room)
        lines = []
        for left, right in self.items:
            *first, last = drawing.wrap(left, width, 2)
            if drawing.width_of([*last, *right]) <= width:
                lines += [*first, drawing.spread(last, right, width)]
            else:
                lines += [*first, last, drawing.spread([], right, width)]
        if len(lines) > room:
            lines = [drawing.spread(left, right, width) for left, right in self.items]
        return drawing.clipped(lines, room) or [[(self.hint, "dim")]]

    def height(self, width: int) -> int:
        return 2 + len(self.lines(width - 4, 1_000))

    def box(self, width: int, height: int) -> list[Line]:
        has_secret = any(SECRET_MARK in left for left, _ in self.items)
        legend: Line = [SECRET_MARK, (" secret", "dim")] * has_secret
        # One line leaves no room to say so inside.
        unseen = len(self.lines(width - 4, len(self.items) or 1)) - 1 if height == 3 else 0
        more = f"+{unseen}" * bool(unseen)
        lines = self.lines(width - 4, height - 2)
        return drawing.box(self.title, lines, width, height, footer=legend, corner=more)


def side_panels(state: State, pack: Pack, selected: str | None, *, for_gm: bool) -> list[Panel]:
    everyone = roster_order(state)
    panels = [
        Panel("Conditions", _conditions(state, pack, everyone), "i: add one" * for_gm),
        Panel("Scene", _scene(state, pack, for_gm), "s: scene  e: consequence" * for_gm),
        Panel(RESOURCES, _resources(pack, sorted(everyone, key=lambda it: it.id != selected))),
    ]
    return [panel for panel in panels if panel.items or panel.hint]


def stacked(panels: list[Panel], width: int, height: int) -> list[Line]:
    """Short of room, empty panels go first, then resources shrink, then the tallest."""
    heights = {panel.title: panel.height(width) for panel in panels}
    empty = [panel.title for panel in panels if not panel.items]
    while sum(heights.values()) > height:
        tallest = max(heights, key=heights.__getitem__)
        if empty and len(heights) > 1:
            del heights[empty.pop()]
        elif heights.get(RESOURCES, 0) > 3:
            heights[RESOURCES] -= 1
        elif RESOURCES in heights and len(heights) > 1:
            del heights[RESOURCES]
        elif heights[tallest] > 3 or len(heights) == 1:
            heights[tallest] -= 1
        else:
            del heights[next(iter(heights))]
    if heights:
        heights[next(reversed(heights))] += height - sum(heights.values())
    shown = (panel for panel in panels if panel.title in heights)
    return [line for panel in shown for line in panel.box(width, heights[panel.title])]


def _effect(state: State, pack: Pack, effect: Effect, before: Line, after: Line) -> Item:
    modifier = effect_modifier(pack, effect)
    tone = "dim" if effect.onset else effect_tone(modifier.value)
    name = [*[SECRET_MARK] * effect.secret, (effect.label, tone)]
    rule = rule_of(pack, effect)
    only_on = effect.skill or listed(rule.affects if rule else ())
    skill: Line = [(f" on {only_on}", "dim")] if only_on else []
    amount = modifier.amount[:3] if modifier.kind == "advantage" else modifier.amount
    figures = [
        (amount * bool(modifier.value), f"{tone} bold"),
        (span_left(state, pack, effect), "dim"),
    ]
    return [*before, *name, *skill, *after], [(f" {it}", tone) for it, tone in figures if it]


def _conditions(state: State, pack: Pack, everyone: list[Character]) -> list[Item]:
    return [
        _effect(state, pack, effect, [(character.name, "name"), (" ", "")], [])
        for character in everyone
        for effect in state.conditions(character.id)
    ]


def _scene(state: State, pack: Pack, for_gm: bool) -> list[Item]:
    items: list[Item] = []
    if state.debts:
        who = listed((state.who(debt.who).name for debt in state.debts), 3)
        one = len(state.debts) == 1
        owed = f"! {who} owes a cost" if one else f"! {len(state.debts)} costs owed: {who}"
        pay = drawing.clickable([(" p", "accent bold")], "key=p") * for_gm
        items.append(([(owed, "warn bold")], pay))
    for effect in state.consequences():
        whom: Line = [(f" {bearers(state, effect)}", "dim")] * bool(effect.who)
        items.append(_effect(state, pack, effect, [], whom))
    items += [_clock(clock) for clock in state.clocks.values()]
    if state.prepared:
        ready = (
            next(iter(state.prepared))
            if len(state.prepared) == 1
            else counted(len(state.prepared), "scene")
        )
        items.append(([(f"Prepared: {ready}", "dim")], [(" s", "accent bold")]))
    return items


def _clock(clock: Clock) -> Item:
    is_full = clock.filled == clock.size
    name = [*[SECRET_MARK] * clock.secret, (clock.name, ""), *[(" FULL", "bad bold")] * is_full]
    if clock.size > _DOTS_MOST:
        return name, [(f" {clock.filled}/{clock.size}", "warn")]
    filled = (" " + "●" * clock.filled, "bad" if is_full else "warn")
    return name, [filled, ("○" * (clock.size - clock.filled), "dim")]


def _resources(pack: Pack, everyone: list[Character]) -> list[Item]:
    """Without those that the roster shows, and the pack's own while they are untouched."""
    items: list[Item] = []
    for character in everyone:
        held = [
            f"{name} {number}"
            for name, number in character.resources.items()
            if (rule := pack.resources.get(name)) is None
            or (number != rule.start and (pack.health.hit_points or not rule.most))
        ]
        if held:
            items.append(([(character.name, "name"), (" " + ", ".join(held), "")], []))
    return items

"""The second step of an import: whom to take and how, with all that would come of it."""

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.base.text import counted, listed, printable
from tracker.importing.choices import Choices, InUse
from tracker.importing.imported import Source
from tracker.importing.plan import Plan, plan_import
from tracker.importing.summary import arrival_text
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.forms.fields import ChoiceField, Field, TextField
from tracker.ui.rosters.character_list import CharacterList
from tracker.ui.view import View

_LABEL_WIDTH = 14
_ROLES = {"file": "As the file says", "npc": "NPCs"}
_IN_USE = {
    InUse.REFUSE: "Refuse the import",
    InUse.SKIP: "Skip those",
    InUse.UPDATE: "Update ours from the file",
    InUse.REPLACE: "Remove ours, add theirs",
    InUse.NUMBER: "Keep both, numbered",
}


class ImportView(View):
    def __init__(self, desk: Desk, source: Source, came_from: View) -> None:
        self._desk, self._source, self._came_from = desk, source, came_from
        self._list = CharacterList(source.characters)
        self._role = ChoiceField("Bring them as", list(_ROLES), shown=_ROLES.__getitem__)
        self._in_use = ChoiceField("Name in use", list(InUse), shown=lambda it: _IN_USE[InUse(it)])
        self._hits = TextField("Hit points", hint="for those who have none: 10, or 2d6")
        self._fields: list[Field] = [self._list, self._in_use]
        if not all(imported.npc for imported in source.characters):
            self._fields.append(self._role)
        if desk.pack.health.hit_points and not all(it.hits_where for it in source.characters):
            self._fields.append(self._hits)
        self._focus: Field = self._list
        self._refusal = ""
        self._report_top = self._report_overflow = self._report_rows = 0
        self._planned: tuple[object, Plan] | None = None

    def _plan(self) -> Plan:
        """Made again when a choice changes, or the campaign does."""
        table, chosen = self._desk.table, self._list.chosen()
        choices = Choices(self._role.value == "npc", InUse(self._in_use.value), self._hits.value)
        basis = chosen, choices, table.history.next_id, table.rules
        if self._planned is None or self._planned[0] != basis:
            characters = [self._source.characters[at] for at in chosen]
            self._planned = basis, plan_import(table, self._source, characters, choices)
            self._report_top = 0
        return self._planned[1]

    def press(self, key: str) -> None:
        self._refusal = ""
        if key == "escape":
            self._desk.stage.close(self)
        elif key == "enter":
            self._enter()
        elif key in ("pageup", "pagedown") and self._report_overflow:
            top = self._report_top + self._report_rows * (1 if key == "pagedown" else -1)
            self._report_top = max(0, min(top, self._report_overflow))
        elif key in ("tab", "shift+tab") or (key in ("up", "down") and self._focus != self._list):
            at = self._fields.index(self._focus) + (1 if key in ("tab", "down") else -1)
            self._focus = self._fields[at % len(self._fields)]
        else:
            self._focus.press(key)

    def paste(self, text: str) -> None:
        self._focus.paste(text)

    def click(self, target: str) -> None:
        kind, _, place = target.partition("=")
        if kind == "recruit":
            self._focus = self._list
            self._list.click(int(place))
        elif kind == "field":
            self._focus = self._fields[int(place)]

    def _enter(self) -> None:
        desk = self._desk
        try:
            plan = self._plan()
            if not self._list.chosen():
                raise Refusal("Nobody is chosen. Change the search, or tick someone.")
            # Enter leads to the field that would clear a fault.
            if plan.has_name_clash or (plan.lacks_hit_points and plan.faults):
                self._focus = self._in_use if plan.has_name_clash else self._hits
            if plan.faults:
                raise Refusal("Nothing is imported while there are faults.")
            plan.run(desk.table)
        except Refusal as refusal:
            self._refusal, self._report_top = str(refusal), 0
            return
        if desk.seen == plan.seen:
            desk.seen = desk.table.history.next_id
        desk.stage.close(self)
        desk.stage.close(self._came_from)
        desk.select(plan.arrivals[0].character_id)
        count = counted(plan.count, "character")
        desk.stage.tell(f"Imported {count} from {plan.source}. u takes it all back.")

    def draw(self, width: int, height: int) -> list[Line]:
        inner, plan = width - 4, None
        report: list[Line] = [[(self._refusal, "bad bold")]] if self._refusal else []
        if names := self._list.ticked_out_of_sight():
            report.append([("Ticked: ", "dim"), (listed(names), "name")])
        try:
            plan = self._plan()
            report += _report(plan)
        except Refusal as refusal:
            report = [[(str(refusal), "bad")]]
        find, *options = (self._field_line(at, inner) for at in range(len(self._fields)))
        room = max(height - 4 - len(self._fields), 2)
        report = drawing.wrap_all(([(printable(a), b) for a, b in it] for it in report), inner)
        list_rows = min(len(self._source.characters), max(room - max(len(report), 4), room // 2))
        details = self._details(plan)
        rows = self._list.rows(inner, list_rows, lambda at: details.get(at) or self._outline(at))
        rows += [[]] * (list_rows - len(rows))
        rule: Line = [("─" * inner, "border")]
        lines = [find, *rows, rule, *options, rule, *self._page(report, room - list_rows)]
        return drawing.box(
            f"Import · {printable(self._source.name)}",
            lines,
            width,
            height,
            footer=drawing.hints(self._key_hints(plan), inner),
            corner=f"{len(self._list.ticked)} of {len(self._source.characters)} ticked",
            active=True,
        )

    def _field_line(self, at: int, width: int) -> Line:
        field = self._fields[at]
        focused = field is self._focus
        label = drawing.fit([(field.label, "accent bold" if focused else "dim")], _LABEL_WIDTH + 1)
        value = field.draw(max(width - _LABEL_WIDTH - 1, 1), focused=focused)[0]
        return drawing.clickable([*label, *value], f"field={at}")

    def _details(self, plan: Plan | None) -> dict[int, Line]:
        """What would become of each one chosen."""
        if plan is None:
            return {}
        arrivals = {id(arrival.imported): arrival for arrival in plan.arrivals}
        details: dict[int, Line] = {}
        for at in self._list.chosen():
            imported = self._source.characters[at]
            if (arrival := arrivals.get(id(imported))) is None:
                details[at] = [] if plan.faults else [("skipped", "dim")]
            elif arrival.faults:
                details[at] = [(f"✗ {counted(arrival.faults, 'fault')}", "bad")]
            else:
                name, text = arrival_text(plan.state, arrival)
                details[at] = [
                    ("" if name == imported.name else f"as {name}: ", "warn"),
                    (text, ""),
                ]
        return details

    def _outline(self, at: int) -> Line:
        imported = self._source.characters[at]
        hits = imported.maximum or imported.current
        return [(f"{hits} {self._desk.pack.words.hits}" if hits else "", "dim")]

    def _page(self, report: list[Line], height: int) -> list[Line]:
        self._report_rows = max(height - 1, 1)
        self._report_overflow = len(report) - self._report_rows if len(report) > height else 0
        if not self._report_overflow:
            return report
        top = min(self._report_top, self._report_overflow)
        place = f"Lines {top + 1}-{top + self._report_rows} of {len(report)}: PgUp, PgDn"
        return [*report[top : top + self._report_rows], [(place, "accent")]]

    def _key_hints(self, plan: Plan | None) -> list[tuple[str, str]]:
        enter = []
        if plan and plan.actions and not plan.faults:
            enter.append(("Enter", f"import {plan.count}"))
        own = [("→", "tick"), ("*", "tick all")] if self._focus is self._list else []
        own += [("←→", "change")] if isinstance(self._focus, ChoiceField) else []
        return [*enter, *own, ("Tab", "next field"), ("Esc", "back")]


def _report(plan: Plan) -> list[Line]:
    lines: list[Line] = []
    if plan.faults:
        ways = ["choose under Name in use"] if plan.has_name_clash else []
        ways += ["give Hit points"] if plan.lacks_hit_points else []
        ways = ways or ["mend the file and open it again"]
        count = counted(len(plan.faults), "fault")
        lines.append([(f"{count}: ", "bad bold"), (f"{', '.join(ways)}, or untick.", "")])
    lines += [[(f"✗ {it.where}: ", "bad"), (it.problem, "")] for it in plan.faults]
    lines += [[("· ", "warn"), (remark, "")] for remark in plan.remarks]
    if plan.arrivals and not (plan.actions or plan.faults):
        lines.append([("The campaign has all of this already.", "dim")])
    if plan.arrivals and not lines:
        lines.append([("No faults, and nothing is left out.", "good")])
    return lines

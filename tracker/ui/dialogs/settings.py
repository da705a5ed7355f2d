"""What changes the table rather than the game: house rules, the theme, and repair."""

import re
from functools import partial
from pathlib import Path
from typing import Any

from tracker.base.lines import Line
from tracker.base.matching import exact
from tracker.base.numbers import whole_number
from tracker.base.refusal import Refusal
from tracker.base.text import counted, key, valid_name
from tracker.rules import loading
from tracker.storage.campaigns import RULES_FILE
from tracker.ui import themes
from tracker.ui.desk import Desk
from tracker.ui.dialogs import suggestions
from tracker.ui.forms.fields import ChoiceField, TextField
from tracker.ui.forms.form import Form, Rows, in_rows
from tracker.ui.forms.picker import Option, Picker
from tracker.ui.reader import Reader
from tracker.ui.stage import Stage

_KeyPath = tuple[str, ...]


def choose_theme(desk: Desk) -> None:
    def use(name: str, path: Path) -> None:
        desk.stage.theme = themes.load_theme(path)
        themes.remember(name)

    now = themes.remembered_name()
    options = [
        Option([(name, "")], partial(use, name, path), "in use" * (name == now))
        for name, path in themes.theme_files().items()
    ]
    picker = Picker(desk.stage, "Theme", lambda: options, "use it")
    picker.cursor = next((at for at, it in enumerate(options) if it.aside), 0)
    desk.stage.open(picker)


def repair_campaign(desk: Desk) -> None:
    show_repair(desk.stage, desk.table.folder)
    desk.poll()


def show_repair(stage: Stage, folder: Path) -> None:
    from tracker.storage.repair import repair

    lines: list[Line] = [[(sentence, "")] for sentence in repair(folder)]
    stage.open(Reader(stage, "Repair", lambda width: lines))


def house_rules(desk: Desk) -> None:
    desk.stage.open(HouseRulesForm(desk))


class HouseRulesForm(Form):
    """The common settings. Only those that were changed are written to rules.toml."""

    enter_does = "save"

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stage, f"House rules · {desk.pack.name}")
        self._desk, pack = desk, desk.pack
        numbers: dict[_KeyPath, tuple[str, int]] = {
            ("outcomes", "partial_width"): ("Partial band", pack.outcomes.partial_width),
            ("time", "round_seconds"): ("Round, seconds", pack.time.round_seconds),
        }
        for keyword, rule in pack.conditions.items():
            if rule.value and rule.kind in (None, "flat", "dice"):
                numbers["conditions", keyword, "value"] = pack.condition_name(keyword), rule.value
        self._fields: dict[_KeyPath, TextField | ChoiceField] = {
            path: TextField(label, str(number), required=True)
            for path, (label, number) in numbers.items()
        }
        if pack.difficulty.default:
            usual = ChoiceField("Usually", pack.difficulties(), pack.difficulty.default)
            self._fields["difficulty", "default"] = usual
        bands = ", ".join(f"{band.under}% {band.value:+}" for band in pack.health.wounds)
        self._wounds = TextField("Wounds under", bands, hint="none", example="50% -2, 25% -4")
        self._new = TextField("New condition", example="Marsh rot -2")
        self._was = {field: field.value for field in (*self._fields.values(), self._wounds)}

    def rows(self) -> Rows:
        pairs = in_rows(list(self._fields.values()), 2)
        wounds = [[self._wounds]] if self._desk.pack.health.hit_points else []
        return [*pairs, *wounds, [self._new]]

    def _changes(self) -> dict[_KeyPath, Any]:
        changes: dict[_KeyPath, Any] = {
            path: it.value if isinstance(it, ChoiceField) else whole_number(it.value, it.label)
            for path, it in self._fields.items()
            if it.value != self._was[it]
        }
        if self._wounds.value != self._was[self._wounds]:
            changes["health", "wounds"] = self._bands()
        if self._new.value:
            name, number = suggestions.split_number(self._new.value)
            keyword = key(valid_name(name)).replace(" ", "-")
            keyword = exact(keyword, self._desk.pack.conditions) or keyword
            changes["conditions", keyword, "name"] = name
            changes["conditions", keyword, "value"] = whole_number(number or "0", "The modifier")
        return changes

    def _bands(self) -> list[dict[str, int | str]]:
        names = {band.under: band.name for band in self._desk.pack.health.wounds}
        bands: list[dict[str, int | str]] = []
        for typed in filter(str.strip, self._wounds.value.split(",")):
            match = re.fullmatch(r"\s*(\d+)\s*%?\s*([+\-−]\d+|\s0)\s*", typed)
            if not match:
                raise Refusal("Give each wound band as a percentage and a modifier: 50% -2, 25% -4")
            under = whole_number(match[1], "A percentage", 1, 100)
            bands.append({"under": under, "value": whole_number(match[2], "A modifier")})
            if under in names:
                bands[-1]["name"] = names[under]
        return bands

    def _checked_changes(self) -> dict[_KeyPath, Any]:
        from tracker.storage.house_rules import with_changes  # tomlkit is slow to import.

        changes, old = self._changes(), self._desk.pack
        new = loading.from_text(with_changes(self._desk.table.folder, changes), RULES_FILE).pack
        for ladder in old.ladders():
            steps = old.ladder(ladder)
            if new.ladder(ladder) != steps or new.conditions[steps[0]].value > 0:
                names = ", ".join(map(old.condition_name, steps))
                raise Refusal(f"{names} are steps of one ladder: give each a worse penalty.")
        return changes

    def preview(self, width: int) -> list[Line]:
        changes = counted(len({path[:2] for path in self._checked_changes()}), "change")
        path = self._desk.table.folder / RULES_FILE
        return [[(f"{changes}. Everything else is in {path}", "dim")]]

    def submit(self) -> None:
        from tracker.storage.house_rules import change_rules

        if changes := self._checked_changes():
            change_rules(self._desk.table.folder, changes)
            self._desk.poll()
            self.stage.tell(
                "Saved. The new rules hold from now on; old entries keep their results."
            )
        self.close()

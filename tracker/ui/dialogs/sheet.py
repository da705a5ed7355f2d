"""The character sheet, edited in place."""

from collections.abc import Callable

from tracker.base.lines import Line
from tracker.base.matching import value_of
from tracker.base.refusal import Refusal
from tracker.base.text import plural
from tracker.campaign.ratings import attribute_names, checkable_names, skill_text
from tracker.campaign.state import Character
from tracker.language.words import quote
from tracker.topics.sheets.sheet_lines import example
from tracker.ui import drawing
from tracker.ui.desk import Desk
from tracker.ui.dialogs import characters, suggestions
from tracker.ui.forms.command_form import CommandForm, ask, command, option, signed
from tracker.ui.forms.fields import ChoiceField, Field, TextField
from tracker.ui.panels.sheet import SheetRow, sheet_rows
from tracker.ui.view import View

_DROPPABLE = ("skill", "attribute", "specialty", "resource")


def open_sheet(desk: Desk) -> None:
    desk.someone()
    desk.stage.open(SheetView(desk))


class SheetView(View):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._cursor = 0

    def _rows(self) -> list[SheetRow]:
        desk = self._desk
        width = min(desk.stage.size[0] - 6, 120)
        return sheet_rows(desk.state, desk.pack, desk.selected, width) if desk.selected else []

    def press(self, key: str) -> None:
        desk, editable = self._desk, [row for row in self._rows() if row.kind]
        if key in ("escape", "q") or not editable:
            desk.stage.close(self)
            return
        self._cursor = min(self._cursor, len(editable) - 1)
        row, editor = editable[self._cursor], _Editor(desk, desk.someone())
        actions: dict[str, Callable[[], object]] = {
            "enter": lambda: editor.edit(row),
            "x": lambda: editor.drop(row),
            "a": editor.add_skills,
            "A": editor.attribute,
            "s": editor.specialty,
            "b": lambda: characters.change_resource(desk),
            "u": lambda: desk.run("undo"),
        }
        if key in actions:
            actions[key]()
        elif key in ("left", "right"):
            ids = [character.id for character in desk.roster()]
            at = ids.index(desk.someone().id) + (1 if key == "right" else -1)
            desk.select(ids[at % len(ids)])
        elif (cursor := drawing.moved(self._cursor, key, len(editable))) is not None:
            self._cursor = cursor
        elif len(key) == 1:
            # Any other key is the main screen's, so a stray Enter there swallows nothing.
            desk.stage.close(self)
            desk.stage.press(key)

    def click(self, target: str) -> None:
        if target.startswith("row="):
            self._cursor = int(target.removeprefix("row="))

    def draw(self, width: int, height: int) -> list[Line]:
        rows, inner = self._rows(), width - 4
        editable = [at for at, row in enumerate(rows) if row.kind]
        chosen = editable[min(self._cursor, len(editable) - 1)] if editable else 0
        lines = [
            drawing.list_row(row.line, inner, chosen=at == chosen) for at, row in enumerate(rows)
        ]
        for number, at in enumerate(editable):
            lines[at] = drawing.clickable(lines[at], f"row={number}")
        words = self._desk.pack.words
        keys = [
            ("Enter", "edit"),
            ("a", f"add {plural(words.skill).lower()}"),
            ("A", words.attribute.lower()),
        ]
        keys += [("s", "specialty"), ("x", "drop"), ("←→", "who"), ("u", "undo"), ("Esc", "back")]
        title = f"Sheet · {self._desk.selected.name}" if self._desk.selected else "Sheet"
        shown = drawing.window(lines, chosen, height - 2)
        return drawing.box(
            title, shown, width, height, footer=drawing.hints(keys, inner), active=True
        )


class _Editor:
    """A prompt for each kind of row, filled in with what it holds now."""

    def __init__(self, desk: Desk, character: Character) -> None:
        self._desk = desk
        self._character = character

    @property
    def _who(self) -> str:
        return self._desk.who([self._character.id])

    def edit(self, row: SheetRow) -> None:
        it = self._character
        simple = {
            "name": ("rename", it.name),
            "armour": ("armour", str(it.armour)),
            "level": ("level", "" if it.level is None else str(it.level)),
            "notes": ("notes", it.notes),
        }
        if row.kind in simple:
            verb, now = simple[row.kind]
            field = TextField(row.kind.capitalize(), now, required=row.kind != "notes")
            ask(self._desk, field.label, field, lambda new: f"{verb} {self._who} {quote(new)}")
        elif row.kind == "role":
            self._desk.run(f"role {self._who} {'player' if it.npc else 'npc'}")
        elif row.kind == "hits":
            self._hits()
        elif row.kind == "skill":
            self._skill(row.name)
        elif row.kind == "specialty":
            self.specialty(row.name)
        else:
            number = (it.attributes if row.kind == "attribute" else it.resources)[row.name]
            field = TextField(row.name, str(number), required=True)
            subject = f"{row.kind} {self._who} {quote(row.name)}"
            ask(self._desk, row.name, field, lambda new: f"{subject} {quote(new)}")

    def drop(self, row: SheetRow) -> None:
        if row.kind not in _DROPPABLE:
            raise Refusal("Only a skill, attribute, specialty or resource can be dropped.")
        self._desk.run(f"drop {row.kind} {self._who} {quote(row.name)}")

    def _open(self, title: str, fields: list[Field], *builds: Callable[[], str]) -> None:
        rows = [[field] for field in fields]
        self._desk.stage.open(CommandForm(self._desk, title, rows, lambda: [it() for it in builds]))

    def _hits(self) -> None:
        hits = self._character.hits
        was = [str(it) for it in (hits.current, hits.maximum, hits.temp)] if hits else ["", "", ""]
        fields = [
            TextField(label, it)
            for label, it in zip(("Now", "Maximum", "Temporary"), was, strict=True)
        ]

        def build() -> str:
            # Only what was changed, so that damage from another terminal meanwhile stands.
            now, most, temp = (
                "" if it.value == old else it.value for it, old in zip(fields, was, strict=True)
            )
            if not (now or most or temp):
                raise Refusal("Nothing is changed yet.")
            return command(
                "hp", self._who, now and quote(now), option("max", most), option("temp", temp)
            )

        self._open(self._desk.pack.words.hits, [*fields], build)

    def add_skills(self) -> None:
        field = TextField("Skills", example=example(self._desk.pack), required=True)
        title = f"Add {plural(self._desk.pack.words.skill).lower()}"
        ask(self._desk, title, field, lambda line: f"skills {self._who} {quote(line)}")

    def _skill(self, name: str) -> None:
        desk, skill = self._desk, self._character.skills[name]
        rules, link = desk.pack.skills, value_of(name, desk.state.links)
        level: ChoiceField | TextField = TextField("Rating", skill_text(skill), required=True)
        if rules.levels:
            level = ChoiceField("Level", list(rules.levels), skill.level)
        categories = [it.category for it in desk.state.links.values() if it.category]
        links = {
            "category": TextField(
                "Category", (link and link.category) or "", suggest=lambda: categories
            ),
            "attribute": TextField(
                desk.pack.words.attribute,
                (link and link.attribute) or "",
                suggest=lambda: attribute_names(desk.state, desk.pack),
            ),
        }
        offered = {"category": rules.category_bonus, "attribute": rules.attribute_percent}
        links = {key: field for key, field in links.items() if offered[key]}

        def build() -> str:
            if_emptied = "none" if link else ""
            options = (option(key, it.value or if_emptied) for key, it in links.items())
            return command("skill", self._who, quote(name), quote(level.value), *options)

        self._open(name, [level, *links.values()], build)

    def attribute(self) -> None:
        desk = self._desk
        known = attribute_names(desk.state, desk.pack)
        name = TextField("Name", required=True, suggest=lambda: known)
        value = TextField("Value", required=True)

        def build() -> str:
            return f"attribute {self._who} {quote(name.value)} {quote(value.value)}"

        self._open(desk.pack.words.attribute, [name, value], build)

    def specialty(self, existing: str = "") -> None:
        desk, old = self._desk, self._character.specialties.get(existing)
        name = TextField("Name", existing, example="Tumbler ear", required=True)
        skills = checkable_names(desk.state, desk.pack)
        skill = TextField("For", old.skill if old else "", required=True, suggest=lambda: skills)
        now = ", ".join(f"{tag} {value:+}" for tag, value in old.tags.items()) if old else ""
        tags = TextField("Tags", now, example="quiet +3, rushed -2", required=True)

        def build() -> str:
            pairs = [
                suggestions.split_number(it.strip()) for it in tags.value.split(",") if it.strip()
            ]
            if not all(tag and number for tag, number in pairs):
                raise Refusal("Give each tag with its modifier: quiet +3, rushed -2")
            options = (f"{'-'.join(tag.split())}={signed(number)}" for tag, number in pairs)
            return command("specialty", self._who, quote(skill.value), quote(name.value), *options)

        # Its name or its skill may change, so the old one goes first.
        dropping = [lambda: f"drop specialty {self._who} {quote(existing)}"] if old else []
        self._open("Specialty", [name, skill, tags], *dropping, build)

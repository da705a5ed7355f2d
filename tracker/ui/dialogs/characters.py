"""Adding, marking, finding and removing characters, and their resources."""

from functools import partial

from tracker.base.lines import Line, joined
from tracker.base.matching import find
from tracker.base.numbers import is_signed
from tracker.base.refusal import Refusal
from tracker.base.text import plural
from tracker.campaign.overview import character_line
from tracker.campaign.ratings import skill_text
from tracker.language.words import quote
from tracker.table import Reply
from tracker.topics.characters.events import Joined
from tracker.topics.sheets.sheet_lines import example
from tracker.ui.desk import Desk
from tracker.ui.dialogs import suggestions
from tracker.ui.forms.command_form import DeskForm, ask, command, option
from tracker.ui.forms.fields import Switch, Switches, TextField
from tracker.ui.forms.form import Rows
from tracker.ui.forms.picker import Option, Picker


def add(desk: Desk) -> None:
    desk.stage.open(AddForm(desk, npc=bool(desk.state.order)))


class AddForm(DeskForm):
    def __init__(self, desk: Desk, *, npc: bool) -> None:
        super().__init__(desk, "Add a character")
        pack = desk.pack
        self._name = TextField("Name", example="Ilya, or Goblin x3 for three NPCs", required=True)
        self._hits = TextField(pack.words.hits, example="20, or 2d8+2")
        self._skills = TextField(plural(pack.words.skill), hint=f"e.g. {example(pack)}")
        self._like = TextField("Copy of", suggest=lambda: [it.name for it in desk.roster()])
        roles = [Switch("npc", "NPC", npc), Switch("hidden", "Hidden", tone="secret")]
        self._roles = Switches("Is", roles)

    def rows(self) -> Rows:
        self._hits.required = not self._like.value
        hits = [[self._hits]] * self.desk.pack.health.hit_points
        return [[self._name], *hits, [self._skills], [self._roles, self._like]]

    def press(self, key: str) -> None:
        # In a game without hit points too, the name is not the end of the form.
        goes_on = key == "enter" and self.focus is self._name and self._name.value
        super().press("tab" if goes_on and not self.desk.pack.health.hit_points else key)

    def commands(self) -> list[str]:
        base, _, count = self._name.value.rpartition(" x")
        several = bool(base) and count.isdigit()
        words = [quote(base), option("count", count)] if several else [quote(self._name.value)]
        roles = dict.fromkeys(["npc"] * several + self._roles.on())
        fields = {"hp": self._hits, "like": self._like, "skills": self._skills}
        options = (option(name, field.value) for name, field in fields.items())
        return [command("add", *words, *options, *roles)]

    def preview(self, width: int) -> list[Line]:
        """With the sheet, so that the GM sees what was taken for a skill or an attribute."""
        draft = self.desk.table.preview(*self.commands())
        added, words = list(draft.state.characters.values())[-1], draft.pack.words
        sheet = {
            words.skill: [f"{name} {skill_text(it)}" for name, it in added.skills.items()],
            words.attribute: [f"{name} {value}" for name, value in added.attributes.items()],
        }
        parts: list[Line] = [
            [(f"{kind}: {', '.join(it)}", "dim")] for kind, it in sheet.items() if it
        ]
        return [*super().preview(width), *filter(None, [joined(parts)])]

    def logged(self, reply: Reply) -> None:
        desk = self.desk
        newcomers = [it.character.id for it in reply.events if isinstance(it, Joined)]
        if newcomers and desk.state.order:
            desk.stage.tell(f"{desk.names(newcomers)}: not in the order yet. I sets initiative.")
        elif newcomers:
            desk.select(newcomers[0])


def mark(desk: Desk) -> None:
    desk.marked ^= {desk.someone().id}


def mark_group(desk: Desk) -> None:
    """The party, then the NPCs, then nobody."""
    party, npcs = ({it.id for it in group} for group in (desk.state.party(), desk.state.npcs()))
    if desk.marked == party:
        desk.marked = npcs
    elif npcs and desk.marked == npcs:
        desk.marked = set()
    else:
        desk.marked = party


def jump(desk: Desk) -> None:
    def options() -> list[Option]:
        return [
            Option(character_line(desk.pack, desk.state, it)[:2], partial(desk.select, it.id))
            for it in desk.roster()
        ]

    desk.someone()
    desk.stage.open(Picker(desk.stage, "Jump to", options, "select"))


def away_or_back(desk: Desk) -> None:
    who = desk.targets()
    verb = "back" if all(character.away for character in desk.characters(who)) else "away"
    desk.run(f"{verb} {desk.who(who)}")


def remove(desk: Desk) -> None:
    who = desk.targets()
    names = desk.names(who)
    desk.run(f"remove {desk.who(who)}")
    desk.stage.tell(f"Removed {names}. u brings them back.", "warn")


def change_resource(desk: Desk) -> None:
    who = desk.targets()
    names = list(dict.fromkeys(name for it in desk.characters(who) for name in it.resources))

    def build(typed: str) -> str:
        name, number = suggestions.split_number(typed)
        name = name or (names[0] if len(names) == 1 else "")
        if not number or is_signed(number):
            name = find(name, names) or name
        if not name or (not number and name not in names):
            raise Refusal("Give a name and a number: Torches 3, or Torches -1.")
        # The game's own resources, such as stress and experience, count up; supplies count down.
        usual = "+1" if name in desk.pack.resources else "-1"
        return f"resource {desk.who(who)} {quote(name)} {number or usual}"

    field = TextField(
        "Resource", example="Torches 3, or Torches -1", required=True, suggest=lambda: names
    )
    ask(desk, f"Resource of {desk.names(who)}", field, build)

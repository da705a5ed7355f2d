"""Adding, marking, finding and removing characters, and their resources."""

from functools import partial

from tracker.base.matching import find
from tracker.base.refusal import Refusal
from tracker.campaign.events import Joined
from tracker.campaign.overview import character_line
from tracker.commands.sheet_line import example
from tracker.commands.words import is_signed, quote
from tracker.table import Reply
from tracker.ui.desk import Desk
from tracker.ui.dialogs import suggestions
from tracker.ui.forms.command_form import CommandForm, DeskForm, ask, command, option
from tracker.ui.forms.fields import Switch, Switches, TextField
from tracker.ui.forms.form import Rows
from tracker.ui.forms.picker import Option, Picker


def add(desk: Desk) -> None:
    desk.stage.open(add_form(desk, npc=bool(desk.state.order)))


class _HitsField(TextField):
    def __init__(self, label: str, like: TextField) -> None:
        super().__init__(label, example="20, or 2d8+2")
        self._like = like

    @property
    def is_missing(self) -> bool:
        return not (self.value or self._like.value)


def add_form(desk: Desk, *, npc: bool) -> DeskForm:
    pack = desk.pack
    name = TextField("Name", example="Ilya, or Goblin x3 for three NPCs", required=True)
    like = TextField("Copy of", hint="nobody", suggest=lambda: [it.name for it in desk.roster()])
    hits = _HitsField(pack.words.hits, like)
    skills = TextField(f"{pack.words.skill}s", hint=f"e.g. {example(pack)}")
    flags = Switches("Is", [Switch("npc", "NPC", npc), Switch("hidden", "Hidden", tone="secret")])

    def commands() -> list[str]:
        base, _, count = name.value.rpartition(" x")
        several = bool(base) and count.isdigit()
        words = [quote(base), option("count", count)] if several else [quote(name.value)]
        roles = dict.fromkeys(["npc"] * several + flags.on())
        options = (
            option("hp", hits.value),
            option("like", like.value),
            option("skills", skills.value),
        )
        return [command("add", *words, *options, *roles)]

    def select(reply: Reply) -> None:
        events = reply.entry.events if reply.entry else ()
        if joined := next((it for it in events if isinstance(it, Joined)), None):
            desk.select(joined.character.id)

    rows: Rows = [[name], *[[hits]] * pack.health.hit_points, [skills]]
    return CommandForm(desk, "Add a character", [*rows, [flags, like]], commands, select)


def mark(desk: Desk) -> None:
    desk.marked ^= {desk.someone().id}


def mark_group(desk: Desk) -> None:
    """The party, then the NPCs, then nobody."""
    party, npcs = ({it.id for it in group} for group in (desk.state.party(), desk.state.npcs()))
    desk.marked = npcs if desk.marked == party else set() if desk.marked == npcs and npcs else party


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
    desk.run(f"remove {desk.who(desk.targets())}")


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

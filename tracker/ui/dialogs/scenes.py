"""Scenes, consequences, clocks and secrets, now or prepared for later."""

from collections.abc import Callable
from functools import partial

from tracker.base.lines import Line
from tracker.base.matching import exact, find
from tracker.base.refusal import Refusal
from tracker.campaign.state import Effect
from tracker.language.words import quote
from tracker.topics.scenes.events import unquoted
from tracker.topics.secrets import things as secrets
from tracker.ui.desk import Desk
from tracker.ui.dialogs import suggestions
from tracker.ui.dialogs.characters import AddForm
from tracker.ui.forms.command_form import CommandForm, DeskForm, Prompt, command, option
from tracker.ui.forms.fields import TextField, secret_switch
from tracker.ui.forms.form import OneLineForm, Rows
from tracker.ui.forms.picker import Option, Picker

_USUAL_CLOCK = "4"


def start_scene(desk: Desk) -> None:
    ready = next(iter(desk.state.prepared), "")
    name = TextField("Name", ready, required=True, suggest=lambda: desk.state.prepared)
    tags = TextField("Tags", example="quiet, dark", suggest=partial(suggestions.tags, desk))

    def commands() -> list[str]:
        return [command("scene", quote(name.value), option("tags", tags.value))]

    desk.stage.open(CommandForm(desk, "New scene", [[name], [tags]], commands))


def change_tags(desk: Desk) -> None:
    desk.stage.open(_tags_form(desk, ", ".join(desk.state.scene.tags) if desk.state.scene else ""))


def _tags_form(desk: Desk, now: str = "") -> DeskForm:
    field = TextField("Tags", now, example="quiet, dark", suggest=partial(suggestions.tags, desk))
    return Prompt(desk, "Scene tags", [[field]], lambda: [f"tags {quote(field.value)}"])


def add_consequence(desk: Desk) -> None:
    desk.stage.open(_consequence_form(desk))


def _consequence_form(desk: Desk) -> DeskForm:
    marked = ",".join(it.name for it in desk.roster() if it.id in desk.marked)
    name = TextField("Name", example="Smoke -1", required=True)
    modifier = TextField("Modifier", hint="none")
    who = TextField("Falls on", marked, hint="everyone", suggest=partial(suggestions.whom, desk))
    lasts = TextField("Lasts", hint="the scene", suggest=lambda: suggestions.SPANS)
    skill = suggestions.skill_field(desk)
    flags = secret_switch()

    def commands() -> list[str]:
        text, number = suggestions.split_number(name.value, signed_only=True)
        strength = number or suggestions.strength(modifier.value)
        options = option("who", who.value), option("for", lasts.value), option("skill", skill.value)
        return [command("consequence", quote(text), strength, *options, *flags.on())]

    return CommandForm(
        desk, "Consequence", [[name], [modifier, who], [lasts, skill], [flags]], commands
    )


def clock(desk: Desk) -> None:
    desk.stage.open(ClockForm(desk, may_tick=True))


class ClockForm(DeskForm):
    """A known name ticks that clock; a new name makes one."""

    def __init__(self, desk: Desk, *, may_tick: bool = False) -> None:
        super().__init__(desk, "Clock")
        self._may_tick = may_tick
        running = [it.name for it in desk.state.clocks.values() if it.filled < it.size]
        self._usual = running[-1] if running and may_tick else ""
        self._name = TextField(
            "Name", self._usual, example="Alarm 6", required=True, suggest=self._clocks
        )
        self._ticks = TextField("Tick by", "+1")
        self._size = TextField("Segments", _USUAL_CLOCK)
        self._flags = secret_switch()

    def _clocks(self) -> list[str]:
        return list(self.desk.state.clocks) if self._may_tick else []

    def _typed(self) -> tuple[str, str]:
        if exact(self._name.value, self._clocks()):
            return self._name.value, ""
        name, number = suggestions.split_number(self._name.value)
        return name or self._usual, number

    def rows(self) -> Rows:
        is_new = not any(it.lower().startswith(self._typed()[0].lower()) for it in self._clocks())
        return [[self._name], [self._size, self._flags] if is_new else [self._ticks]]

    def commands(self) -> list[str]:
        name, number = self._typed()
        if known := find(name, self._clocks()):
            return [f"tick {quote(known)} {quote(number or self._ticks.value)}"]
        return [command("clock", quote(name), quote(number or self._size.value), *self._flags.on())]


def reveal_or_hide(desk: Desk) -> None:
    def options() -> list[Option]:
        things = sorted(secrets.things(desk.state), key=lambda it: not secrets.is_secret(it))
        return [_secrecy_option(desk, thing) for thing in things]

    if not options():
        raise Refusal("There is nothing to reveal or hide yet.")
    desk.stage.open(Picker(desk.stage, "Reveal or hide", options, "do it"))


def _secrecy_option(desk: Desk, thing: secrets.Thing) -> Option:
    verb, kind = "reveal" if secrets.is_secret(thing) else "hide", secrets.kind_of(thing)
    name, bearers = (thing.label, thing.who) if isinstance(thing, Effect) else (thing.name, ())
    whose = f" on {desk.names(bearers)}" if bearers else ""
    line: Line = [(f"{verb.capitalize():7}", "secret" if verb == "reveal" else "dim")]
    line += [(name, "name"), (f"{whose} ({kind})", "dim")]
    who = f"who={desk.who(bearers)}" if bearers else ""
    return Option(line, partial(desk.run, command(verb, quote(name), f"kind={kind}", who)))


def prepare(desk: Desk) -> None:
    desk.stage.open(_SceneToPrepare(desk))


class _SceneToPrepare(OneLineForm):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.stage, "Prepare the scene")
        self._desk = desk
        self._name = TextField(
            "Name", hint="its name", required=True, suggest=lambda: desk.state.prepared
        )

    def rows(self) -> Rows:
        return [[self._name]]

    def submit(self) -> None:
        self.close()
        _open_preparations(self._desk, self._name.value)


def _open_preparations(desk: Desk, scene: str) -> None:
    """The usual forms, with their commands kept for later. The list returns after each."""

    def fill_in(make: Callable[[], DeskForm]) -> None:
        _open_preparations(desk, scene)
        form = make()
        form.title += f" · for {scene}"
        form.prefix = f"prepare {quote(scene)} "
        desk.stage.open(form)

    def drop(number: int) -> None:
        _open_preparations(desk, scene)
        desk.run(f"drop scene {quote(scene)} line={number}")

    def any_command() -> DeskForm:
        field = TextField("Command", required=True)
        return Prompt(desk, "Command", [[field]], lambda: [field.value])

    forms: dict[str, Callable[[], DeskForm]] = {
        "Add NPCs": partial(AddForm, desk, npc=True),
        "Add a consequence": partial(_consequence_form, desk),
        "Add a clock": partial(ClockForm, desk),
        "Set its tags": partial(_tags_form, desk),
        "Add any command": any_command,
    }

    def options() -> list[Option]:
        kept = desk.state.prepared.get(exact(scene, desk.state.prepared) or "", ())
        return [Option([(label, "")], partial(fill_in, make)) for label, make in forms.items()] + [
            Option([("Drop: ", "dim"), (unquoted(line), "secret")], partial(drop, number))
            for number, line in enumerate(kept, 1)
        ]

    desk.stage.open(Picker(desk.stage, f"Prepare {scene} (s starts it)", options))

"""Conditions and illnesses: giving them, stepping them, and ending anything that runs."""

from functools import partial

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.campaign.modifiers import rule_of
from tracker.campaign.overview import consequence_line, effect_line
from tracker.campaign.state import Effect
from tracker.language.words import quote
from tracker.topics.effects.events import EffectChanged
from tracker.topics.effects.ladders import ailments_of
from tracker.ui.desk import Desk
from tracker.ui.dialogs import suggestions
from tracker.ui.forms.command_form import DeskForm, command, option
from tracker.ui.forms.fields import TextField, secret_switch
from tracker.ui.forms.form import Rows
from tracker.ui.forms.picker import Option, Picker


def add_condition(desk: Desk) -> None:
    desk.stage.open(ConditionForm(desk, desk.targets()))


class ConditionForm(DeskForm):
    def __init__(self, desk: Desk, who: list[str]) -> None:
        super().__init__(desk, f"Condition · {desk.names(who)}")
        pack, self._who = desk.pack, who
        known = partial(suggestions.conditions, pack)
        usual = pack.condition_name(pack.ladder(pack.ladders()[0])[0]) if pack.ladders() else ""
        self._name = TextField(
            "Condition", usual, example="Blessed +1", required=True, suggest=known
        )
        self._modifier = TextField("Modifier", hint="the game's, or none")
        self._lasts = TextField("Lasts", hint="until cleared", suggest=lambda: suggestions.SPANS)
        self._alias = TextField("Called", example="Marsh fever")
        self._skill = suggestions.skill_field(desk)
        self._onset = TextField("Onset in", hint="at once")
        self._then = TextField("Then", hint="it ends", suggest=known)
        self._flags = secret_switch()

    def rows(self) -> Rows:
        return [
            [self._name],
            [self._modifier, self._lasts],
            [self._alias, self._skill],
            [self._onset, self._then],
            [self._flags],
        ]

    def commands(self) -> list[str]:
        name, modifier = suggestions.split_number(self._name.value, signed_only=True)
        fields = {"for": self._lasts, "as": self._alias, "skill": self._skill}
        fields |= {"onset": self._onset, "then": self._then}
        options = (option(key, field.value) for key, field in fields.items())
        strength = modifier or suggestions.strength(self._modifier.value)
        who = self.desk.who(self._who)
        return [command("condition", who, quote(name), strength, *options, *self._flags.on())]

    def preview(self, width: int) -> list[Line]:
        events = self.desk.table.preview(*self.commands()).events
        effects = [it.after for it in events if isinstance(it, EffectChanged) and it.after]
        rule = rule_of(self.desk.pack, effects[0]) if effects else None
        return super().preview(width) + ([[(rule.text, "dim")]] if rule and rule.text else [])


def worsen(desk: Desk) -> None:
    _step(desk, "worsen")


def recover(desk: Desk) -> None:
    _step(desk, "recover")


def _step(desk: Desk, verb: str) -> None:
    who = desk.targets()
    held = ailments_of(desk.state.conditions(who[0]), desk.pack) if len(who) == 1 else []
    if len(held) < 2:
        desk.run(f"{verb} {desk.who(who)}")
        return
    options = [
        Option(
            effect_line(desk.pack, desk.state, effect),
            partial(desk.run, f"{verb} {desk.who(who)} {quote(effect.label)}"),
        )
        for effect in held
    ]
    desk.stage.open(Picker(desk.stage, f"{verb.capitalize()} · {desk.names(who)}", lambda: options))


def end_something(desk: Desk) -> None:
    if not _endings(desk):
        raise Refusal("Nothing is running: no condition, consequence, clock or initiative.")
    desk.stage.open(Picker(desk.stage, "End which?", partial(_endings, desk), "end it"))


def _endings(desk: Desk) -> list[Option]:
    """The selected characters' conditions come first."""
    state, pack = desk.state, desk.pack
    first = desk.targets() if state.characters else []
    endings: list[tuple[Line, str]] = []
    if len(first) > 1:
        labels = [effect.label for who in first for effect in state.conditions(who)]
        shared = dict.fromkeys(label for label in labels if labels.count(label) > 1)
        endings += [
            ([(f"All marked: {it}", "")], f"clear {desk.who(first)} {quote(it)}") for it in shared
        ]
    for character in sorted(desk.roster(), key=lambda it: it.id not in first):
        for effect in state.conditions(character.id):
            line = [(character.name, "name"), (" ", ""), *effect_line(pack, state, effect)]
            endings.append((line, f"clear {quote(character.name)} {quote(effect.label)}"))
    endings += [
        (consequence_line(pack, state, it), _resolve(desk, it)) for it in state.consequences()
    ]
    endings += [([(f"Clock {name}", "")], f"drop clock {quote(name)}") for name in state.clocks]
    endings += [([("Initiative", "")], "initiative end")] * bool(state.order or state.round)
    endings += [
        ([(f"Prepared scene {it}", "secret")], f"drop scene {quote(it)}") for it in state.prepared
    ]
    return [Option(line, partial(desk.run, ending)) for line, ending in endings]


def _resolve(desk: Desk, effect: Effect) -> str:
    who = desk.who(effect.who) if effect.who else "everyone"
    return command(
        "resolve", quote(effect.name), f"who={who}", option("skill", effect.skill or "none")
    )

"""Scenes, their tags and consequences, and clocks."""

from collections.abc import Sequence
from functools import partial

from tracker.base.matching import exact, find
from tracker.base.numbers import integer
from tracker.campaign.action import Action
from tracker.campaign.draft import Draft
from tracker.campaign.durations import parse_lasting
from tracker.language.values import read_whom_or_everyone
from tracker.topics.clocks.actions import SetClock, Tick
from tracker.topics.effects.actions import AddConsequence
from tracker.topics.scenes.actions import SetTags, StartScene
from tracker.topics.scenes.verbs import split_tags
from tracker.ui.dialogs import shorthand, suggestions
from tracker.ui.forms.action_form import ActionForm, Prompt, SimpleForm, if_given
from tracker.ui.forms.fields import TextField, secret_switch
from tracker.ui.forms.form import Rows
from tracker.ui.live_game import LiveGame

_USUAL_CLOCK = "4"


def start_scene(game: LiveGame) -> None:
    ready = next(iter(game.state.prepared), "")
    name = TextField("Name", ready, required=True, suggest=lambda: game.state.prepared)
    tags = _tags_field(game)

    def actions(draft: Draft) -> list[Action]:
        return [StartScene(name.value, if_given(tags.value, split_tags))]

    game.host.open_dialog(SimpleForm(game, "New scene", [[name], [tags]], actions))


def change_tags(game: LiveGame) -> None:
    scene = game.state.scene
    game.host.open_dialog(tags_form(game, ", ".join(scene.tags) if scene else ""))


def tags_form(game: LiveGame, now: str = "") -> ActionForm:
    field = _tags_field(game, now)
    return Prompt(game, "Scene tags", field, lambda typed: SetTags(split_tags(typed)))


def _tags_field(game: LiveGame, now: str = "") -> TextField:
    return TextField("Tags", now, example="quiet, dark", suggest=partial(suggestions.tags, game))


def add_consequence(game: LiveGame) -> None:
    game.host.open_dialog(consequence_form(game))


def consequence_form(game: LiveGame) -> ActionForm:
    marked = ",".join(character.name for character in game.roster() if character.id in game.marked)
    name = TextField("Name", example="Smoke -1", required=True)
    modifier = TextField("Modifier", hint="none")
    who = TextField("Falls on", marked, hint="everyone", suggest=partial(suggestions.whom, game))
    lasts = TextField("Lasts", hint="the scene", suggest=lambda: suggestions.SPANS)
    skill = suggestions.skill_field(game)
    flags = secret_switch()

    def actions(draft: Draft) -> list[Action]:
        text, number = shorthand.split_number(name.value, signed_only=True)
        action = AddConsequence(
            text,
            shorthand.strength(draft.pack, number or modifier.value),
            who=if_given(who.value, lambda typed: read_whom_or_everyone(typed, draft)),
            skill=skill.value or None,
            lasts=if_given(lasts.value, parse_lasting),
            secret=flags.is_on("secret"),
        )
        return [action]

    rows: Rows = [[name], [modifier, who], [lasts, skill], [flags]]
    return SimpleForm(game, "Consequence", rows, actions)


def clock(game: LiveGame) -> None:
    game.host.open_dialog(ClockForm(game, may_tick=True))


class ClockForm(ActionForm):
    """A known name ticks that clock; a new name makes one."""

    def __init__(self, game: LiveGame, *, may_tick: bool = False) -> None:
        super().__init__(game, "Clock")
        self._may_tick = may_tick
        running = [clock.name for clock in game.state.clocks.values() if clock.filled < clock.size]
        self._usual = running[-1] if running and may_tick else ""
        self._name = TextField(
            "Name", self._usual, example="Alarm 6", required=True, suggest=self._clocks
        )
        self._ticks = TextField("Tick by", "+1")
        self._size = TextField("Segments", _USUAL_CLOCK)
        self._flags = secret_switch()

    def _clocks(self) -> list[str]:
        return list(self.game.state.clocks) if self._may_tick else []

    def _typed(self) -> tuple[str, str]:
        if exact(self._name.value, self._clocks()):
            return self._name.value, ""
        name, number = shorthand.split_number(self._name.value)
        return name or self._usual, number

    def rows(self) -> Rows:
        typed = self._typed()[0].lower()
        is_new = not any(name.lower().startswith(typed) for name in self._clocks())
        return [[self._name], [self._size, self._flags] if is_new else [self._ticks]]

    def actions(self, draft: Draft) -> Sequence[Action]:
        name, number = self._typed()
        if known := find(name, self._clocks()):
            return [Tick(known, integer(number or self._ticks.value, "The number of ticks"))]
        size = integer(number or self._size.value, "A clock's size")
        return [SetClock(name, size, secret=self._flags.is_on("secret"))]

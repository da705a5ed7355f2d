"""Preparing a scene with the usual forms, whose actions are kept for later."""

from collections.abc import Callable, Sequence
from functools import partial

from tracker.base.matching import value_of
from tracker.base.text import counted
from tracker.campaign.action import Action
from tracker.campaign.draft import Draft
from tracker.language.verbs import action_type_of, read_command
from tracker.topics.scenes.actions import DropPrepared
from tracker.topics.scenes.events import unquoted
from tracker.topics.scenes.preparation import require_preparable
from tracker.ui.dialogs import scenes
from tracker.ui.dialogs.characters import AddForm
from tracker.ui.forms.action_form import ActionForm
from tracker.ui.forms.fields import TextField
from tracker.ui.forms.form import Form, Rows
from tracker.ui.forms.picker import Option, Picker
from tracker.ui.live_game import LiveGame


def prepare(game: LiveGame) -> None:
    game.host.open_dialog(_SceneToPrepare(game))


class _SceneToPrepare(Form):
    is_prompt = True
    enter_does = "go on"

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game.host, "Prepare the scene")
        self._game = game
        self._name = TextField(
            "Name", hint="its name", required=True, suggest=lambda: game.state.prepared
        )

    def rows(self) -> Rows:
        return [[self._name]]

    def submit(self) -> None:
        self.close()
        _open_preparations(self._game, self._name.value)


class _AnyCommand(ActionForm):
    is_prompt = True

    def __init__(self, game: LiveGame) -> None:
        super().__init__(game, "Command")
        self._command = TextField("Command", required=True)

    def rows(self) -> Rows:
        return [[self._command]]

    def actions(self, draft: Draft) -> Sequence[Action]:
        require_preparable(action_type_of(self._command.value))
        return [read_command(draft, self._command.value)]


class _Preparations(Picker):
    def __init__(
        self, game: LiveGame, scene: str, title: str, options: Callable[[], list[Option]]
    ) -> None:
        super().__init__(game.host, title, options)
        self._game, self._scene = game, scene

    def cancel(self) -> None:
        self.close()
        if lines := value_of(self._scene, self._game.state.prepared):
            self.host.tell(f"{self._scene} is kept, with {counted(len(lines), 'line')}.")
        else:
            self.host.tell(f"Nothing was prepared for {self._scene}, so it is not kept.", "warn")


def _open_preparations(game: LiveGame, scene: str) -> None:
    """The list returns after each form."""

    def fill_in(make: Callable[[], ActionForm]) -> None:
        _open_preparations(game, scene)
        form = make()
        form.prepares, form.about = scene, f"for {scene}"
        # What was typed for a secret scene must not turn up in a form that acts at once.
        form.kept_as = form.heading
        game.host.open_dialog(form)

    def drop(number: int) -> None:
        _open_preparations(game, scene)
        game.run(DropPrepared(scene, number))

    forms: dict[str, Callable[[], ActionForm]] = {
        "Add NPCs": partial(AddForm, game, npc=True),
        "Add a consequence": partial(scenes.ConsequenceForm, game),
        "Add a clock": partial(scenes.ClockForm, game),
        "Set its tags": partial(scenes.tags_form, game),
        "Add any command": partial(_AnyCommand, game),
    }

    def options() -> list[Option]:
        kept = value_of(scene, game.state.prepared) or ()
        return [Option([(label, "")], partial(fill_in, make)) for label, make in forms.items()] + [
            Option([("Drop: ", "dim"), (unquoted(line), "secret")], partial(drop, number))
            for number, line in enumerate(kept, 1)
        ]

    title = f"Prepare {scene} ({game.key('scene')} starts it)"
    game.host.open_dialog(_Preparations(game, scene, title, options))

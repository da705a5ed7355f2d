"""Starting the app on its first screen."""

from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.table import Table
from tracker.ui.stage import Stage
from tracker.ui.terminal.app import TrackerApp
from tracker.ui.themes import remembered_theme

# Slow to import, and needed by the first save.
_AHEAD = ("filelock",)


def pick(saves: Path) -> None:
    from tracker.ui.campaigns import CampaignList

    stage = _new_stage()
    stage.open(CampaignList(stage, saves))
    _run(stage, _AHEAD)


def play(folder: Path) -> None:
    from tracker.ui.main.screen import open_campaign

    stage = _new_stage()
    open_campaign(stage, Table(folder))
    _run(stage, _AHEAD)


def watch(folder: Path) -> None:
    from tracker.ui.watch import WatchScreen

    stage = _new_stage()
    # Any error's text could quote a secret from the save.
    try:
        stage.open(WatchScreen(stage, Table(folder)))
        _run(stage, ())
    except Exception:
        raise Refusal(
            "This campaign cannot be shown just now. The GM can see why with `tracker show`."
        ) from None


def _new_stage() -> Stage:
    theme, problem = remembered_theme()
    stage = Stage(theme)
    if problem:
        stage.tell(problem, "bad")
    return stage


def _run(stage: Stage, preload: tuple[str, ...]) -> None:
    app = TrackerApp(stage, preload)
    app.run()
    if app.failure:
        raise app.failure

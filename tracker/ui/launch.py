"""Starting the app on its first screen."""

from pathlib import Path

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
    """Its errors are not for the players to read: they could quote a secret."""
    from tracker.ui.watch import WatchScreen

    stage = _new_stage()
    stage.open(WatchScreen(stage, Table(folder, onlooker=True)))
    _run(stage, ())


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

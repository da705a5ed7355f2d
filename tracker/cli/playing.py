"""The calls that open the app. Textual is imported only once one of them runs."""

import os
import sys
from typing import Annotated

import typer

from tracker.base.refusal import Refusal
from tracker.cli import shell
from tracker.cli.shell import Name, Saves, app
from tracker.rules.loading import DEFAULT_PACK
from tracker.storage.campaigns import own_copy_of_example


@app.callback(invoke_without_command=True)
def picker(
    context: typer.Context,
    saves: Saves = None,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """A game master's tracker. With no call, it opens the list of your campaigns."""
    if version:
        from importlib.metadata import version as version_of

        shell.say(f"gm-tracker {version_of('gm-tracker')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        _require_terminal()
        from tracker.ui.launch import pick

        pick(shell.saves_of(context, saves))


@app.command()
def demo(
    context: typer.Context,
    rules: Annotated[str, typer.Option(metavar="PACK", help="Which game.")] = DEFAULT_PACK,
    saves: Saves = None,
) -> None:
    """Play your own copy of an example campaign."""
    _require_terminal()
    from tracker.ui import launch

    launch.play(own_copy_of_example(shell.saves_of(context, saves), rules))


@app.command()
def play(context: typer.Context, name: Name, saves: Saves = None) -> None:
    """Open the app on a campaign."""
    folder = shell.folder_of(context, saves, name)
    _require_terminal()
    from tracker.ui import launch

    launch.play(folder)


@app.command()
def watch(context: typer.Context, name: Name, saves: Saves = None) -> None:
    """Open the players' live, read-only view."""
    folder = shell.folder_of(context, saves, name)
    _require_terminal()
    from tracker.ui import launch

    launch.watch(folder)


def _require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise Refusal(
            "The app needs a terminal, and this is not one. Over SSH, use `ssh -t`. "
            "In a script, use `tracker do`, `show` or `log`."
        )
    if os.environ.get("TERM") in ("dumb", "unknown"):
        raise Refusal(
            f"The app cannot draw on this terminal (TERM={os.environ['TERM']}). "
            "If it can do more, set TERM=xterm-256color. Or use `tracker do`, `show` or `log`."
        )

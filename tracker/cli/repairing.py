"""The call that restores a damaged session file."""

import typer

from tracker.cli import shell
from tracker.cli.shell import Name, Saves, app


@app.command()
def repair(context: typer.Context, name: Name, saves: Saves = None) -> None:
    """Restore damaged session files, keeping the damaged ones aside."""
    from tracker.storage.repair import repair as repair_folder

    shell.say("\n".join(repair_folder(shell.folder_of(context, saves, name))))

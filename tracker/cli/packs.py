"""The call that lists, prints and checks rule packs."""

from pathlib import Path
from typing import Annotated

import typer

from tracker.base.text import counted
from tracker.cli import shell
from tracker.cli.shell import app
from tracker.rules import loading


@app.command()
def rules(
    pack: Annotated[str | None, typer.Argument(metavar="[PACK]")] = None,
    check: Annotated[Path | None, typer.Option(metavar="FILE", help="Validate a file.")] = None,
    saves: Annotated[Path | None, typer.Option(hidden=True)] = None,
) -> None:
    """List the rule packs, print one as TOML, or validate a file."""
    if pack and check:
        raise typer.BadParameter("give PACK or --check FILE, not both")
    if check:
        found = loading.from_file(check)
        changes = [key for key in found.changed if key not in ("format", "extends")]
        house = f", with {counted(len(changes), 'house rule')}" if found.pack.extends else ""
        shell.say(f"{check} is valid: {found.pack.name}{house}.")
    elif pack:
        shell.say(loading.built_in_text(pack).rstrip())
    else:
        for name in loading.built_in_ids():
            found = loading.built_in(name)
            shell.say(f"{name:15}{found.pack.name:20}{found.pack.summary}")

"""The calls that bring characters in and write the roster out."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from tracker.base.refusal import Refusal
from tracker.base.text import counted
from tracker.cli import shell
from tracker.cli.shell import Name, Players, Saves, app
from tracker.importing.choices import Choices, InUse
from tracker.table import Table

if TYPE_CHECKING:
    from tracker.importing.plan import Plan


@app.command("import")
def import_(
    context: typer.Context,
    name: Name,
    file: Annotated[
        str,
        typer.Argument(
            metavar="FILE", help="CSV, TSV, xlsx, ods, monsters in JSON, or another campaign."
        ),
    ],
    npc: Annotated[bool, typer.Option("--npc", help="Make them all NPCs.")] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Just this one. Can be repeated.")
    ] = None,
    in_use: Annotated[
        InUse, typer.Option(case_sensitive=False, help="What to do about a name in use.")
    ] = InUse.REFUSE,
    hp: Annotated[
        str, typer.Option(metavar="AMOUNT", help="Hit points for those who come without any.")
    ] = "",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")
    ] = False,
    saves: Saves = None,
) -> None:
    """Bring characters in from a file or another campaign, as one entry."""
    from tracker.importing.plan import named, plan_import
    from tracker.importing.sources import read_source
    from tracker.importing.summary import arrival_text

    table = shell.open_table(shell.folder_of(context, saves, name))
    source = read_source(table, file)
    chosen = named(source, only) if only else source.recruits
    plan = plan_import(table, source, chosen, Choices(npc, in_use, hp))
    if plan.faults:
        raise Refusal(_faults_text(plan))
    count = counted(plan.count, "character")
    if not plan.commands:
        heading = f"Nothing to import: the campaign has all of {plan.source} already."
    elif dry_run:
        heading = f"Would import {count} from {plan.source}. Nothing was changed."
    else:
        heading = f"{plan.run(table).answer['id']}  Imported {count} from {plan.source}"
    arrivals = ["  " + "  ".join(arrival_text(plan.state, it)) for it in plan.arrivals]
    shell.say("\n".join([heading, *map(str.rstrip, arrivals), *plan.remarks]))


def _faults_text(plan: "Plan") -> str:
    lines = [f"Nothing was imported: {plan.source} has {counted(len(plan.faults), 'fault')}."]
    lines += [f"  {fault}" for fault in plan.faults]
    if plan.has_name_clash:
        lines.append("For names in use, add --in-use skip, update, replace or number.")
    if plan.lacks_hit_points:
        lines.append("For those without hit points, give some under HP, or add --hp AMOUNT.")
    return "\n".join([*lines, *plan.remarks])


@app.command()
def roster(
    context: typer.Context, name: Name, players: Players = False, saves: Saves = None
) -> None:
    """Print the characters as CSV, which `import` reads back."""
    from tracker.importing.export import for_spreadsheets, roster_csv
    from tracker.review.players import public_state

    folder = shell.folder_of(context, saves, name)
    # A warning could name a secret condition.
    table = Table(folder) if players else shell.open_table(folder)
    text = roster_csv(public_state(table.state) if players else table.state, table.pack)
    # Not shell.say, which would drop the byte order mark. Names hold no control characters.
    print(text if sys.stdout.isatty() else for_spreadsheets(text), end="", flush=True)

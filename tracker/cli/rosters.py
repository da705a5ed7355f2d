"""The calls that bring characters in and write the roster out."""

import sys
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.base.text import counted
from tracker.cli import shell, streams
from tracker.importing.choices import Choices, InUse
from tracker.importing.export import for_spreadsheets, roster_csv
from tracker.importing.plan import Plan, named, plan_import
from tracker.importing.sources import read_source
from tracker.importing.summary import arrival_text


def import_(
    folder: Path,
    file: str,
    npc: bool,
    hidden: bool,
    only: list[str] | None,
    in_use: str,
    hp: str,
    dry_run: bool,
) -> None:
    table = shell.open_table(folder)
    source = read_source(table, file)
    chosen = named(source, only) if only else source.characters
    plan = plan_import(table, source, chosen, Choices(npc, InUse(in_use), hp, hidden))
    if plan.faults:
        raise Refusal(_faults_text(plan))
    count = counted(plan.count, "character")
    if not plan.actions:
        heading = f"Nothing to import: the campaign has all of {plan.source} already."
    elif dry_run:
        heading = f"Would import {count} from {plan.source}. Nothing was changed."
    else:
        heading = f"{plan.run(table).answer['id']}  Imported {count} from {plan.source}"
    arrivals = ["  " + "  ".join(arrival_text(plan.state, arrival)) for arrival in plan.arrivals]
    shell.say("\n".join([heading, *map(str.rstrip, arrivals), *plan.remarks]))


def _faults_text(plan: Plan) -> str:
    lines = [f"Nothing was imported: {plan.source} has {counted(len(plan.faults), 'fault')}."]
    lines += [f"  {fault}" for fault in plan.faults]
    if plan.has_name_clash:
        lines.append("For names in use, add --in-use skip, update, replace or number.")
    if plan.lacks_hit_points:
        lines.append("For those without hit points, give some under HP, or add --hp AMOUNT.")
    return "\n".join([*lines, *plan.remarks])


def roster(folder: Path, players: bool) -> None:
    table, state = shell.open_for(folder, players=players)
    text = roster_csv(state, table.pack)
    # Not shell.say, which would drop the byte order mark. Names hold no control characters.
    streams.write([text if sys.stdout.isatty() else for_spreadsheets(text)])

"""What the shell calls share: the app that they join, their common arguments, and output."""

import sys
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from tracker.base.text import printable
from tracker.storage.campaigns import find_campaign, saves_folder
from tracker.table import Table

app = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The campaign, or a unique prefix.")]
Saves = Annotated[
    Path | None,
    typer.Option(
        metavar="DIR",
        help="The folder of campaigns. Default: $TRACKER_SAVES, else your data folder.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Players = Annotated[bool, typer.Option("--players", help="Only what the players may see.")]


def saves_of(context: typer.Context, chosen: Path | None) -> Path:
    """`--saves` may stand before the call's name or after it."""
    return saves_folder(chosen or context.find_root().params.get("saves"))


def folder_of(context: typer.Context, chosen: Path | None, name: str) -> Path:
    return find_campaign(saves_of(context, chosen), name)


def open_table(folder: Path) -> Table:
    table = Table(folder)
    for warning in table.warnings():
        warn(warning)
    return table


def say(text: str) -> None:
    print(_safe(text), flush=True)


def say_json(value: object) -> None:
    print(msgspec.json.encode(value).decode(), flush=True)


def warn(text: str) -> None:
    # With standard error closed, `print` would put it among the results.
    if sys.stderr:
        print(_safe(text), file=sys.stderr)


def _safe(text: str) -> str:
    return "\n".join(map(printable, text.split("\n")))

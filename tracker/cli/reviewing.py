"""The calls that read the log: log, recap and stats."""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tracker.base.lines import plain
from tracker.base.refusal import Refusal
from tracker.base.text import printable
from tracker.cli import shell
from tracker.cli.shell import Json, Name, Players, Saves, app

if TYPE_CHECKING:
    from tracker.review.archive import Archive

Session = Annotated[int | None, typer.Option(metavar="N", help="Only this session.")]


@app.command()
def log(
    context: typer.Context,
    name: Name,
    session: Session = None,
    who: Annotated[str, typer.Option(metavar="W", help="Only entries about this character.")] = "",
    search: Annotated[str, typer.Option(metavar="TEXT", help="Only entries with this text.")] = "",
    players: Players = False,
    form: Annotated[
        Literal["text", "md", "html", "csv", "json"], typer.Option("--format")
    ] = "text",
    saves: Saves = None,
) -> None:
    """Print the log, of all sessions unless one is named."""
    from tracker.review.exports import export_log
    from tracker.review.log import Selection

    selection = Selection(session, printable(who), printable(search), players)
    with _reading(shell.folder_of(context, saves, name), session, players) as archive:
        _write(export_log(archive, selection, form))


@app.command()
def recap(
    context: typer.Context,
    name: Name,
    session: Session = None,
    players: Players = False,
    form: Annotated[Literal["md", "html"], typer.Option("--format")] = "md",
    saves: Saves = None,
) -> None:
    """Print the summary of a session, by default the last with entries."""
    from tracker.review.exports import export_recap

    with _reading(shell.folder_of(context, saves, name), session, players) as archive:
        _write(export_recap(archive, session, form, players=players))


@app.command()
def stats(
    context: typer.Context,
    name: Name,
    session: Session = None,
    as_json: Json = False,
    saves: Saves = None,
) -> None:
    """Print figures on checks, costs and dice."""
    from tracker.review.stats import gather_stats, stats_answer, stats_lines

    with _reading(shell.folder_of(context, saves, name), session, players=False) as archive:
        gathered = gather_stats(archive, session)
        if as_json:
            shell.say_json(stats_answer(gathered))
        else:
            lines = stats_lines(gathered, shutil.get_terminal_size().columns)
            shell.say("\n".join(map(plain, lines)))


@contextmanager
def _reading(folder: Path, session: int | None, players: bool) -> Iterator["Archive"]:
    """Damage is named and passed over, unless the session was asked for by number."""
    from tracker.review.archive import Archive

    archive = Archive(folder)
    if session in archive.numbers and archive.history(session) is None:
        raise Refusal(archive.problems(players=players)[0])
    try:
        yield archive
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. The flush at exit must not fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    finally:
        for problem in archive.problems(players=players):
            shell.warn(problem)


def _write(pieces: Iterable[str]) -> None:
    sys.stdout.writelines(pieces)
    sys.stdout.flush()

"""The `tracker` command."""

import io
import os
import sys

from tracker.base.refusal import Refusal
from tracker.cli import campaigns, packs, playing, repairing, reviewing, rosters  # noqa: F401 (each adds its calls)
from tracker.cli.shell import app, warn


def main() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        app(prog_name="tracker")
    except Refusal as refusal:
        warn(str(refusal))
        sys.exit(1)
    except OSError as error:
        warn(f"Could not go on: {error}.")
        # Output that could not be written would otherwise fail once more, loudly, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)

"""The `tracker` command."""

import gc
import io
import os
import sys

_INTERRUPTED = 130


def main() -> None:
    # Starting makes many objects and no garbage; at the default of 700, collecting slows it.
    gc.set_threshold(30_000)
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        _run()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    # Everything is on disk, so the collector need not go through it all on the way out.
    gc.freeze()


def _run() -> None:
    # Imported here, so that Ctrl-C while they load is no traceback.
    from tracker.base.refusal import Refusal
    from tracker.cli import calls
    from tracker.cli.shell import warn

    try:
        calls.run(sys.argv[1:])
    except Refusal as refusal:
        warn(str(refusal))
        sys.exit(1)
    except OSError as error:
        # A reader such as `head` that has had enough needs no message.
        if not isinstance(error, BrokenPipeError):
            warn(f"Could not go on: {error}. Whatever was logged until then is saved.")
        # Output that could not be written would otherwise fail once more, loudly, at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)

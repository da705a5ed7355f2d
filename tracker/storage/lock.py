"""The lock that a writer holds for one write, never for a whole run."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.base.text import printable

PATIENCE_SECONDS = 3.0
_POLL_SECONDS = 0.002


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases it when its holder dies, however that happens."""
    from filelock import FileLock, Timeout  # Slow to import, and readers never lock.

    lock = FileLock(folder / ".lock")
    holder = folder / ".holder"
    if not folder.is_dir():
        raise Refusal(f"The campaign's folder {folder} is gone. Put it back, then try again.")
    with refusing_os_errors(f"write in {folder}", "Nothing was changed."):
        try:
            lock.acquire(timeout=PATIENCE_SECONDS, poll_interval=_POLL_SECONDS)
        except Timeout:
            raise Refusal(
                f"{_holder_named(holder)} has kept this campaign locked for "
                f"{PATIENCE_SECONDS:g} seconds. Nothing was changed. If it is frozen, end it "
                "(kill -9) and try again."
            ) from None
    try:
        # Only a courtesy to whoever waits: the save itself reports a full disk.
        with suppress(OSError):
            _sign(holder)
        yield
    finally:
        with suppress(OSError):
            lock.release()


def _sign(holder: Path) -> None:
    terminal = f" on {os.ttyname(0)}" if os.isatty(0) else ""
    # Overwritten in place: truncating a file makes ext4 flush it, which would slow every save.
    with holder.open("r+" if holder.exists() else "w", encoding="utf-8") as file:
        file.write(f"Process {os.getpid()}{terminal}".ljust(80))


def _holder_named(holder: Path) -> str:
    with suppress(OSError, ValueError):
        return printable(holder.read_text(encoding="utf-8")).strip() or "Another process"
    return "Another process"

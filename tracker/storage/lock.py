"""The lock that a writer holds for one write, never for a whole run."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.base.text import printable

if TYPE_CHECKING:
    from filelock import BaseFileLock

PATIENCE_SECONDS = 3.0
QUEUE_SECONDS = 0.5
_POLL_SECONDS = 0.002


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases it when its holder dies, however that happens."""
    holder = folder / ".holder"
    with refusing_os_errors(f"write in {folder}", "Nothing was changed. Mend that and try again."):
        if not folder.is_dir():
            raise Refusal(f"The campaign's folder {folder} is gone. Put it back, then try again.")
        lock = _acquired(folder, holder)
    try:
        _sign(holder, f"Process {os.getpid()}{_terminal()}")
        yield
    finally:
        # A name left behind could be blamed for a later holder's freeze.
        _sign(holder, "")
        with suppress(OSError):
            lock.release()


def _acquired(folder: Path, holder: Path) -> "BaseFileLock":
    from filelock import FileLock, Timeout  # Slow to import, and readers never lock.

    # Whoever is next holds the queue, so that a busy script cannot take the lock straight back.
    queue, lock = FileLock(folder / ".queue"), FileLock(folder / ".lock")
    with suppress(Timeout):  # One who froze while waiting must not keep the rest out.
        queue.acquire(timeout=QUEUE_SECONDS, poll_interval=_POLL_SECONDS)
    try:
        lock.acquire(timeout=PATIENCE_SECONDS, poll_interval=_POLL_SECONDS)
    except Timeout:
        raise Refusal(
            f"{_holder_named(holder)} has kept this campaign locked for "
            f"{PATIENCE_SECONDS:g} seconds. Nothing was changed. If it is frozen, end it "
            "(kill -9) and try again."
        ) from None
    finally:
        with suppress(OSError):
            queue.release()
    return lock


def _terminal() -> str:
    # Windows has no names for its terminals, and no `os.ttyname`.
    if sys.platform != "win32":
        with suppress(OSError):
            return f" on {os.ttyname(0)}"
    return ""


def _sign(holder: Path, signature: str) -> None:
    # Only a courtesy to whoever waits: the save itself reports a full disk. Overwritten in
    # place, because truncating a file makes ext4 flush it, which would slow every save.
    with suppress(OSError), holder.open("r+b" if holder.exists() else "wb", buffering=0) as file:
        file.write(signature.encode().ljust(80))


def _holder_named(holder: Path) -> str:
    with suppress(OSError, ValueError):
        return printable(holder.read_text(encoding="utf-8")).strip() or "Another process"
    return "Another process"

"""Replacing a file so that, whatever fails and when, it is whole: the old one or the new."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def staged_backup_of(path: Path) -> Path:
    """Left behind only by a crash, and then perhaps newer than the backup."""
    return path.with_name(f"{path.name}.bak.tmp")


def read_file(path: Path) -> bytes:
    """The way to read a file that another process may be saving."""
    return path.read_bytes()


def write_atomically(
    path: Path, content: bytes, *, keep_backup: bool = True, mode_of: Path | None = None
) -> None:
    """On disk when it returns. If it raises OSError, the file and its backup are as they were."""
    temporary, staged = path.with_name(f"{path.name}.tmp"), staged_backup_of(path)
    try:
        temporary.unlink(missing_ok=True)
        with temporary.open("wb") as file:
            # A file that the GM has made private stays so.
            with suppress(FileNotFoundError):
                shutil.copymode(mode_of or path, temporary)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if keep_backup := keep_backup and path.exists():
            _stage_backup(path, staged)
        temporary.replace(path)
    except OSError:
        for leftover in [temporary, staged] if keep_backup else [temporary]:
            with suppress(OSError):
                leftover.unlink()
        raise
    # Only now: a backup that is a link to the file in use would share any damage done to it.
    if keep_backup:
        with suppress(OSError):
            staged.replace(backup_of(path))
    sync_folder(path.parent)


def _stage_backup(path: Path, staged: Path) -> None:
    staged.unlink(missing_ok=True)
    try:
        staged.hardlink_to(path)
    except OSError:
        # FAT, as on a memory stick, has no hard links.
        shutil.copy(path, staged)


def sync_folder(folder: Path) -> None:
    # The new file is already in place, so a failure here must not be reported as "not saved".
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

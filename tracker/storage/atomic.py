"""Replacing a file so that, whatever fails and when, it is whole: the old one or the new."""

import os
import shutil
from contextlib import suppress
from pathlib import Path


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def write_atomically(path: Path, content: bytes, *, keep_backup: bool = True) -> None:
    """On disk when it returns. If it raises OSError, the file is as it was."""
    temporary = path.with_name(f"{path.name}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
            if keep_backup:
                _keep_backup(path)
        temporary.replace(path)
    except OSError:
        with suppress(OSError):
            temporary.unlink()
        raise
    sync_folder(path.parent)


def _keep_backup(path: Path) -> None:
    staged = path.with_name(f"{path.name}.bak.tmp")
    staged.unlink(missing_ok=True)
    try:
        staged.hardlink_to(path)
    except OSError:
        # FAT, as on a memory stick, has no hard links.
        shutil.copyfile(path, staged)
    staged.replace(backup_of(path))


def sync_folder(folder: Path) -> None:
    # The new file is already in place, so a failure here must not be reported as "not saved".
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)

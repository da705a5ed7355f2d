"""Copies of a file that are kept beside it, under names that say why."""

import os
from collections.abc import Iterator
from enum import StrEnum
from itertools import count
from pathlib import Path

from tracker.base.refusal import refusing_os_errors
from tracker.storage.atomic import read_file, write_atomically


class Label(StrEnum):
    """As in `session-003.json.damaged-1`."""

    BEFORE_UPGRADE = "before-upgrade"
    DAMAGED = "damaged"


def copy_file(source: Path, destination: Path) -> None:
    write_atomically(destination, read_file(source), keep_backup=False, mode_of=source)


def keep_copy(path: Path, label: Label) -> Path:
    """A copy and not a rename, so that readers never miss the file and a link stays a link."""
    with refusing_os_errors(f"keep {path} aside", "It was left untouched."):
        for copy in _names(path, label):
            if not os.path.lexists(copy):
                copy_file(path, copy)
                break
            # A save that fails is tried again, and must not make another copy each time.
            if read_file(copy) == read_file(path):
                break
    return copy


def _names(path: Path, label: Label) -> Iterator[Path]:
    return (path.with_name(f"{path.name}.{label}-{number}") for number in count(1))

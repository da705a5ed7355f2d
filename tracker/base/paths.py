"""Paths that users type, and the folders that ship with the package."""

import os
import re
import shlex
import sys
from pathlib import Path
from typing import Literal

_PACKAGE = Path(__file__).parent.parent


def shipped(name: Literal["saves", "themes"]) -> Path:
    """A wheel holds the folder inside the package; a checkout has it beside the package."""
    in_wheel = _PACKAGE / "shipped" / name
    return in_wheel if in_wheel.is_dir() else _PACKAGE.parent / name


def typed_path(typed: str | Path) -> Path:
    # Path.expanduser raises for an unknown ~user; this leaves the name as it is.
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def shell_word(text: str) -> str:
    """A name or path as one word of a command that a message tells the user to type."""
    if sys.platform == "win32":
        # Only double quotes work in both cmd and PowerShell, and no file name there holds one.
        return text if re.fullmatch(r"[\w.:/\\-]+", text) else f'"{text}"'
    return shlex.quote(text)

"""Waiting for a file that another program has open, which only Windows makes necessary.

There a file cannot be replaced or removed while anyone reads it, be it `tracker watch`, a sync
tool or a virus scanner, and it cannot be opened while it is being replaced.
"""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

# Less than others wait for the campaign's lock, so that they do not take us for frozen.
PATIENCE_SECONDS = 2.0 if sys.platform == "win32" else 0.0
_PAUSE_SECONDS = 0.002


def when_free(action: Callable[[], T]) -> T:
    """Windows reports a busy file as it does a forbidden one, so only time tells them apart."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if time.monotonic() >= deadline:
                raise
        time.sleep(_PAUSE_SECONDS)

"""The installed `tracker` command, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

TRACKER = str(Path(sys.executable).with_name("tracker"))


def environment(saves, **more):
    """Nothing of the user's own: their saves, themes and settings stay out of the tests."""
    home = Path(saves).parent / "home"
    kept = {name: os.environ[name] for name in ("PATH", "TMPDIR") if name in os.environ}
    own = {"HOME": str(home), "TRACKER_SAVES": str(saves), "LANG": "C.UTF-8", "TZ": "UTC"}
    return kept | own | {"TERM": "xterm-256color"} | more


def tracker(saves, *arguments, stdin="", **options):
    return subprocess.run(
        [TRACKER, *map(str, arguments)],
        input=stdin,
        env=environment(saves),
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        check=False,
        **options,
    )

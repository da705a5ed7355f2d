"""`make bench`: prints the table in docs/developers/speed.md. It reads /proc, so it needs Linux."""

import gc
import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import bestiary_speed, campaigns, crowd_speed, file_speed, growth, sharing_speed
from benchmarks.app_speed import AppSpeed
from benchmarks.comparison import HEAD
from tracker.cli.main import GC_THRESHOLD


def main() -> int:
    # As in the `tracker` command, and for both sides of each ratio that is measured in here.
    gc.set_threshold(GC_THRESHOLD)
    with TemporaryDirectory() as scratch:
        saves = Path(scratch) / "saves"
        campaigns.build(saves, "long", 200, 500)
        campaigns.build(saves, "short", 1, 500)
        campaigns.build(saves, "at-300", 1, 300)
        campaigns.build(saves, "at-3000", 1, 3000)
        campaigns.build(saves, "shared", 1, 300)
        campaigns.build(saves, "unshared", 1, 300)
        print(HEAD)
        missed = 0
        app = chain(AppSpeed(saves).rows(), crowd_speed.rows(saves), bestiary_speed.rows(saves))
        for row in chain(
            file_speed.rows(saves), app, growth.rows(saves), sharing_speed.rows(saves)
        ):
            print(row, flush=True)
            missed += row.holds is False
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())

"""`make torture`: every fault at full length. It stops at the first entry lost or file broken."""

import argparse
import tempfile
import time
from pathlib import Path
from random import Random

from tests.faults import full_disk, kills, system_calls, writers
from tests.faults.ledger import Unavailable

# Each part, with its length. None is every case that there is.
PARTS = {
    "kills": (kills.run, 1000),
    "system-calls": (system_calls.run, None),
    "size-limit": (full_disk.run_size_limit, 100),
    "small-disk": (full_disk.run_small_disk, 100),
    "writers": (writers.run, 1000),
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    for name in [options.only] if options.only else PARTS:
        (run, length), started = PARTS[name], time.monotonic()
        with tempfile.TemporaryDirectory(prefix="torture-") as scratch:
            try:
                figures = run(Path(scratch) / "saves", Random(options.seed), length)
            except Unavailable as reason:
                print(f"{name}: skipped, because {reason}", flush=True)
                continue
        print(f"{name}: nothing lost ({time.monotonic() - started:.0f} s)")
        for what, number in figures.items():
            print(f"{number:8,}  {what}", flush=True)


if __name__ == "__main__":
    main()

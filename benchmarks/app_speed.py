"""The installed app beside the floor, each in a pseudo-terminal of 80x24 with 256 colours."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from itertools import count
from pathlib import Path
from statistics import median
from time import perf_counter

from benchmarks.campaigns import PARTY
from benchmarks.comparison import Row, medians, ratio, timed
from benchmarks.terminal import TRACKER, Running, environment, running
from tracker.table import Table

_FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
_FLOOR_PAINTED, _APP_PAINTED = "Ilya5", "? Help"
_FIRST_PAINT, _KEY_TO_PAINT = "the floor's first paint", "the floor's key to paint"
_IDLE_SECONDS = 5
_MORE_ACTIONS = 3000


class AppSpeed:
    """Expects the campaigns `long`, `short`, `at-300` and `at-3000` in the saves folder."""

    def __init__(self, saves: Path) -> None:
        self._saves = saves
        self._environment = environment(saves)

    def rows(self) -> Iterator[Row]:
        yield from self._starting()
        with running(_FLOOR, self._environment) as floor:
            floor.wait_for(_FLOOR_PAINTED)
            floor.settle(0.5)
            presses = count(1)

            def floor_key() -> float:
                return floor.seconds_until("x", f"count{next(presses)}.")

            yield from self._damage(floor_key)
            yield from self._check_dialog(floor_key)
            yield from self._review()
            yield from self._traffic()
            yield from self._memory(floor.megabytes())

    def _app(self, campaign: str) -> AbstractContextManager[Running]:
        return running([TRACKER, "play", campaign], self._environment)

    def _starting(self) -> Iterator[Row]:
        def start(command: list[str], painted: str) -> Callable[[], float]:
            def measure() -> float:
                with running(command, self._environment) as program:
                    return program.wait_for(painted) - program.started

            return measure

        def do() -> None:
            command = [TRACKER, "do", "at-300", "check Ilya lock roll=20"]
            subprocess.run(command, env=self._environment, check=True, capture_output=True)

        floor, long, short, shell = medians(
            21,
            start(_FLOOR, _FLOOR_PAINTED),
            start([TRACKER, "play", "long"], _APP_PAINTED),
            start([TRACKER, "play", "short"], _APP_PAINTED),
            timed(do),
        )
        yield ratio("Start, 200 sessions of 500 entries", long, _FIRST_PAINT, floor, 1.6)
        yield ratio("The same start", long, "one session of 500", short, 1.05)
        yield ratio("`tracker do` with one check", shell, _FIRST_PAINT, floor, 0.8)

    def _hits(self, campaign: str) -> int:
        hits = next(iter(Table(self._saves / campaign).state.characters.values())).hits
        assert hits is not None
        return hits.current

    def _ready(self, app: Running) -> None:
        app.wait_for(_APP_PAINTED)
        app.settle(0.5)

    def _damage(self, floor_key: Callable[[], float]) -> Iterator[Row]:
        for entries, most in (300, 6), (3000, 12):
            hits = count(self._hits(f"at-{entries}") - 1, -1)
            with self._app(f"at-{entries}") as app:
                self._ready(app)

                def damage(app: Running = app, hits: Iterator[int] = hits) -> float:
                    app.type("d1")
                    return app.seconds_until("\r", f"{next(hits)}/9000")

                ours, floor = medians(31, damage, floor_key)
            work = f"Enter on damage, saved and painted, at {entries:,} entries"
            yield ratio(work, ours, _KEY_TO_PAINT, floor, most)

    def _check_dialog(self, floor_key: Callable[[], float]) -> Iterator[Row]:
        def first_time() -> float:
            with self._app("at-300") as app:
                app.wait_for(_APP_PAINTED)
                return app.seconds_until("c", "success ")

        ours, floor = medians(9, first_time, floor_key)
        yield ratio("`c` to odds, pressed at the first paint", ours, _KEY_TO_PAINT, floor, 20)
        with self._app("at-300") as app:
            self._ready(app)

            def again() -> float:
                seconds = app.seconds_until("c", "success ")
                app.type("\x1b")
                return seconds

            ours, floor = medians(21, again, floor_key)
        yield ratio("`c` to odds, later", ours, _KEY_TO_PAINT, floor, 8)

    def _review(self) -> Iterator[Row]:
        with self._app("long") as long, self._app("short") as short:
            answers: dict[Running, list[float]] = {long: [], short: []}

            def opening(app: Running) -> Callable[[], float]:
                def measure() -> float:
                    start = perf_counter()
                    app.send("/")
                    seconds = app.wait_for("[Log]") - start
                    start = perf_counter()
                    app.send("\t")
                    answers[app].append(app.wait_for("Outcome") - start)
                    app.type("\x1b\x1b")
                    return seconds

                return measure

            def scrolling(app: Running) -> Callable[[], float]:
                return lambda: app.seconds_until("\x1b[5~", "▸")

            for app in long, short:
                self._ready(app)
            first, first_short = medians(9, opening(long), opening(short))
            yield ratio(
                "Review: first screen, 200 sessions", first, "one session", first_short, None
            )
            busy, calm = (median(answers[app]) for app in (long, short))
            yield ratio("Review: a key while they load", busy, "one session", calm, None)
            for app in long, short:
                app.send("/")
                app.settle(1)
            ours, theirs = medians(31, scrolling(long), scrolling(short))
            yield ratio("Review: page up, 200 sessions", ours, "one session", theirs, 1.1)

    def _traffic(self) -> Iterator[Row]:
        with self._app("at-300") as app:
            self._ready(app)
            sizes = []
            for _ in range(9):
                before = app.bytes_sent
                app.type("d6\r")
                sizes.append(app.bytes_sent - before)
            first, most = sizes[0], max(sizes[1:])
            work = "Bytes for `d`, `6`, Enter the first time, which also closes Previously"
            yield Row(work, "", "", f"{first:,}", "", None)
            yield Row(
                "Bytes for `d`, `6`, Enter (the most of the next 8)",
                "",
                "",
                f"{most:,}",
                "≤ 8,000",
                most <= 8000,
            )
            for keys, state in ("", "idle"), ("c", "idle with a dialog open"):
                app.type(keys)
                app.settle(0.5)
                sent, cpu = app.bytes_sent, app.cpu_seconds()
                app.settle(_IDLE_SECONDS)
                sent, core = app.bytes_sent - sent, (app.cpu_seconds() - cpu) / _IDLE_SECONDS
                result = f"{sent} bytes, {core:.2%} of a core"
                yield Row(
                    f"{_IDLE_SECONDS} s {state}",
                    "",
                    "",
                    result,
                    "0, under 1%",
                    not sent and core < 0.01,
                )

    def _memory(self, floor: float) -> Iterator[Row]:
        with self._app("long") as app:
            self._ready(app)
            yield ratio("Memory after resume", app.megabytes(), "the floor's", floor, 1.6, "MB")
            for batch in range(_MORE_ACTIONS // 30):
                # Checks that cannot be partials, damage and notes, for each of the party in turn.
                keys = "".join(
                    f"{1 + at % len(PARTY)}csw20+30\rd1\rnBatch {batch}.{at}\r" for at in range(10)
                )
                app.send(keys)
                app.wait_for(f"Batch {batch}.9")
                app.settle()
            app.settle(0.5)
            assert len(Table(self._saves / "long").history.entries) == 500 + _MORE_ACTIONS
            yield ratio(
                "Memory after 3,000 more actions", app.megabytes(), "the floor's", floor, 1.8, "MB"
            )

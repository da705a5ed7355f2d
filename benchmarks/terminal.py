"""A program in a pseudo-terminal, timed from a key to the bytes that show its effect."""

import os
import re
import select
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

import pexpect

TRACKER = str(Path(sys.executable).with_name("tracker"))

_COLOUR = re.compile(rb"\x1b\[[0-9;]*m")
_PATIENCE_SECONDS = 30
_QUIET_SECONDS = 0.06


def environment(saves: Path) -> dict[str, str]:
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(saves.parent),
        "TRACKER_SAVES": str(saves),
        "TERM": "xterm-256color",
        "LANG": "C.UTF-8",
    }


class Running:
    def __init__(self, command: Sequence[str], environment: dict[str, str]) -> None:
        self.started = perf_counter()
        self._child = pexpect.spawn(
            command[0], list(command[1:]), env=environment, dimensions=(24, 80)
        )
        self.bytes_sent = 0

    def _read(self, seconds: float) -> bytes:
        if not select.select([self._child.child_fd], [], [], seconds)[0]:
            return b""
        data = os.read(self._child.child_fd, 65_536)
        self.bytes_sent += len(data)
        return data

    def wait_for(self, text: str) -> float:
        """When the text arrived, whatever its colours."""
        seen = b""
        while text.encode() not in _COLOUR.sub(b"", seen):
            data = self._read(_PATIENCE_SECONDS)
            if not data:
                raise TimeoutError(f"{text!r} was never painted: {seen[-2000:]!r}")
            seen = seen[-20_000:] + data
        return perf_counter()

    def settle(self, seconds: float = _QUIET_SECONDS) -> None:
        while self._read(seconds):
            pass

    def send(self, keys: str) -> None:
        os.write(self._child.child_fd, keys.encode())

    def type(self, keys: str) -> None:
        """As a person would: each key after the screen has answered the last."""
        for key in keys:
            self.send(key)
            self.settle(_QUIET_SECONDS * (2 if key == "\x1b" else 1))

    def seconds_until(self, keys: str, text: str) -> float:
        start = perf_counter()
        self.send(keys)
        seconds = self.wait_for(text) - start
        self.settle()
        return seconds

    def seconds_until_quiet(self, keys: str) -> float:
        """Until the last byte of the answer, whatever that shows."""
        start = perf_counter()
        self.send(keys)
        if not self._read(_PATIENCE_SECONDS):
            raise TimeoutError(f"{keys!r} painted nothing.")
        end = perf_counter()
        while self._read(_QUIET_SECONDS * 2):
            end = perf_counter()
        return end - start

    def megabytes(self) -> float:
        pages = int(Path(f"/proc/{self._child.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self._child.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def stop(self) -> None:
        self._child.close(force=True)


@contextmanager
def running(command: Sequence[str], environment: dict[str, str]) -> Iterator[Running]:
    program = Running(command, environment)
    try:
        yield program
    finally:
        program.stop()

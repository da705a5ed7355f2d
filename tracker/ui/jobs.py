"""Long work, such as reading old sessions, done a step at a time between keys."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import suppress


class Jobs:
    def __init__(self, is_open: Callable[[object], bool]) -> None:
        """A job is dropped once its owner is no longer open."""
        self._is_open = is_open
        self._jobs: deque[tuple[Iterator[object], object]] = deque()

    def __bool__(self) -> bool:
        return bool(self._jobs)

    def add(self, job: Iterator[object], owner: object) -> None:
        self._jobs.append((job, owner))

    def step(self) -> None:
        job, owner = self._jobs.popleft()
        if self._is_open(owner):
            with suppress(StopIteration):
                next(job)
                self._jobs.append((job, owner))

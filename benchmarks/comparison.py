"""Two measurements taken turn about, so that a busy moment weighs on both alike."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median
from time import perf_counter


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    against: str
    result: str
    target: str
    # None where there is no target.
    holds: bool | None

    def __str__(self) -> str:
        verdict = {True: "yes", False: "NO", None: ""}[self.holds]
        cells = self.work, self.ours, self.against, self.result, self.target, verdict
        return f"| {' | '.join(cells)} |"


HEAD = "| Work | Median | Against | Result | Target | Holds |\n|---|---|---|---|---|---|"


def medians(rounds: int, *measures: Callable[[], float]) -> list[float]:
    """Each round starts with another one, so that none always follows the same neighbour."""
    samples: list[list[float]] = [[] for _ in measures]
    for number in range(rounds):
        for step in range(len(measures)):
            at = (number + step) % len(measures)
            samples[at].append(measures[at]())
    return [median(times) for times in samples]


def timed(work: Callable[[], object]) -> Callable[[], float]:
    def measure() -> float:
        start = perf_counter()
        work()
        return perf_counter() - start

    return measure


def ratio(
    work: str, ours: float, name: str, theirs: float, most: float | None, unit: str = "ms"
) -> Row:
    scale = 1000 if unit == "ms" else 1
    return Row(
        work,
        f"{ours * scale:.1f} {unit}",
        f"{name}, {theirs * scale:.1f} {unit}",
        f"{ours / theirs:.2f}×",
        f"≤ {most:g}×" if most else "",
        ours / theirs <= most if most else None,
    )

"""A cache for what is worked out from a pack or a part of a state, which cannot be hashed."""

from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Enough for the state in play, the players' view of it, and previews.
_RESULTS_KEPT = 4


def remembered(work_out: Callable[[*Arguments], T]) -> Callable[[*Arguments], T]:
    """Gives the same result again for the very same objects, so those must never change."""
    # The arguments are kept too: otherwise a new object could be given the id of an old one.
    known: dict[tuple[int, ...], tuple[T, object]] = {}

    def recall(*arguments: *Arguments) -> T:
        ids = tuple(map(id, arguments))
        # Taken out and put back, so that the first is always the one unused for longest.
        known[ids] = kept = known.pop(ids, None) or (work_out(*arguments), arguments)
        if len(known) > _RESULTS_KEPT:
            del known[next(iter(known))]
        return kept[0]

    return recall

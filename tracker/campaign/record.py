"""What the state, events and actions have in common: they are saved, and decoded by type."""

from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    """Anything that is saved. A field's name, type and default are part of the save format.

    Frozen records cannot form a cycle, so the garbage collector need not track them.
    """


def union_of_final_subclasses(base: type[Record]) -> Any:
    """The type to decode with: for `Event`, any of the events. They are those marked `@final`."""
    if not base.__subclasses__():
        raise TypeError(f"{base.__name__} must be marked @final")
    members = (
        subclass if getattr(subclass, "__final__", False) else union_of_final_subclasses(subclass)
        for subclass in base.__subclasses__()
    )
    return reduce(or_, members)

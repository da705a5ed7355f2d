"""What a search and a table of contents need of one session, read without replaying it."""

import sys
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date

from tracker.base.text import fold
from tracker.campaign import events as ev
from tracker.campaign.history import Status
from tracker.storage.codec import SavedSession
from tracker.storage.damage import naming_damage

RETRACTIONS = ("undo", "redo", "void")
_SHAPING_KINDS = frozenset((*RETRACTIONS, "scene", "session"))
# Never in an entry's text, and unchanged by folding.
_SEPARATOR = "\0"


@dataclass(frozen=True)
class SessionIndex:
    """Entries are known by position: the first of a session is at 0."""

    number: int
    title: str
    day: date
    kinds: list[str]
    folded: list[str]
    statuses: dict[str, Status]
    # Where each scene starts. The first is the one that the session opened in, or "".
    scenes: list[tuple[int, str]]

    def scene_at(self, position: int) -> tuple[int, str]:
        return self.scenes[bisect_right(self.scenes, position, key=lambda scene: scene[0]) - 1]

    def containing(self, needle: str) -> list[int]:
        return [position for position, text in enumerate(self.folded) if needle in text]


def index_of(saved: SavedSession) -> SessionIndex:
    header = saved.header
    gists = saved.gists()
    with naming_damage(saved.path):
        expected = [f"{header.session}.{number}" for number in range(1, len(gists) + 1)]
        if [gist.id for gist in gists] != expected:
            raise ValueError("its entries are not numbered in order")
        # One call for the whole session is several times faster than one for each entry.
        joined = _SEPARATOR.join(gist.text for gist in gists)
        folded = fold(joined).split(_SEPARATOR) if gists else []
        if len(folded) != len(gists):
            raise ValueError("an entry's text holds a null character")
    kinds = [sys.intern(gist.kind) for gist in gists]
    shaping = {at: saved.entry(at) for at, kind in enumerate(kinds) if kind in _SHAPING_KINDS}
    statuses = _statuses(list(shaping.values()))
    title, opening = "", header.opening.scene
    scenes = [(-1, opening.name if opening else "")]
    for position, entry in shaping.items():
        match None if statuses.get(entry.id) == "undone" else entry.events[0]:
            case ev.SceneStarted(scene=scene):
                scenes.append((position, scene.name))
            case ev.SessionEnded() as ending:
                title = ending.title
    day = (saved.entry(0).at if gists else header.created).date()
    return SessionIndex(
        number=header.session,
        title=title,
        day=day,
        kinds=kinds,
        folded=folded,
        statuses=statuses,
        scenes=scenes,
    )


def _statuses(entries: list[ev.Entry]) -> dict[str, Status]:
    """What `History.status` would say, from the retractions alone."""
    statuses: dict[str, Status] = {}
    voided_by: dict[str, str] = {}
    for entry in entries:
        first = entry.events[0]
        if not isinstance(first, ev.Retracted):
            continue
        if first.how == "void":
            statuses[first.target], voided_by[entry.id] = "voided", first.target
            continue
        statuses[first.target] = "undone" if first.how == "undo" else "live"
        if first.target in voided_by:
            statuses[voided_by[first.target]] = "live" if first.how == "undo" else "voided"
    return statuses

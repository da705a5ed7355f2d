"""What a search and a table of contents need of one session, read without replaying it."""

import sys
from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import msgspec
from msgspec import Raw

from tracker.base.text import fold
from tracker.campaign import events as ev
from tracker.campaign.history import Status
from tracker.storage.session_file import (
    Header,
    decode_entry,
    decode_header,
    naming_damage,
    read_tables,
)

RETRACTIONS = ("undo", "redo", "void")
_SHAPING_KINDS = frozenset((*RETRACTIONS, "scene", "session"))
# Never in an entry's text, and unchanged by folding.
_SEPARATOR = "\0"


class _Gist(msgspec.Struct, gc=False):
    id: str
    kind: str
    text: str


_decode_gist = msgspec.json.Decoder(_Gist).decode


@dataclass(frozen=True)
class SavedSession:
    """A session's entries, not yet decoded."""

    path: Path
    header: Header
    entries: list[Raw]

    @classmethod
    def read(cls, path: Path) -> "SavedSession":
        tables = read_tables(path)
        saved = tables["entries"]
        with naming_damage(path, "in its list of entries, "):
            entries = [saved[str(number)] for number in range(1, len(saved) + 1)]
        return cls(path, decode_header(path, tables), entries)

    def entry(self, position: int) -> ev.Entry:
        with naming_damage(self.path, f"in entry {self.header.session}.{position + 1}, "):
            return decode_entry(self.entries[position])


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
        return self.scenes[bisect_right(self.scenes, position, key=lambda it: it[0]) - 1]

    def containing(self, needle: str) -> list[int]:
        return [position for position, text in enumerate(self.folded) if needle in text]


def index_of(saved: SavedSession) -> SessionIndex:
    header = saved.header
    with naming_damage(saved.path):
        gists = list(map(_decode_gist, saved.entries))
        if [it.id for it in gists] != [f"{header.session}.{n + 1}" for n in range(len(gists))]:
            raise ValueError("its entries are not numbered in order")
        # One call for the whole session is several times faster than one for each entry.
        folded = fold(_SEPARATOR.join(it.text for it in gists)).split(_SEPARATOR) if gists else []
        if len(folded) != len(gists):
            raise ValueError("an entry's text holds a null character")
    kinds = [sys.intern(it.kind) for it in gists]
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
    return SessionIndex(header.session, title, day, kinds, folded, statuses, scenes)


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

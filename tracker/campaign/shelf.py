"""What an action may look up outside the open session: adventure, bestiary and earlier entries."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.base.text import key, listed, shorten
from tracker.campaign.entry import Entry
from tracker.campaign.record import Record
from tracker.campaign.state import Character
from tracker.rules.amounts import Amount

MOST_MONSTERS = 5_000


@dataclass(frozen=True)
class SceneText:
    """A heading of the adventure, and what stands under it."""

    name: str
    file: Path
    # Counted from 0: the line of the heading, the first of the text, and the first after it.
    line: int
    start: int
    end: int
    markdown: str
    # In the order of the text: each stretch, and whether it is to be read aloud.
    parts: tuple[tuple[str, bool], ...]

    @property
    def passages(self) -> list[str]:
        return [text for text, is_read_aloud in self.parts if is_read_aloud]

    @property
    def place(self) -> str:
        return f"{self.file.name}, line {self.line + 1}"


@dataclass(frozen=True)
class Adventure:
    scenes: tuple[SceneText, ...] = ()
    # What could not be read, and why.
    problems: tuple[str, ...] = ()

    def named(self, name: str) -> list[SceneText]:
        """More than one if the heading is there twice."""
        wanted = key(name)
        return [scene for scene in self.scenes if key(scene.name) == wanted]


class Monster(Record, frozen=True):
    sheet: Character
    # Rolled for each copy, in place of the sheet's hit points.
    hit_dice: Amount | None = None


def _no_monster(name: str) -> Monster:
    raise KeyError(name)


class Bestiary:
    def __init__(
        self,
        names: Iterable[str] = (),
        load: Callable[[str], Monster] = _no_monster,
        problem: str = "",
    ) -> None:
        """`problem` says why it could not be read."""
        self.names = list(names)
        self.problem = problem
        self._load = load

    @cached_property
    def _spellings(self) -> dict[str, str]:
        # Past the cache of keys, from which thousands of names would push the roster's.
        return {key.__wrapped__(name): name for name in self.names}

    @cached_property
    def _searchable(self) -> list[tuple[str, str]]:
        """In the order of the alphabet, with a space before every word."""
        return sorted((_spaced(text), name) for text, name in self._spellings.items())

    def __contains__(self, name: str) -> bool:
        return key(name) in self._spellings

    def named(self, name: str) -> Monster | None:
        """By its whole name."""
        return self._load(self._spellings[key(name)]) if name in self else None

    def search(self, typed: str) -> list[str]:
        """Those with words that start as the typed ones do. Names that start so come first."""
        wanted, found = _spaced(key(typed)), self._searchable
        for word in wanted.split():
            start = f" {word}"
            found = [pair for pair in found if start in pair[0]]
        first = [name for text, name in found if text.startswith(wanted)]
        return first + [name for text, name in found if not text.startswith(wanted)]

    def name_meant(self, typed: str) -> str:
        found = [self._spellings[key(typed)]] if typed in self else self.search(typed)
        if len(found) > 1:
            raise Refusal(f'"{shorten(typed)}" could be {listed(found)}. Type more of the name.')
        if not found:
            raise Refusal(self.problem or f'There is no "{shorten(typed)}" in the bestiary.')
        return found[0]

    def pick(self, typed: str) -> Monster:
        return self._load(self.name_meant(typed))


def _spaced(text: str) -> str:
    return " " + text.replace("(", "( ").replace("/", "/ ").replace(",", " ,")


class Shelf:
    """An empty one. `storage.shelf` has the one that reads a campaign's folder."""

    def adventure(self) -> Adventure:
        return Adventure()

    def bestiary(self) -> Bestiary:
        return Bestiary()

    def earlier_entry(self, entry_id: str) -> Entry | None:
        """Of a session that has ended, if it stands."""
        return None

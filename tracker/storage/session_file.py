"""One session on disk: a TinyDB file with a header and the entries. See docs/saves.md."""

import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from pathlib import Path

import msgspec
from msgspec import Raw

from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.campaign.events import Entry
from tracker.campaign.history import History
from tracker.campaign.soundness import require_sound
from tracker.campaign.state import Record, State
from tracker.storage.atomic import write_atomically

FORMAT = 1
_NAME = re.compile(r"session-(\d{3,9})\.json(?:\.bak)?")

# TinyDB's layout: tables of numbered documents. Those already saved are never encoded again.
Tables = dict[str, dict[str, Raw]]


class Previously(Record, frozen=True):
    """How the session before ended, so that resuming reads only one file."""

    title: str
    last_lines: tuple[str, ...]


class Header(Record, frozen=True):
    format: int
    campaign: str
    session: int
    created: datetime
    opening: State
    previously: Previously | None = None


class Damaged(Refusal):
    def __init__(self, path: Path, problem: str) -> None:
        super().__init__(
            f"{path} is damaged: {problem}. It was left untouched. "
            f"To restore its last good version: tracker repair {path.parent.name}"
        )
        self.path = path
        self.problem = problem


class _Version(msgspec.Struct):
    format: int


_decode_tables = msgspec.json.Decoder(Tables).decode
decode_entry = msgspec.json.Decoder(Entry).decode


def session_path(folder: Path, session: int) -> Path:
    return folder / f"session-{session:03}.json"


def session_numbers(folder: Path) -> list[int]:
    """Also of a file that is gone but has a backup: a lost session must not pass unnoticed."""
    with refusing_os_errors(f"read {folder}"):
        return sorted(
            {int(it[1]) for path in folder.iterdir() if (it := _NAME.fullmatch(path.name))}
        )


def read_bytes(path: Path) -> bytes:
    with refusing_os_errors(f"read {path}"):
        try:
            return path.read_bytes()
        except FileNotFoundError:
            raise Damaged(path, "it is missing") from None


@contextmanager
def naming_damage(path: Path, where: str = "") -> Iterator[None]:
    try:
        yield
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        raise Damaged(path, f"{where}{error}") from None
    except LookupError as error:
        raise Damaged(path, f"{where}it refers to {error}, which is not there") from None


def read_tables(path: Path) -> Tables:
    content = read_bytes(path)
    if not content.strip():
        raise Damaged(path, "it is empty")
    with naming_damage(path):
        # An editor may have put a byte order mark first.
        tables = _decode_tables(content.removeprefix(b"\xef\xbb\xbf"))
    if "1" not in tables.get("header", {}):
        raise Damaged(path, "it has no header")
    with naming_damage(path, "in the header, "):
        version = msgspec.json.decode(tables["header"]["1"], type=_Version).format
    if version > FORMAT:
        raise Refusal(
            f"{path} has format {version}, and this tracker reads up to {FORMAT}. "
            "It was left untouched. Upgrade gm-tracker."
        )
    if version < 1 or "entries" not in tables:
        raise Damaged(path, "it has no table of entries" if version else "its format is 0")
    return tables


def decode_header(path: Path, tables: Tables) -> Header:
    with naming_damage(path, "in the header, "):
        header = msgspec.json.decode(tables["header"]["1"], type=Header)
        require_sound(header.opening)
    named = _NAME.match(path.name)
    if named and int(named[1]) != header.session:
        raise Damaged(path, f"its header says that it is session {header.session}")
    return header


class SessionFile:
    """A session and its file, kept in step: `history` holds only what is on disk."""

    def __init__(self, path: Path, header: Header, tables: Tables | None = None) -> None:
        self.path = path
        self.header = header
        self.history = History(header.session, header.opening)
        self._tables = tables or {"header": {"1": Raw(msgspec.json.encode(header))}, "entries": {}}

    @classmethod
    def read(cls, path: Path, known: "SessionFile | None" = None) -> "SessionFile":
        """Where the file has only grown since `known`, just the new entries are replayed."""
        tables = read_tables(path)
        saved = [tables["entries"][it] for it in _numbers(path, tables)]
        if known and known._is_start_of(tables):
            file = cls(path, known.header, tables)
            file.history = known.history.copy()
        else:
            file = cls(path, decode_header(path, tables), tables)
        with naming_damage(path):
            file._replay(saved[len(file.history.entries) :])
        return file

    def _is_start_of(self, tables: Tables) -> bool:
        ours = self._tables
        return ours["header"] == tables["header"] and all(
            tables["entries"].get(number) == entry for number, entry in ours["entries"].items()
        )

    def _replay(self, saved: list[Raw]) -> None:
        try:
            for raw in saved:
                self.history.add(decode_entry(raw))
        except Exception:
            with naming_damage(self.path, f"in entry {self.history.next_id}, "):
                raise
        require_sound(self.history.state)

    def create(self) -> None:
        with self._saving():
            write_atomically(self.path, msgspec.json.encode(self._tables))

    def append(self, entry: Entry) -> None:
        from tracker.storage.tinydb_storage import insert  # Readers need no TinyDB.

        with self._saving():
            self._tables = insert(self.path, self._tables, msgspec.to_builtins(entry))
        self.history.add(entry)

    def _saving(self) -> AbstractContextManager[None]:
        way_out = "Nothing was changed, and all earlier entries are safe. Mend that and try again."
        return refusing_os_errors(f"save {self.path}", way_out)


def _numbers(path: Path, tables: Tables) -> list[str]:
    numbers = [str(number) for number in range(1, len(tables["entries"]) + 1)]
    if missing := [number for number in numbers if number not in tables["entries"]]:
        raise Damaged(path, f"entry number {missing[0]} is missing")
    return numbers

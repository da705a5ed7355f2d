"""One session on disk: a TinyDB file with a header and the entries. See docs/saves.md."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from datetime import datetime
from functools import reduce
from pathlib import Path

import msgspec
from msgspec import Raw

from tracker.base.paths import shell_word
from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.campaign.events import Entry
from tracker.campaign.fold import apply
from tracker.campaign.history import History
from tracker.campaign.soundness import require_sound, require_sound_entry, require_sound_time
from tracker.campaign.state import Record, State
from tracker.storage.atomic import backup_of, read_file, write_atomically

FORMAT = 1
_NAME = re.compile(r"session-(?!000)(\d{3}|[1-9]\d{3,8})\.json(?:\.bak)?", re.ASCII)
# What decoding and replaying raise on a file that does not hang together.
FAULTS = (msgspec.MsgspecError, ValueError, LookupError, RecursionError)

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
        untouched = "It was left untouched. " * os.path.lexists(path)
        super().__init__(
            f"{path} is damaged: {problem}. {untouched}"
            f"To restore its last good version: tracker repair {shell_word(path.parent.name)}"
        )
        self.path = path
        self.problem = problem


class Missing(Damaged):
    def __init__(self, path: Path) -> None:
        super().__init__(path, "it is missing")


class Newer(Refusal):
    def __init__(self, path: Path, version: int) -> None:
        super().__init__(
            f"{path} has format {version}, and this tracker reads up to {FORMAT}. "
            "It was left untouched. Upgrade gm-tracker."
        )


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
            return read_file(path)
        except FileNotFoundError:
            raise Missing(path) from None


@contextmanager
def naming_damage(path: Path, where: str = "") -> Iterator[None]:
    try:
        yield
    except FAULTS as fault:
        raise Damaged(path, f"{where}{_worded(fault)}") from None


def _worded(fault: Exception) -> str:
    if isinstance(fault, LookupError):
        return f"it refers to {fault}, which is not there"
    return str(fault)


def read_tables(path: Path) -> Tables:
    content = read_bytes(path)
    if not content.strip():
        raise Damaged(path, "it is empty")
    with naming_damage(path, "it is not a whole JSON file in UTF-8: "):
        # An editor may have put a byte order mark first.
        tables = _decode_tables(content.removeprefix(b"\xef\xbb\xbf"))
    if "1" not in tables.get("header", {}):
        raise Damaged(path, "it has no header")
    with naming_damage(path, "in the header, "):
        version = msgspec.json.decode(tables["header"]["1"], type=_Version).format
    if version > FORMAT:
        raise Newer(path, version)
    if version < 1:
        raise Damaged(path, f"there is no format {version}")
    if "entries" not in tables:
        raise Damaged(path, "it has no table of entries")
    return tables


def decode_header(path: Path, tables: Tables) -> Header:
    with naming_damage(path, "in the header, "):
        header = msgspec.json.decode(tables["header"]["1"], type=Header)
        require_sound_time(header.created)
        require_sound(header.opening)
    named = _NAME.match(path.name)
    if named and int(named[1]) != header.session:
        raise Damaged(path, f"its header says that it is session {header.session}")
    return header


def encoded(record: object) -> bytes:
    """In ASCII, since stock TinyDB reads in the locale's encoding."""
    return json.dumps(msgspec.to_builtins(record), separators=(",", ":")).encode()


class SessionFile:
    """A session and its file, kept in step: `history` holds only what is on disk."""

    def __init__(self, path: Path, header: Header, tables: Tables | None = None) -> None:
        self.path = path
        self.header = header
        self.history = History(header.session, header.opening)
        self._tables = tables or {"header": {"1": Raw(encoded(header))}, "entries": {}}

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
        file._replay(saved[len(file.history.entries) :])
        return file

    def _is_start_of(self, tables: Tables) -> bool:
        ours = self._tables
        return ours["header"] == tables["header"] and (
            ours["entries"].items() <= tables["entries"].items()
        )

    def _replay(self, saved: list[Raw]) -> None:
        history = self.history
        for number, raw in enumerate(saved, len(history.entries) + 1):
            try:
                entry, before = decode_entry(raw), history.state
                history.add(entry)
                require_sound_entry(entry, before, history.state)
            except FAULTS as fault:
                where = f"in entry {history.session}.{number}"
                raise Damaged(self.path, f"{where}, {_worded(fault)}") from None

    def create(self, mode_of: Path | None = None) -> None:
        """Write it whole. The backup is left alone: what was in its place may be damaged."""
        content = msgspec.json.encode(self._tables)
        with self._saving():
            write_atomically(self.path, content, keep_backup=False, mode_of=mode_of)

    def back_up(self) -> None:
        """Bring the backup level with the file; a save leaves it one entry behind."""
        content = msgspec.json.encode(self._tables)
        with self._saving():
            write_atomically(backup_of(self.path), content, keep_backup=False, mode_of=self.path)

    def append(self, entry: Entry) -> None:
        from tracker.storage.tinydb_storage import insert  # Readers need no TinyDB.

        try:
            raw = self._readable(entry)
        except FAULTS as fault:
            raise Refusal(
                f"That was not saved, because the session would not open again: {_worded(fault)}. "
                "Nothing was changed. Try it another way."
            ) from None
        with self._saving():
            self._tables = insert(self.path, self._tables, raw)
        self.history.add(entry)

    def take_in(self, entry: Entry) -> None:
        """For a repair: add it in memory, until `create`. Raises one of FAULTS if it cannot."""
        raw = self._readable(entry)
        self.history.add(entry)
        self._tables["entries"][str(len(self.history.entries))] = raw

    def _readable(self, entry: Entry) -> Raw:
        """The entry as it is saved, once it has passed the checks that opening will make."""
        raw, state = Raw(encoded(entry)), self.history.state
        require_sound_entry(decode_entry(raw), state, reduce(apply, entry.events, state))
        return raw

    def _saving(self) -> AbstractContextManager[None]:
        way_out = "Nothing was changed, and all earlier entries are safe. Mend that and try again."
        return refusing_os_errors(f"save {self.path}", way_out)


def _numbers(path: Path, tables: Tables) -> list[str]:
    numbers = [str(number) for number in range(1, len(tables["entries"]) + 1)]
    if missing := [number for number in numbers if number not in tables["entries"]]:
        raise Damaged(path, f"entry number {missing[0]} is missing")
    return numbers

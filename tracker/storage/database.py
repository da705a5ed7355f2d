"""TinyDB on our own storage. The stock one overwrites in place, so a failed write ruins a file."""

import codecs
import json
from pathlib import Path
from typing import Any

import msgspec
from tinydb import Storage, TinyDB
from tinydb.middlewares import CachingMiddleware

from tracker.storage.atomic import read_file, write_atomically

PlainDocument = dict[str, Any]
Tables = dict[str, dict[str, PlainDocument]]

_decode_tables = msgspec.json.Decoder(Tables).decode


def _json_escapes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json-escapes", _json_escapes)


class AtomicStorage(Storage):
    """Reading raises OSError, or ValueError for a file that is no TinyDB database."""

    def __init__(
        self,
        path: Path,
        *,
        start_empty: bool = False,
        keep_backup: bool = True,
        mode_of: Path | None = None,
    ) -> None:
        self._path = path
        self._start_empty = start_empty
        self._keep_backup = keep_backup
        self._mode_of = mode_of

    def read(self) -> Tables:
        if self._start_empty:
            return {}
        # An editor may have put a byte order mark first.
        content = read_file(self._path).removeprefix(codecs.BOM_UTF8)
        if not content or content.isspace():
            raise ValueError("it is empty")
        try:
            return _decode_tables(content)
        except (msgspec.MsgspecError, ValueError, RecursionError) as error:
            if b"\n=======" in content:
                raise ValueError("it holds both sides of a merge conflict") from None
            raise ValueError(f"it is not a whole JSON file in UTF-8: {error}") from None

    def write(self, data: Tables) -> None:
        # In ASCII, since stock TinyDB reads in the locale's encoding.
        content = msgspec.json.encode(data).decode().encode("ascii", "json-escapes")
        write_atomically(self._path, content, keep_backup=self._keep_backup, mode_of=self._mode_of)


def open_database(path: Path) -> TinyDB:
    """The file is read once. Changes reach it together, on `close`, or not at all."""
    return TinyDB(path, storage=_cached())


def new_database(path: Path, *, mode_of: Path | None = None) -> TinyDB:
    """An empty one that replaces the file on `close`, and leaves the file's backup alone."""
    return TinyDB(path, storage=_cached(), start_empty=True, keep_backup=False, mode_of=mode_of)


def _cached() -> CachingMiddleware:
    return CachingMiddleware(AtomicStorage)  # type: ignore[no-untyped-call]

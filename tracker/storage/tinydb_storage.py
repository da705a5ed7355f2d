"""TinyDB on our own storage: the stock one overwrites in place, and encodes all each time."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Raw
from tinydb import Storage, TinyDB
from tinydb.table import Document

from tracker.storage.atomic import write_atomically

_Tables = dict[str, dict[str, Any]]
# TinyDB takes only mappings, so an entry that is already JSON travels under this key.
_ENCODED = "encoded"


class _AtomicStorage(Storage):
    def __init__(self, path: Path, tables: _Tables) -> None:
        self._path = path
        self.tables = tables

    def read(self) -> _Tables:
        # A copy, since TinyDB changes it before the write that may fail.
        return dict(self.tables)

    def write(self, data: _Tables) -> None:
        entries = data["entries"]
        newest = next(reversed(entries))
        entries[newest] = entries[newest][_ENCODED]
        write_atomically(self._path, msgspec.json.encode(data))
        self.tables = data


def insert(path: Path, tables: _Tables, entry: Raw) -> _Tables:
    """Save one more entry, and return the tables as they are now on disk."""
    database = TinyDB(path, tables, storage=_AtomicStorage)
    document = Document({_ENCODED: entry}, doc_id=len(tables["entries"]) + 1)
    database.table("entries").insert(document)
    storage = database.storage
    assert isinstance(storage, _AtomicStorage)
    return storage.tables

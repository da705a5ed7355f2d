"""What can still be read in a damaged session file, which need not be JSON any more."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import msgspec

from tracker.campaign.events import Entry
from tracker.storage.codec import Header, decode_entry, decode_header
from tracker.storage.damage import FAULTS
from tracker.storage.migrations import FORMAT

_OBJECT = re.compile(r'\{\s*"')
_FORMAT = re.compile(r'"format"\s*:\s*(\d{1,9})')


class _Table(msgspec.Struct):
    entries: dict[str, msgspec.Raw]


@dataclass
class Remains:
    version: int = FORMAT
    header: Header | None = None
    # By id. Each is well formed, but need not follow from those before it.
    entries: dict[str, Entry] = field(default_factory=dict)
    # The highest entry number of which there is a trace.
    last_traced: int = 0
    # Whether the file's end is there, so that no entry can be gone without a trace.
    has_end: bool = False


def salvage(content: bytes, session: int) -> Remains:
    # Bytes that are not text become surrogates, and no record that has one is accepted.
    text = ""
    with suppress(UnicodeError):
        text = content.decode(json.detect_encoding(content), "surrogateescape")
    remains = Remains()
    if version := _FORMAT.search(text):
        remains.version = int(version[1])
    remains.last_traced = _last_traced(text, session)
    for record, end in _records(text, remains.version):
        if isinstance(record, Entry):
            remains.entries.setdefault(record.id, record)
            is_last = record.id == f"{session}.{remains.last_traced}"
            remains.has_end |= is_last and text[end:].lstrip().startswith("}")
        elif record.session == session:
            remains.header = record
    with suppress(*FAULTS):
        # Where it is still JSON, its table says how many entries there are, whatever they hold.
        keys = msgspec.json.decode(text, type=_Table).entries.keys()
        remains.has_end = bool(keys) and keys == {str(it + 1) for it in range(len(keys))}
        remains.last_traced = len(keys) if remains.has_end else remains.last_traced
    return remains


def _last_traced(text: str, session: int) -> int:
    """An entry's number is written twice, and one of the two may be what was mis-edited."""
    ids = set(re.findall(rf'"id"\s*:\s*"{session}\.(\d{{1,6}})"', text))
    keys = set(re.findall(r'"(\d{1,6})"\s*:\s*\{\s*"(?:id|at)"', text))
    return max(len(ids), len(keys), *map(int, ids & keys))


def _records(text: str, saved_format: int) -> Iterator[tuple[Entry | Header, int]]:
    """Every whole header and entry, wherever it stands, and where it ends."""
    decoder, position = json.JSONDecoder(), 0
    while start := _OBJECT.search(text, position):
        try:
            value, position = decoder.raw_decode(text, start.start())
            record = _record(value, saved_format)
        except FAULTS:
            position = start.start() + 1
        else:
            yield record, position


def _record(value: dict[str, Any], saved_format: int) -> Entry | Header:
    # Encoding refuses the surrogates that stand for stray bytes.
    msgspec.json.encode(value)
    return decode_entry(value, saved_format) if "events" in value else decode_header(value)

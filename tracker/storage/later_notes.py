"""Notes attached to entries after the game. In a file of their own: old sessions never change."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import msgspec

from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.base.text import valid_text
from tracker.campaign.state import Record
from tracker.storage.atomic import backup_of, read_file, write_atomically
from tracker.storage.lock import locked
from tracker.storage.session_file import encoded

NOTES_FILE = "notes.json"
FORMAT = 1


class LaterNote(Record, frozen=True):
    entry: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{1,9}\.[0-9]{1,9}$")]
    at: datetime
    text: str


class _Header(msgspec.Struct):
    format: int


class _Versioned(msgspec.Struct):
    header: dict[int, _Header]


class _Tables(_Versioned):
    """TinyDB's layout: tables of numbered documents."""

    notes: dict[int, LaterNote]


def read_notes(folder: Path) -> list[LaterNote]:
    path = folder / NOTES_FILE
    with refusing_os_errors(f"read {path}"):
        try:
            content = read_file(path).removeprefix(b"\xef\xbb\xbf")
        except FileNotFoundError:
            return []
    try:
        header = msgspec.json.decode(content, type=_Versioned).header.get(1)
        if header is None:
            raise ValueError("it has no header")
        if header.format > FORMAT:
            raise Refusal(
                f"{path} has format {header.format}, and this tracker reads up to {FORMAT}. "
                "It was left untouched. Upgrade gm-tracker."
            )
        return list(msgspec.json.decode(content, type=_Tables).notes.values())
    except (msgspec.MsgspecError, ValueError, RecursionError) as error:
        backup = backup_of(path)
        restore = f", copy {backup.name} over it" if backup.exists() else ""
        raise Refusal(
            f"{path} is damaged: {error}. It was left untouched. Mend it{restore} or move it away."
        ) from None


def add_note(folder: Path, entry_id: str, typed: str, now: datetime) -> None:
    text = valid_text(typed, "note")
    if not text:
        raise Refusal("The note is empty. Type one.")
    with locked(folder):
        _write(folder, [*read_notes(folder), LaterNote(entry_id, now, text)])


def remove_note(folder: Path, note: LaterNote) -> None:
    with locked(folder):
        notes = read_notes(folder)
        if note not in notes:
            raise Refusal("That note has been removed already.")
        notes.remove(note)
        _write(folder, notes)


def _write(folder: Path, notes: list[LaterNote]) -> None:
    tables = _Tables({1: _Header(FORMAT)}, dict(enumerate(notes, 1)))
    with refusing_os_errors(f"save {folder / NOTES_FILE}", "Nothing was changed."):
        write_atomically(folder / NOTES_FILE, encoded(tables))

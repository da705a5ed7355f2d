"""Putting one damaged session together again, in memory, from all that is left of it."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.campaign.events import Entry, SessionEnded
from tracker.campaign.kinds import kind_of
from tracker.campaign.narration import entry_text
from tracker.campaign.state import State
from tracker.storage.atomic import backup_of, read_file, staged_backup_of
from tracker.storage.codec import Header
from tracker.storage.damage import FAULTS, Damaged, Missing, Newer, reading
from tracker.storage.file_names import session_numbers, session_path
from tracker.storage.migrations import FORMAT
from tracker.storage.salvage import Remains, salvage
from tracker.storage.session_file import SessionFile
from tracker.storage.succession import successor


@dataclass(frozen=True)
class Restored:
    file: SessionFile
    remains: Remains
    # How many of the entries the backup held; None without a usable backup.
    backed_up: int | None


def remains_of(path: Path, session: int) -> Remains:
    try:
        with reading(path):
            remains = salvage(read_file(path), session)
    except Missing:
        return Remains()
    if remains.version > FORMAT:
        raise Newer(path, found=remains.version, known=FORMAT)
    return remains


def header_of(folder: Path, session: int) -> Header | None:
    """From the file or its backup, whatever shape the rest of them is in."""
    path = session_path(folder, session)
    for version in path, backup_of(path):
        with suppress(Refusal):
            if header := remains_of(version, session).header:
                return header
    return None


def restore(folder: Path, session: int) -> Restored:
    path = session_path(folder, session)
    remains = remains_of(path, session)
    if backup := _best_backup(path):
        entries = remains.entries | {entry.id: entry for entry in backup.history.entries}
        file = _replayed(path, backup.header, entries)
        return Restored(file, remains, len(backup.history.entries))
    # A backup that is damaged too may well be so in another place.
    spare = remains_of(backup_of(path), session)
    remains.entries = spare.entries | remains.entries
    remains.last_traced = max(remains.last_traced, spare.last_traced)
    headers = [remains.header, spare.header, _rebuilt_header(folder, session, remains)]
    files = [_replayed(path, header, remains.entries) for header in headers if header]
    if not files:
        raise Refusal(
            f"{path} cannot be restored: too little of it can be read, and it has no backup. "
            "It was left untouched. Put a copy of your own in its place."
        )
    return Restored(max(files, key=lambda it: len(it.history.entries)), remains, None)


def end_again(file: SessionFile, following: Header) -> None:
    """The next session's header keeps the time and the title of the entry that was lost."""
    title = following.previously.title if following.previously else ""
    events = (SessionEnded(file.header.session, title),)
    command, text = f"end-session {title}".strip(), entry_text(events)
    file.take_in(
        Entry(file.history.next_id, following.created, kind_of(events), text, command, events)
    )


def _best_backup(path: Path) -> SessionFile | None:
    backups = []
    for version in backup_of(path), staged_backup_of(path):
        with suppress(Damaged):
            backups.append(SessionFile.read(version))
    return max(backups, key=lambda it: len(it.history.entries), default=None)


def _replayed(path: Path, header: Header, entries: dict[str, Entry]) -> SessionFile:
    """With the entries up to the first that is absent or does not follow."""
    file = SessionFile(path, header)
    with suppress(*FAULTS):
        while entry := entries.get(file.history.next_id):
            file.take_in(entry)
    return file


def _rebuilt_header(folder: Path, session: int, remains: Remains) -> Header | None:
    if session > 1:
        with suppress(Refusal):
            return successor(SessionFile.read(session_path(folder, session - 1))).header
        return None
    headers = (header_of(folder, other) for other in session_numbers(folder) if other > 1)
    later, first = next(filter(None, headers), None), remains.entries.get("1.1")
    if first:
        return Header(FORMAT, later.campaign if later else folder.name, 1, first.at, State())
    # With neither, the result would be a blank campaign in the place of one that was played.
    return later and Header(FORMAT, later.campaign, 1, later.created, State())

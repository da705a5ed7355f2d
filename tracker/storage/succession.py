"""From one session to the next.

The `end-session` entry is what ends a session; the next file follows from it. So a crash between
the two writes loses nothing, and undo and redo work on it as on any entry.
"""

from pathlib import Path

from tracker.base.refusal import refusing_os_errors
from tracker.campaign.fold import carried_over
from tracker.storage.atomic import backup_of, sync_folder
from tracker.storage.session_file import (
    FORMAT,
    Damaged,
    Header,
    Previously,
    SessionFile,
    session_numbers,
    session_path,
)

_LAST_LINES = 3
_STORY_KINDS = ("check", "opposed", "cost", "ruling", "note", "damage", "condition", "scene")


def open_session(folder: Path, known: SessionFile | None = None) -> SessionFile:
    """The session being played. Its file may not exist yet."""
    while True:
        last = max(session_numbers(folder), default=1)
        try:
            file = SessionFile.read(session_path(folder, last), known)
        except Damaged:
            # Readers take no lock, so an undo may just have removed an empty last session.
            if last == max(session_numbers(folder), default=1):
                raise
        else:
            return successor(file) if file.history.ending else file


def successor(file: SessionFile) -> SessionFile:
    history, header = file.history, file.header
    story = [entry.text for entry in history.standing() if entry.kind in _STORY_KINDS]
    lines = tuple(text.partition("\n")[0] for text in story[-_LAST_LINES:])
    following = Header(
        FORMAT,
        header.campaign,
        header.session + 1,
        history.entries[-1].at if history.entries else header.created,
        carried_over(history.state),
        Previously(history.ending.title if history.ending else "", lines),
    )
    return SessionFile(session_path(file.path.parent, following.session), following)


def ended_predecessor(file: SessionFile) -> SessionFile | None:
    """The session that `undo` would reopen: only while this one is empty."""
    if file.history.entries or file.header.session == 1:
        return None
    earlier = SessionFile.read(session_path(file.path.parent, file.header.session - 1))
    return earlier if earlier.history.ending else None


def discard_empty(file: SessionFile) -> None:
    assert not file.history.entries
    with refusing_os_errors(f"remove the empty {file.path}", "Nothing was changed."):
        backup_of(file.path).unlink(missing_ok=True)
        file.path.unlink(missing_ok=True)
    sync_folder(file.path.parent)

"""Restoring a campaign's damaged session files, and saying what that could not bring back."""

from contextlib import suppress
from pathlib import Path

from tracker.base.refusal import Refusal
from tracker.base.text import counted, printable, shorten
from tracker.campaign.fold import carried_over
from tracker.rules import loading
from tracker.storage.atomic import backup_of
from tracker.storage.campaigns import RULES_FILE
from tracker.storage.codec import Header
from tracker.storage.copies import Label, keep_copy
from tracker.storage.damage import Damaged
from tracker.storage.file_names import session_numbers, session_path
from tracker.storage.lock import locked
from tracker.storage.restoring import Restored, end_again, header_of, restore
from tracker.storage.session_file import SessionFile

_LOST_ENTRIES_SHOWN = 20


def repair(folder: Path) -> list[str]:
    """Sentences for the user. If a file is beyond it, the rest are repaired and it refuses."""
    sentences: list[str] = []
    failed = False
    with locked(folder):
        for session in _sessions(folder):
            try:
                sentences += _repair_session(folder, session)
            except Refusal as refusal:
                sentences.append(str(refusal))
                failed = True
    if failed:
        raise Refusal("\n".join(sentences))
    return (sentences or ["No session file is damaged. Nothing was changed."]) + _on_rules(folder)


def _sessions(folder: Path) -> list[int]:
    """Oldest first, as a header is rebuilt from the session before. Gaps are among them."""
    numbers = session_numbers(folder)
    # A stray file with a high number is no proof that the sessions below it were played.
    played = next((it for it in reversed(numbers) if header_of(folder, it)), 1)
    return sorted({*range(1, played + 1), *numbers})


def _repair_session(folder: Path, session: int) -> list[str]:
    path = session_path(folder, session)
    try:
        SessionFile.read(path)
    except Damaged as damage:
        problem = damage.problem
    else:
        return []
    restored, following = restore(folder, session), header_of(folder, session + 1)
    sentences = [f"{path.name} was damaged: {problem}.", _on_source(restored)]
    sentences += _on_losses(restored, following)
    if following and not restored.file.history.ending:
        end_again(restored.file, following)
        sentences.append("Its end-session entry was written anew.")
    sentences += _keep_aside(path)
    if restored.backed_up is None:
        sentences += _keep_aside(backup_of(path))
    restored.file.create()
    if restored.backed_up is None:
        with suppress(Refusal):  # The repair stands, and the next save makes a backup anyway.
            restored.file.back_up()
    return sentences


def _keep_aside(path: Path) -> list[str]:
    if not path.exists():
        return []
    return [f"The damaged file is kept as {keep_copy(path, Label.DAMAGED).name}."]


def _on_source(restored: Restored) -> str:
    total, backed_up = len(restored.file.history.entries), restored.backed_up
    entries = counted(total, "entry", "entries")
    if backed_up is None:
        return f"It had no usable backup, and was rebuilt with {entries} that could still be read."
    if total == backed_up:
        return f"Restored {entries} from its backup."
    return f"Restored {entries}: {backed_up} from its backup, {total - backed_up} from the file."


def _on_losses(restored: Restored, following: Header | None) -> list[str]:
    history, remains = restored.file.history, restored.remains
    session, kept = history.session, len(history.entries)
    leads_on = following is not None and carried_over(history.state) == following.opening
    # A backup is one entry behind its file.
    last_possible = None if restored.backed_up is None else restored.backed_up + 1
    last_known = max(kept, remains.last_traced)
    # So a file that ends where its backup does may have had its last entry cut out.
    may_be_cut = last_possible == last_known + 1 and not history.ending
    knows_last = last_possible == last_known or (remains.has_end and not may_be_cut)
    if remains.last_traced <= kept and (knows_last or (leads_on and history.ending)):
        return ["Nothing is missing."]
    first, last = history.next_id, f"{session}.{remains.last_traced}"
    if remains.last_traced > kept:
        lost = f"Entry {first} is" if first == last else f"Entries {first} to {last} are"
        sentences = [f"{lost} missing." if knows_last else f"{lost} missing, and any later ones."]
    elif last_possible == kept + 1:
        sentences = [f"A backup is one entry behind, so entry {first} is missing, if it was made."]
    else:
        sentences = [f"Any entries from {first} on are missing."]
    if kept:
        sentences.append(f"The last one kept is {_quoted(history.entries[-1].text, kept, session)}")
    if following:
        sentences.append(f"Session {session + 1} starts from its own state, which is unchanged.")
    return sentences + _on_stranded(restored)


def _on_stranded(restored: Restored) -> list[str]:
    """Entries that can be read but not replayed, so that the GM can enter them again."""
    history, remains = restored.file.history, restored.remains
    stranded = [
        f"Not restored: {_quoted(entry.text, number, history.session)}"
        for number in range(len(history.entries) + 1, remains.last_traced + 1)
        if (entry := remains.entries.get(f"{history.session}.{number}"))
    ]
    more = len(stranded) - _LOST_ENTRIES_SHOWN
    rest = [f"{more} more can be read in the damaged file."] if more > 0 else []
    return stranded[:_LOST_ENTRIES_SHOWN] + rest


def _quoted(text: str, number: int, session: int) -> str:
    one_line = printable(text.replace("\n", " / "))
    return f'{session}.{number}, "{shorten(one_line, 100)}".'


def _on_rules(folder: Path) -> list[str]:
    try:
        loading.from_file(folder / RULES_FILE)
    except Refusal as refusal:
        return [str(refusal), f"Repair leaves {RULES_FILE} to you: mend it in an editor."]
    return []

"""The folder of campaigns: finding, listing, creating and copying them."""

import os
import re
import shutil
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from tracker.base.matching import hint
from tracker.base.paths import typed_path
from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.base.text import fold, listed, printable, shorten, valid_name
from tracker.campaign.state import State
from tracker.rules import loading
from tracker.storage.atomic import sync_folder, write_atomically
from tracker.storage.session_file import (
    FORMAT,
    Header,
    SessionFile,
    decode_header,
    read_tables,
    session_numbers,
    session_path,
)

RULES_FILE = "rules.toml"
APP_NAME = "gm-tracker"
_FOLDER_NAME_BYTES = 200


class Listing(Struct, frozen=True):
    folder: Path
    name: str
    rules: str
    sessions: int
    last_played: datetime
    problem: str = ""

    @property
    def label(self) -> str:
        """With the folder's name if it was copied or renamed: that is what tells copies apart."""
        is_usual = _slug(self.name) == _slug(self.folder.name)
        return self.name if is_usual else f"{self.name} ({printable(self.folder.name)})"


def saves_folder(chosen: str | None = None) -> Path:
    if named := chosen or os.environ.get("TRACKER_SAVES"):
        return typed_path(named).absolute()
    from platformdirs import user_data_path

    return user_data_path(APP_NAME, appauthor=False) / "saves"


def folder_name(name: str) -> str:
    """Letters, digits and hyphens only, so that no name leads out of the saves folder."""
    if "/" in name or "\\" in name:
        raise Refusal(
            f'A campaign\'s name cannot be a path, as "{shorten(name)}" is. Leave out the slash. '
            "To keep campaigns elsewhere, use --saves DIR."
        )
    return _slug(name)


def _slug(name: str) -> str:
    # Composed again, since folding takes Hangul and kana apart.
    letters = unicodedata.normalize("NFC", fold(printable(name))).replace("'", "")
    slug = re.sub(r"[\W_]+", "-", letters).strip("-")
    return slug.encode()[:_FOLDER_NAME_BYTES].decode(errors="ignore").rstrip("-")


def campaign_folders(saves: Path) -> list[Path]:
    with refusing_os_errors(f"read the saves folder {saves}", "Choose another with --saves DIR."):
        paths = sorted(saves.iterdir()) if saves.exists() else []
    return [path for path in paths if not path.name.startswith(".") and _is_campaign(path)]


def _is_campaign(folder: Path) -> bool:
    with suppress(OSError):
        return (folder / RULES_FILE).exists() or any(folder.glob("session-*"))
    return False


def find_campaign(saves: Path, typed: str) -> Path:
    """By its folder's name, by its own, or by a unique prefix of the folder's."""
    folders = campaign_folders(saves)
    if found := [it for it in folders if it.name == typed]:
        return found[0]
    if wanted := folder_name(typed):
        found = (
            [it for it in folders if _slug(it.name) == wanted]
            or [it for it in folders if _slug(_listing(it).name) == wanted]
            or [it for it in folders if _slug(it.name).startswith(wanted)]
        )
    if len(found) > 1:
        raise Refusal(f'"{typed}" could be {listed(it.name for it in found)}. Type one of those.')
    if not found:
        advice = hint(wanted, [it.name for it in folders]) or "Create one with `tracker new NAME`."
        raise Refusal(f'There is no campaign "{shorten(typed)}" in {saves}. {advice}')
    return found[0]


def list_campaigns(saves: Path) -> list[Listing]:
    """The last played first. One that cannot be read is listed with its problem."""
    listings = [_listing(folder) for folder in campaign_folders(saves)]
    return sorted(listings, key=lambda it: it.last_played, reverse=True)


def _listing(folder: Path) -> Listing:
    name, rules, sessions, problem = folder.name, "?", 0, ""
    path = folder
    try:
        sessions = max(session_numbers(folder), default=1)
        path = session_path(folder, sessions)
        name = decode_header(path, read_tables(path)).campaign
        rules = loading.from_file(folder / RULES_FILE).id
    except Refusal as refusal:
        problem = str(refusal)
    changed = 0.0
    with suppress(OSError):
        changed = (path if path.exists() else folder).stat().st_mtime
    return Listing(folder, name, rules, sessions, datetime.fromtimestamp(changed, UTC), problem)


def create_campaign(saves: Path, typed: str, pack_or_file: str, now: datetime) -> Path:
    name = valid_name(typed, "campaign's name")
    slug = folder_name(name)
    if not slug:
        raise Refusal(f'The campaign\'s name "{name}" needs a letter or a digit.')
    rules = loading.campaign_rules_text(pack_or_file)
    if os.path.lexists(saves / slug) or slug in [_slug(it.name) for it in campaign_folders(saves)]:
        raise Refusal(f'The name "{name}" is in use in {saves}. Choose another.')
    with staged(saves / slug) as staging:
        write_atomically(staging / RULES_FILE, rules.encode())
        SessionFile(session_path(staging, 1), Header(FORMAT, name, 1, now, State())).create()
    return saves / slug


@contextmanager
def staged(folder: Path) -> Iterator[Path]:
    """A folder to fill, which takes its name only once it is complete."""
    staging = folder.with_name(f".new-{os.getpid()}")
    with refusing_os_errors(f"create {folder}"):
        try:
            staging.mkdir(parents=True, exist_ok=True)
            yield staging
            staging.rename(folder)
        finally:
            shutil.rmtree(staging, ignore_errors=True)
    sync_folder(folder.parent)

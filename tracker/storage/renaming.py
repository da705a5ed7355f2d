"""Renaming a campaign, and putting it aside."""

from pathlib import Path

from msgspec.structs import replace

from tracker.base.busy_files import when_free
from tracker.storage.campaigns import folder_for_new_name, valid_campaign_name
from tracker.storage.flushing import sync_folder
from tracker.storage.lock import locked
from tracker.storage.name_card import read_card, write_card


def rename_campaign(folder: Path, typed: str) -> Path:
    """Its folder afterwards. The card alone renames it, so the folder need not manage to follow."""
    name = valid_campaign_name(typed)
    target = folder_for_new_name(folder, name)
    with locked(folder):
        card = read_card(folder)
        former = tuple(dict.fromkeys([*card.former_folders, folder.name]))
        write_card(folder, replace(card, name=name, former_folders=former))
    if target == folder:
        return folder
    # After the lock, since Windows moves no folder in which a file is open.
    try:
        when_free(lambda: folder.rename(target))
    except OSError:
        return folder
    sync_folder(target.parent)
    return target


def set_put_aside(folder: Path, *, is_put_aside: bool) -> None:
    with locked(folder):
        write_card(folder, replace(read_card(folder), is_put_aside=is_put_aside))

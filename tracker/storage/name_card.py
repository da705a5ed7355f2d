"""What the GM has called a campaign since it began, and whether it is put aside.

In a file of its own: no session file changes, so none can pass for an older or other copy.
"""

from contextlib import suppress
from pathlib import Path

import msgspec

from tracker.base.refusal import Refusal, refusing_os_errors
from tracker.base.text import valid_name
from tracker.storage.damage import FAULTS
from tracker.storage.database import commit, new_database, open_database

CARD_FILE = "campaign.json"
_TABLE = "campaign"


class NameCard(msgspec.Struct, frozen=True):
    # Empty for as long as the name in the session files holds.
    name: str = ""
    is_put_aside: bool = False
    # For a table that was opened under one of them.
    former_folders: tuple[str, ...] = ()


def read_card(folder: Path) -> NameCard:
    """A damaged one counts as none: it must not stop play, or hide the campaign."""
    with suppress(OSError, Refusal, *FAULTS):
        document = open_database(folder / CARD_FILE).table(_TABLE).get(doc_id=1)
        card = msgspec.convert(document, NameCard)
        return msgspec.structs.replace(card, name=card.name and valid_name(card.name))
    return NameCard()


def write_card(folder: Path, card: NameCard) -> None:
    """The caller holds the lock."""
    path = folder / CARD_FILE
    with refusing_os_errors(f"save {path}", "Nothing was changed."):
        database = new_database(path)
        database.table(_TABLE).insert(msgspec.to_builtins(card))
        commit(database)

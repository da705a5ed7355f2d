"""One session's entries, and the undo stack that they add up to."""

from collections.abc import Iterable
from typing import Literal

from tracker.campaign import events as ev
from tracker.campaign.events import Entry
from tracker.campaign.fold import apply
from tracker.campaign.state import State

Status = Literal["live", "undone", "voided"]


class History:
    """The log only grows: an undo is an entry too, and returns to a state that was kept."""

    def __init__(self, session: int, opening: State, entries: Iterable[Entry] = ()) -> None:
        self.session = session
        self.opening = opening
        self.entries: list[Entry] = []
        self.done: list[Entry] = []
        self.redoable: list[Entry] = []
        # Those of `done` that have a check, so that the last is found without a search.
        self._checked: list[Entry] = []
        self._after: dict[str, State] = {}
        self._statuses: dict[str, Status] = {}
        for entry in entries:
            self.add(entry)

    @property
    def state(self) -> State:
        return self._after[self.done[-1].id] if self.done else self.opening

    @property
    def next_id(self) -> str:
        return f"{self.session}.{len(self.entries) + 1}"

    @property
    def ending(self) -> ev.SessionEnded | None:
        last = self.done[-1].events[-1] if self.done else None
        return last if isinstance(last, ev.SessionEnded) else None

    @property
    def last_checked(self) -> Entry | None:
        """The last entry with a check that has not been undone."""
        return self._checked[-1] if self._checked else None

    def state_after(self, entry: Entry) -> State:
        return self._after[entry.id]

    def status(self, entry: Entry) -> Status:
        return self._statuses.get(entry.id, "live")

    def find(self, entry_id: str) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if entry.id == entry_id), None)

    def standing(self) -> list[Entry]:
        """The story as it stands: no undone or voided entries, nor those that took them back."""
        return [it for it in self.done if self.status(it) == "live" and it.kind != "void"]

    def copy(self) -> "History":
        twin = History(self.session, self.opening)
        twin.entries, twin.done = list(self.entries), list(self.done)
        twin.redoable, twin._checked = list(self.redoable), list(self._checked)
        twin._after, twin._statuses = dict(self._after), dict(self._statuses)
        return twin

    def add(self, entry: Entry) -> None:
        """Raises ValueError or LookupError if the entry does not follow from those before."""
        if entry.id != self.next_id:
            raise ValueError(f"entry {entry.id} stands where {self.next_id} belongs")
        first = entry.events[0]
        if isinstance(first, ev.Retracted) and first.how == "undo":
            self._mark(self._move(first.target, self.done, self.redoable), in_force=False)
        elif isinstance(first, ev.Retracted) and first.how == "redo":
            self._mark(self._move(first.target, self.redoable, self.done), in_force=True)
        else:
            state = self.state
            for event in entry.events:
                state = apply(state, event)
            self._after[entry.id] = state
            self.done.append(entry)
            self.redoable.clear()
            self._mark(entry, in_force=True)
        self._after[entry.id] = self.state
        self.entries.append(entry)

    @staticmethod
    def _move(target: str, source: list[Entry], destination: list[Entry]) -> Entry:
        if not source or source[-1].id != target:
            raise ValueError(f"entry {target} cannot be undone or redone there")
        destination.append(source.pop())
        return destination[-1]

    def _mark(self, entry: Entry, *, in_force: bool) -> None:
        self._statuses[entry.id] = "live" if in_force else "undone"
        if entry.checks() and in_force:
            self._checked.append(entry)
        elif entry.checks():
            self._checked.pop()
        first = entry.events[0]
        if isinstance(first, ev.Retracted):
            self._statuses[first.target] = "voided" if in_force else "live"

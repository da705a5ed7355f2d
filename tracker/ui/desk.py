"""What the GM has in front of them: one open table, and who is selected and marked."""

from collections.abc import Sequence

from tracker.base.refusal import Refusal
from tracker.base.text import listed
from tracker.campaign.state import Character, State
from tracker.language.verbs import action_type_of
from tracker.language.words import quote
from tracker.rules.pack import Pack
from tracker.table import Reply, Table
from tracker.topics.checks.events import Opposed
from tracker.topics.journal.actions import Redo, Undo
from tracker.topics.turns.events import TurnTaken
from tracker.ui.stage import Stage


class Desk:
    def __init__(self, stage: Stage, table: Table) -> None:
        self.stage = stage
        self.table = table
        self.marked: set[str] = set()
        # Why the session file cannot be followed, if it cannot.
        self.problem = ""
        # The `history.next_id` that the log last showed. Undo takes back nothing newer.
        self.seen = table.history.next_id
        self.typed_commands: list[str] = []
        self._selected = table.state.turn.who if table.state.turn else None
        self._row = 0
        self._selected_after = ""

    @property
    def state(self) -> State:
        return self.table.state

    @property
    def pack(self) -> Pack:
        return self.table.pack

    def poll(self) -> bool:
        """Follow other terminals. Whether there is anything new to draw."""
        was = self.problem
        try:
            changed, self.problem = self.table.catch_up(), ""
        except Refusal as refusal:
            changed, self.problem = False, str(refusal)
        return changed or self.problem != was

    def run(self, *commands: str, source: str | None = None) -> Reply:
        """Run commands as one entry, which is on disk when this returns."""
        takes_back = action_type_of(commands[0]) in (Undo, Redo)
        turn = self.state.turn
        reply = self.table.run(*commands, seen=self.seen if takes_back else None, source=source)
        if reply.entry and (takes_back or reply.entry.id == self.seen):
            self.seen = self.table.history.next_id
        has_turned = self.state.turn != turn or any(
            isinstance(it, TurnTaken) for it in reply.events
        )
        if self.state.turn and has_turned:
            self._selected = self.state.turn.who
            self.marked.clear()
        return reply

    def roster(self) -> list[Character]:
        return roster_order(self.state)

    @property
    def selected(self) -> Character | None:
        roster = self.roster()
        ids = [character.id for character in roster]
        # When the selected one is removed, the selection stays at that place in the list.
        self._row = ids.index(self._selected) if self._selected in ids else self._row
        chosen = roster[min(self._row, len(roster) - 1)] if roster else None
        self._selected = chosen.id if chosen else None
        return chosen

    def select(self, character: str) -> None:
        self._selected = character
        done = self.table.history.done
        self._selected_after = done[-1].id if done else ""

    def someone(self) -> Character:
        selected = self.selected
        if selected is None:
            raise Refusal("There are no characters yet. Press a to add one.")
        return selected

    def targets(self) -> list[str]:
        """The ids of the marked characters, or else of the selected one."""
        marked = [character.id for character in self.roster() if character.id in self.marked]
        return marked or [self.someone().id]

    def characters(self, ids: Sequence[str]) -> list[Character]:
        """As they are now. Dialogs keep ids, since another terminal may change or rename them."""
        if any(it not in self.state.characters for it in ids):
            raise Refusal("That character has just been removed. Esc closes this.")
        return [self.state.characters[it] for it in ids]

    def who(self, ids: Sequence[str]) -> str:
        """As the WHO of a command."""
        return quote(",".join(character.name for character in self.characters(ids)))

    def names(self, ids: Sequence[str]) -> str:
        return listed((character.name for character in self.characters(ids)), 4)

    def holder_of(self, digit: str) -> Character | None:
        holders = (who for who, its in self.state.digits.items() if its == digit)
        return self.state.characters.get(next(holders, ""))

    @property
    def loser(self) -> Character | None:
        """Of the opposed check just made, until the GM selects someone: `d` then means them."""
        last = self.table.history.done[-1:]
        contests = (it for entry in last for it in entry.events if isinstance(it, Opposed))
        loser = next((it.loser for it in contests), None)
        is_offered = loser and last[0].id != self._selected_after
        return self.state.characters.get(loser.id) if loser and is_offered else None


def roster_order(state: State) -> list[Character]:
    """Those with initiative in its order, then the party, then the NPCs."""
    others = [it for it in state.characters.values() if it.id not in state.order]
    return [state.characters[it] for it in state.in_order()] + sorted(others, key=lambda it: it.npc)

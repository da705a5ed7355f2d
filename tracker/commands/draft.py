"""An entry in the making. A refusal throws the draft away, so every command is all or nothing."""

from random import Random

from msgspec import Struct, field
from msgspec.structs import replace

from tracker.campaign.events import Event, Rolled, involved
from tracker.campaign.fold import apply
from tracker.campaign.history import History
from tracker.campaign.state import Character, State
from tracker.rules.amounts import parse_amount
from tracker.rules.loading import Rules
from tracker.rules.pack import Pack


class Draft(Struct):
    campaign: str
    rules: Rules
    history: History
    random: Random
    state: State
    events: list[Event] = field(default_factory=list)
    # Whether the tracker threw dice: a preview must not pass such a result off as the real one.
    threw_dice: bool = False

    @property
    def pack(self) -> Pack:
        return self.rules.pack

    @property
    def entry_id(self) -> str:
        return self.history.next_id

    def new_id(self) -> str:
        """For a character or an effect. Entry ids are never used twice, so neither is this."""
        return f"{self.entry_id}.{len(self.events) + 1}"

    def emit(self, event: Event, *, secret: bool = False) -> None:
        """Record an event. Whatever is about hidden characters alone is secret."""
        about = involved(event)
        if secret or (about and all(who.hidden for who in about)):
            event = replace(event, secret=True)
        self.events.append(event)
        self.state = apply(self.state, event)

    def current(self, character: Character) -> Character:
        return self.state.characters[character.id]

    def amount(self, typed: str) -> tuple[int, Rolled | None]:
        """An AMOUNT's value, from 0 up, and its dice if it had any."""
        amount = parse_amount(typed)
        total, faces = amount.roll(self.random)
        self.threw_dice |= bool(faces)
        return max(total, 0), Rolled(amount.text, tuple(faces), total) if faces else None

    def scratch(self) -> "Draft":
        """A copy to try something on, with dice of its own."""
        return Draft(self.campaign, self.rules, self.history, Random(0), self.state)

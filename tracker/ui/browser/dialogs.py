"""The browser's small dialogs: the filters, and later notes."""

from dataclasses import replace
from functools import partial

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.base.text import title
from tracker.campaign.event import KINDS
from tracker.review.archive import id_at
from tracker.review.document import note_line
from tracker.rules.outcomes import OUTCOMES
from tracker.storage.later_notes import LaterNote, add_note, remove_note
from tracker.ui.browser.shelf import Place, Shelf
from tracker.ui.desk import Desk
from tracker.ui.forms.fields import ChoiceField, TextField
from tracker.ui.forms.form import Form, Rows
from tracker.ui.forms.picker import Option, Picker

# The commonest first; the criticals are one step further.
_OUTCOMES = sorted(OUTCOMES, key=lambda it: it.startswith("critical"))


def _characters(desk: Desk, shelf: Shelf) -> dict[str, str]:
    present = sorted(desk.state.characters.values(), key=lambda it: it.npc)
    removed = {
        who.id: f"{who.name} (removed)"
        for _, index in sorted(shelf.indexes.items(), reverse=True)
        for who in reversed(index.removed)
        if who.id not in desk.state.characters
    }
    return {"": "Anyone"} | {it.id: it.name for it in present} | removed


def _outcomes(desk: Desk) -> dict[str, str]:
    return {"": "Any"} | {it: desk.pack.outcome_name(it) for it in _OUTCOMES}


def filter_words(desk: Desk, shelf: Shelf) -> list[str]:
    query = shelf.query
    who = [_characters(desk, shelf).get(query.who, "Someone removed")] if query.who else []
    outcome = [_outcomes(desk)[query.outcome]] if query.outcome else []
    kind = [title(query.kind)] if query.kind else []
    return [*who, *kind, *outcome]


class FilterForm(Form):
    """The log above it follows every key."""

    enter_does = "keep"

    def __init__(self, desk: Desk, shelf: Shelf) -> None:
        super().__init__(desk.stage, "Filter")
        self._shelf, self._before = shelf, shelf.query
        characters, outcomes, query = _characters(desk, shelf), _outcomes(desk), shelf.query
        self._who = ChoiceField(
            "Character", list(characters), query.who, shown=characters.__getitem__
        )
        self._kind = ChoiceField(
            "Kind", ["", *KINDS], query.kind, shown=lambda it: title(it or "any")
        )
        self._outcome = ChoiceField(
            "Outcome", list(outcomes), query.outcome, shown=outcomes.__getitem__
        )

    def rows(self) -> Rows:
        return [[self._who], [self._kind], [self._outcome]]

    def key_hints(self) -> list[tuple[str, str]]:
        return [("←→", "or a letter: choose"), *super().key_hints()]

    def press(self, key: str) -> None:
        super().press(key)
        chosen = replace(
            self._before, who=self._who.value, kind=self._kind.value, outcome=self._outcome.value
        )
        query = self._before if key == "escape" else chosen
        if query != self._shelf.query:
            self._shelf.ask(query)

    def preview(self, width: int) -> list[Line]:
        so_far = " so far" if self._shelf.unread else ""
        return [[(f"{self._shelf.count():,} found{so_far}", "dim")]]

    def submit(self) -> None:
        self.close()


class NoteForm(Form):
    enter_does = "attach it"

    def __init__(self, desk: Desk, shelf: Shelf, place: Place) -> None:
        self._entry_id = id_at(place)
        super().__init__(desk.stage, f"Later note on {self._entry_id}")
        self._table, self._shelf = desk.table, shelf
        self._text = TextField("Note", hint="for the GM alone", required=True)
        shelf.notes_changed()
        if shelf.archive.notes_problem:
            raise Refusal(shelf.archive.notes_problem)

    def rows(self) -> Rows:
        return [[self._text]]

    def key_hints(self) -> list[tuple[str, str]]:
        return [("Enter", self.enter_does), ("Esc", "cancel")]

    def submit(self) -> None:
        add_note(self._table.folder, self._entry_id, self._text.value, self._table.now())
        self._shelf.notes_changed()
        self.close()


def choose_note_to_remove(desk: Desk, shelf: Shelf, entry_id: str) -> None:
    def remove(note: LaterNote) -> None:
        try:
            remove_note(desk.table.folder, note)
        finally:
            shelf.notes_changed()

    notes = shelf.archive.notes.get(entry_id)
    if not notes:
        raise Refusal(f"{entry_id} has no later note. Press n to attach one.")
    options = [Option(note_line(note), partial(remove, note)) for note in notes]
    desk.stage.open(Picker(desk.stage, "Remove a later note", lambda: options, "remove it"))

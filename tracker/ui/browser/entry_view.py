"""One entry with all its facts."""

from collections.abc import Iterator

from tracker.base.lines import Line
from tracker.base.refusal import Refusal
from tracker.campaign.entry import Entry
from tracker.review.archive import Logged
from tracker.review.facts import LABEL_WIDTH, causes, check_facts, told
from tracker.review.ledger import partial_lines
from tracker.topics.checks.events import Checked, checks_in
from tracker.topics.costs.events import CostOwed, CostSettled
from tracker.topics.entries import narrate
from tracker.ui import drawing
from tracker.ui.browser.dialogs import NoteForm, choose_note_to_remove
from tracker.ui.browser.log_list import LogList
from tracker.ui.browser.moment import moment_lines
from tracker.ui.browser.page import Scroll, progress_line
from tracker.ui.browser.shelf import Place, Shelf
from tracker.ui.desk import Desk
from tracker.ui.view import View


class EntryView(View):
    def __init__(
        self, desk: Desk, shelf: Shelf, place: Place, among: LogList | None = None
    ) -> None:
        """With `among`, the side arrows step through that list."""
        self._desk = desk
        self._shelf = shelf
        self._among = among
        self._show(place)

    def _show(self, place: Place) -> None:
        logged = self._shelf.logged(place)
        if logged is None:
            gone = f"That entry is no longer in the file of session {place[0]}."
            raise Refusal(self._shelf.archive.damaged.get(place[0], gone))
        self._place, self._logged, self._scroll = place, logged, Scroll()
        self._causes = causes(self._shelf.archive, logged.entry)
        self._is_about_costs = any(
            isinstance(it, CostOwed | CostSettled) for it in logged.entry.events
        )
        if self._is_about_costs:
            self._shelf.totals()

    def press(self, key: str) -> None:
        stage = self._desk.stage
        if key in ("escape", "enter", "q"):
            stage.close(self)
        elif key in ("n", "ctrl+n"):
            stage.open(NoteForm(self._desk, self._shelf, self._place))
        elif key == "x":
            choose_note_to_remove(self._desk, self._shelf, self._logged.entry.id)
        elif key in ("left", "right") and self._among:
            step = self._shelf.before if key == "left" else self._shelf.after
            if place := step(self._place):
                self._show(place)
                self._among.choose(place)
        else:
            self._scroll.move(key)

    def draw(self, width: int, height: int) -> list[Line]:
        logged = self._logged = self._shelf.logged(self._place) or self._logged
        entry, inner = logged.entry, width - 4
        lines = drawing.wrap_all(told(logged), inner)
        for heading, section, indent in self._sections(logged):
            lines += [[], *drawing.wrap_all([[(heading, "heading")]], inner)]
            lines += drawing.wrap_all(section, inner, indent)
        title = " · ".join(filter(None, [entry.id, f"{entry.at:%Y-%m-%d %H:%M}", logged.scene]))
        keys = [("n", "Note"), *[("x", "Remove note")] * bool(logged.notes), ("↑↓", "Scroll")]
        keys += [("←→", "Previous, next")] if self._among else []
        hints = drawing.hints([*keys, ("Esc", "Back")], width - 1)
        return [*self._scroll.draw(title, lines, width, height - 1), [(" ", ""), *hints]]

    def _sections(self, logged: Logged) -> Iterator[tuple[str, list[Line], int]]:
        """Each with how far its long lines are indented."""
        entry = logged.entry
        if self._causes:
            pad = max(len(it.id) for it in self._causes) + 1
            lines: list[Line] = [
                [(("" if at else it.id).ljust(pad), "dim"), *line]
                for it in self._causes
                for at, line in enumerate(narrate(it.events))
            ]
            yield "What led to it", lines, pad + 1
        for event in entry.events:
            for check in checks_in([event]):
                facts = check_facts(check, with_odds=isinstance(event, Checked))
                yield f"{check.who.name}, {check.skill}", facts, LABEL_WIDTH
        if self._is_about_costs and (costs := self._costs(entry)):
            yield "The cost", costs, 6
        yield "After it", moment_lines(self._shelf, self._desk.pack, self._place), 2
        yield "Command", [[(line, "dim")] for line in entry.command.split("\n")], 2

    def _costs(self, entry: Entry) -> list[Line]:
        totals = self._shelf.totals()
        if totals.left:
            return [progress_line(totals.left, len(self._shelf.archive.numbers))]
        return [line for it in totals.ledger.about(entry.id) for line in partial_lines(it)]

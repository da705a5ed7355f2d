"""The pages about one session, at first that of the selected entry: its recap and its figures."""

from tracker.base.lines import Line
from tracker.review.archive import Story, session_heading
from tracker.review.document import note_line
from tracker.review.figures import Figures
from tracker.review.recap import recap_document
from tracker.review.text_charts import figure_lines
from tracker.ui import drawing
from tracker.ui.browser.page import Page, Scroll, progress_line
from tracker.ui.browser.shelf import Shelf
from tracker.ui.desk import Desk


class Bookmark:
    """The session that the recap, the figures and an export are about."""

    def __init__(self, shelf: Shelf) -> None:
        self.story: Story | None = None
        self._shelf = shelf

    def put(self, session: int) -> None:
        """At that session, or the last before it that has something to tell."""
        archive = self._shelf.archive
        earlier = (it for it in reversed(archive.numbers) if it <= session)
        self.story = next(archive.stories(earlier), None)

    def step(self, direction: int) -> None:
        archive, now = self._shelf.archive, self.story.number if self.story else 0
        onward = (it for it in archive.numbers[::direction] if (it - now) * direction > 0)
        self.story = next(archive.stories(onward), self.story)


class SessionPage(Page):
    def __init__(self, shelf: Shelf, bookmark: Bookmark, desk: Desk) -> None:
        self._desk = desk
        self._shelf = shelf
        self._bookmark = bookmark
        self._scroll = Scroll()
        self._lines: dict[int, list[Line]] = {}

    def lines(self, story: Story, width: int) -> list[Line]:
        raise NotImplementedError

    def show(self) -> None:
        self._lines = {}

    def key_hints(self) -> list[tuple[str, str]]:
        return [("[ ]", "Session"), ("↑↓", "Scroll")]

    def press(self, key: str) -> None:
        if key in ("[", "]"):
            self._bookmark.step(1 if key == "]" else -1)
            self._scroll.top = 0
            self.show()
        else:
            self._scroll.move(key)

    def draw(self, width: int, height: int) -> list[Line]:
        story = self._bookmark.story
        if story is None:
            return drawing.box(self.name, [[("Nothing has happened yet.", "dim")]], width, height)
        if width not in self._lines:
            self._lines = {width: self.lines(story, width - 4)}
        title = f"{session_heading(story.number, story.title)} · {story.day}"
        return self._scroll.draw(title, self._lines[width], width, height)


class RecapPage(SessionPage):
    name = "Recap"

    def lines(self, story: Story, width: int) -> list[Line]:
        lines: list[Line] = []
        recap = recap_document(self._shelf.archive, self._desk.pack, story, players=False)
        for section in recap.sections:
            lines += [[]] if section.level == 2 and lines else []
            lines += drawing.wrap(
                [(section.heading, "heading" if section.level == 2 else "accent")], width
            )
            for item in section.items:
                for at, line in enumerate([*item.lines, *map(note_line, item.notes)]):
                    lines += drawing.wrap([("    " if at else "· ", "dim"), *line], width, 4)
        return lines


class FiguresPage(SessionPage):
    name = "Figures"
    _is_whole_campaign = False

    def key_hints(self) -> list[tuple[str, str]]:
        if self._is_whole_campaign:
            return [("a", "One session"), ("↑↓", "Scroll")]
        return [("a", "All sessions"), *super().key_hints()]

    def press(self, key: str) -> None:
        if key in ("a", "[", "]"):
            self._is_whole_campaign = key == "a" and not self._is_whole_campaign
        if self._is_whole_campaign:
            self._shelf.totals()
        super().press(key)

    def lines(self, story: Story, width: int) -> list[Line]:
        return _charts(Figures([story]), width)

    def draw(self, width: int, height: int) -> list[Line]:
        if not self._is_whole_campaign:
            return super().draw(width, height)
        totals = self._shelf.totals()
        if totals.left:
            lines = [progress_line(totals.left, len(self._shelf.archive.numbers))]
        else:
            lines = _charts(totals.figures, width - 4)
        return self._scroll.draw("All sessions", lines, width, height)


def _charts(figures: Figures, width: int) -> list[Line]:
    return figure_lines(figures, width) or [[("No checks and no hit points.", "dim")]]

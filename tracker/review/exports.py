"""The log and the recap in each of their formats, a piece at a time."""

from collections.abc import Iterator
from typing import Literal

from tracker.review.archive import Archive
from tracker.review.document import log_document
from tracker.review.figures import Figures
from tracker.review.formats.chat import as_chat
from tracker.review.formats.data import as_csv, as_json
from tracker.review.formats.markdown import as_markdown
from tracker.review.formats.text import as_text
from tracker.review.log import Selection, chapters
from tracker.review.recap import recap_document, story_to_recap

LogFormat = Literal["text", "md", "html", "csv", "json"]
RecapFormat = Literal["md", "html", "chat"]


def export_log(archive: Archive, selection: Selection, form: LogFormat) -> Iterator[str]:
    players = selection.players
    if form == "csv":
        yield from as_csv(chapters(archive, selection), players=players)
    elif form == "json":
        yield from as_json(archive.name, chapters(archive, selection), players=players)
    elif form == "html":
        from tracker.review.formats.html import as_html  # jinja2 is slow to import.

        document, figures = log_document(archive, selection), Figures()
        # Figures on whole sessions would not describe a filtered log.
        if not (selection.who or selection.search):
            for story in archive.stories(archive.chosen(selection.session), players=players):
                figures.add(story)
                yield ""  # Lets the app answer keys between sessions.
        yield from as_html(document, figures)
    else:
        yield from (as_markdown if form == "md" else as_text)(log_document(archive, selection))


def export_recap(
    archive: Archive, session: int | None, form: RecapFormat, *, players: bool
) -> Iterator[str]:
    story = story_to_recap(archive, session, players=players)
    document = recap_document(archive, archive.rules.pack, story, players=players)
    if form == "md":
        return as_markdown(document)
    if form == "chat":
        return as_chat(document)
    from tracker.review.formats.html import as_html

    return as_html(document, Figures([story]))

"""A document as lines for a terminal."""

from collections.abc import Iterator

from tracker.base.lines import Line, plain
from tracker.base.text import printable
from tracker.review.document import Document, Item, note_lines


def as_text(document: Document) -> Iterator[str]:
    yield printable(f"{document.title} · {document.subtitle}") + "\n"
    is_empty = True
    for section in document.sections:
        is_empty = False
        rule = "==" if section.level == 2 else "--"
        lines = [f"{rule} {section.heading} {rule}"]
        lines += [plain(line) for item in section.items for line in _lines(item)]
        yield "\n" + "".join(f"{printable(line)}\n" for line in lines)
    if is_empty:
        yield "\nNo entries.\n"


def _lines(item: Item) -> Iterator[Line]:
    # On every line, so that one picked out by grep does not pass for something that happened.
    mark = f"[{item.taken_back}] " if item.taken_back else ""
    lines = [[(mark, ""), *line] for line in item.lines]
    for first, *rest in map(note_lines, item.notes):
        # Set in, so that the rest of a later note does not pass for a part of the entry.
        lines += [first, *([("  ", ""), *line] for line in rest)]
    for at, line in enumerate(lines):
        yield [(f"{' ' * len(item.label) if at else item.label}  ", ""), *line]

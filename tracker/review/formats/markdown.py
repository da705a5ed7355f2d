"""A document as Markdown with front matter, for Obsidian and its like."""

import json
import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from tracker.base.lines import Line, Paragraph, plain
from tracker.base.text import printable
from tracker.review.document import Document, Item, note_lines

# CommonMark's own, and Obsidian's: #tags, $math$, ^blocks, ==highlights== and %%comments%%.
_MARKUP = re.compile(r"[\\`*_\[\]|#~$^]|(?<==)=|=(?==)|(?<=%)%|%(?=%)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
# A colon can start the row of dashes that makes a table of the line above.
_LIST_MARKER = re.compile(r"^(\d*)([-+=]|^:(?=-)|(?<=\d)[.)](?= |$))")
_HARD_SPACE = "&nbsp;"


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    text = _MARKUP.sub(r"\\\g<0>", _ENTITY.sub("&amp;", printable(text)))
    return text.replace("<", "&lt;").replace(">", "&gt;")


def as_markdown(document: Document) -> Iterator[str]:
    properties = {"title": document.title, **document.properties}
    yield (
        "---\n"
        + "".join(f"{name}: {_yaml(value)}\n" for name, value in properties.items())
        + "---\n"
    )
    yield f"\n# {escaped(document.title)}\n\n{_block(escaped(document.subtitle))}\n"
    for section in document.sections:
        if section.heading:
            yield f"\n{'#' * section.level} {escaped(section.heading)}\n"
        if section.items and section.items[0].style == "listed":
            yield "\n" + "".join(map(_item, section.items))
        else:
            yield "".join(map(_prose, section.items))


def _yaml(value: str | int | date) -> str:
    if not isinstance(value, str):
        return str(value)
    # A JSON string is a YAML string. A reader that knows no front matter must find no markup in it.
    quoted = json.dumps(printable(value), ensure_ascii=False)
    return re.sub(r"[<\[]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _block(text: str) -> str:
    """At the start of a line, more things are markup."""
    return _LIST_MARKER.sub(r"\1\\\2", text.strip())


def _line(line: Line, *, with_italics: bool = False) -> str:
    return _block("".join(_piece(text, tone, with_italics) for text, tone in line))


def _piece(text: str, tone: str, with_italics: bool) -> str:
    if with_italics and tone == "note" and text[:1].isalnum() and text == text.strip():
        return f"*{escaped(text)}*"
    return f"**{escaped(text)}**" if _is_bold(text, tone) else escaped(text)


@lru_cache(maxsize=4096)
def _is_bold(text: str, tone: str) -> bool:
    # Next to punctuation or a space, the asterisks would be printed instead of obeyed.
    return bool({"name", "bold"} & set(tone.split())) and text[:1].isalnum() and text[-1].isalnum()


def _item(item: Item) -> str:
    first, *rest = (
        *(_paragraph(paragraph, item.taken_back) for paragraph in item.paragraphs),
        *(_paragraph(note_lines(note)) for note in item.notes),
    )
    label = f"`{item.label}` " if item.label else ""
    first[0] = label + first[0]
    return _bullet("- ", first) + "".join(_bullet("    - ", lines) for lines in rest)


def _prose(item: Item) -> str:
    first, *rest = item.lines
    lines = [_line(first, with_italics=True), *map(_further_line, rest)]
    lead = "> " if item.style == "quote" else ""
    notes = ("  \n".join(_paragraph(note_lines(note))) for note in item.notes)
    return "".join(f"\n{text}\n" for text in (lead + f"  \n{lead}".join(lines), *notes))


def _paragraph(paragraph: Paragraph, taken_back: str = "") -> list[str]:
    first, *rest = paragraph
    lines = [_line(first), *map(_further_line, rest)]
    if not taken_back:
        return lines
    return [line if line == _HARD_SPACE else f"~~{line}~~ ({taken_back})" for line in lines]


def _further_line(line: Line) -> str:
    """Markdown would drop the spaces at its start, and end the paragraph at a blank one."""
    text = plain(line)
    indent = len(text) - len(text.lstrip(" "))
    return _HARD_SPACE * indent + _line(line) if text.strip() else _HARD_SPACE


def _bullet(marker: str, lines: list[str]) -> str:
    # Two spaces at the end of a line are Markdown's line break.
    return marker + f"  \n{' ' * len(marker)}".join(lines) + "\n"

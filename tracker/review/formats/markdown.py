"""A document as Markdown with front matter, for Obsidian and its like."""

import json
import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from tracker.base.lines import Line
from tracker.base.text import printable
from tracker.review.document import Document, Item, note_line

# CommonMark's own, and Obsidian's: #tags, $math$, ^blocks, ==highlights== and %%comments%%.
_MARKUP = re.compile(r"[\\`*_\[\]|#~$^]|(?<==)=|=(?==)|(?<=%)%|%(?=%)")
_ENTITY = re.compile(r"&(?=#?\w+;)")
_LIST_MARKER = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)](?= |$))")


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
        yield f"\n{'#' * section.level} {escaped(section.heading)}\n"
        if section.items:
            yield "\n" + "".join(map(_item, section.items))


def _yaml(value: str | int | date) -> str:
    if not isinstance(value, str):
        return str(value)
    # A JSON string is a YAML string. A reader that knows no front matter must find no markup in it.
    quoted = json.dumps(printable(value), ensure_ascii=False)
    return re.sub(r"[<\[]", lambda found: f"\\u{ord(found[0]):04x}", quoted)


def _block(text: str) -> str:
    """At the start of a line, more things are markup."""
    return _LIST_MARKER.sub(r"\1\\\2", text.strip())


def _line(line: Line) -> str:
    return _block(
        "".join(
            f"**{escaped(text)}**" if _is_bold(text, tone) else escaped(text) for text, tone in line
        )
    )


@lru_cache(maxsize=4096)
def _is_bold(text: str, tone: str) -> bool:
    # Next to punctuation or a space, the asterisks would be printed instead of obeyed.
    return bool({"name", "bold"} & set(tone.split())) and text[:1].isalnum() and text[-1].isalnum()


def _item(item: Item) -> str:
    lines = [_line(line) for line in item.lines]
    if item.taken_back:
        lines = [f"~~{line}~~ ({item.taken_back})" for line in lines]
    first, *rest = *lines, *(_line(note_line(note)) for note in item.notes)
    label = f"`{item.label}` " if item.label else ""
    return f"- {label}{first}\n" + "".join(f"    - {line}\n" for line in rest)

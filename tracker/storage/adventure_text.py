"""One Markdown file as scenes. Where it is in doubt, text is for the GM and not read aloud."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tracker.base import limits
from tracker.base.text import key, printable_lines, shorten, unbroken
from tracker.campaign.shelf import Adventure, SceneText

_MARKDOWN = MarkdownIt("commonmark").enable("strikethrough")
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=[\w\"'-])(?:.*\n)*?(?:---|\.\.\.)[ \t]*$", re.M)
# Obsidian's and HTML's. Editors hide all that follows one that is never closed.
_COMMENT = re.compile(r"%%.*?(?:%%|\Z)|<!--.*?(?:-->|\Z)", re.S)
_LINK = re.compile(r"(!?)\[\[([^\[\]\n]*)\]\]")
_CALLOUT = re.compile(r"\s*\[!([^\]|]*)[^\]]*\][+-]?\s*(.*)")
_QUOTED = re.compile(r"\s*(?:(?:[-+*]|\d+[.)])\s+)*> ?(.*)")
# Any other callout, such as [!note] or [!secret], is for the GM.
_SPOKEN_CALLOUTS = ("quote", "cite", "read", "read aloud", "readaloud", "boxed", "boxed text")


def read_scenes(path: Path, text: str) -> Adventure:
    source = re.split(r"\r\n?|\n", text)
    # Both are blanked and not cut, so that line numbers stay those of the file.
    whole = _FRONT_MATTER.sub(_blanked, "\n".join(source))
    visible = _COMMENT.sub(_blanked, whole)
    lines, tokens = visible.split("\n"), _MARKDOWN.parse(visible)
    quotes = dict(_quotes(tokens))
    # A note without headings is called by its file's name, as Obsidian shows it.
    first_line = next((number for number, line in enumerate(whole.split("\n")) if line), None)
    untitled = [] if first_line is None else [(path.stem, first_line, first_line)]
    headings = list(_headings(tokens)) or untitled
    scenes, problems = [], []
    ends = [*(line for _, line, _ in headings[1:]), len(lines)]
    for (name, line, start), end in zip(headings, ends, strict=False):
        if len(name) > limits.NAME_LENGTH:
            problems.append(
                f'{path.name}, line {line + 1}: "{shorten(name)}" is over the '
                f"{limits.NAME_LENGTH} characters that a scene's name can have."
            )
        elif name:
            markdown = "\n".join(source[start:end]).strip("\n")
            parts = tuple(part for part in _parts(lines, quotes, start, end) if part[0])
            scenes.append(SceneText(name, path, line, start, end, markdown, parts))
    return Adventure(tuple(scenes), tuple(problems))


def _blanked(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _headings(tokens: Sequence[Token]) -> Iterator[tuple[str, int, int]]:
    for position, token in enumerate(tokens):
        if token.type == "heading_open" and token.level == 0 and token.map:
            name = " ".join(_plain_text(tokens[position + 1].content, inline=True).split())
            yield name, token.map[0], token.map[1]


def _quotes(tokens: Sequence[Token]) -> Iterator[tuple[int, int]]:
    """The first line of each outer blockquote, and the first after it."""
    depth = 0
    for token in tokens:
        if token.type == "blockquote_open" and not depth and token.map:
            yield token.map[0], token.map[1]
        depth += token.nesting if token.tag == "blockquote" else 0


def _parts(
    lines: list[str], quotes: dict[int, int], start: int, end: int
) -> Iterator[tuple[str, bool]]:
    notes: list[str] = []
    quote: list[str] = []
    quote_end = 0
    for number in range(start, end):
        quote_end = quotes.get(number, quote_end)
        # Markdown would go on quoting a line without its >, but that may be the GM's own note.
        quoted = _QUOTED.fullmatch(lines[number]) if number < quote_end else None
        if quote and (not quoted or number in quotes):
            yield from _quote_parts(quote)
            quote = []
        if quoted:
            yield _gm_text(notes), False
            notes = []
            quote.append(quoted[1])
        else:
            notes.append(lines[number])
            quote_end = 0
    yield from _quote_parts(quote)
    yield _gm_text(notes), False


def _quote_parts(lines: list[str]) -> Iterator[tuple[str, bool]]:
    """A callout for the GM takes in the rest of the quote, wherever in it it starts."""
    callouts = [_CALLOUT.fullmatch(line.lstrip("> ")) for line in lines]
    for_gm = (n for n, it in enumerate(callouts) if it and key(it[1]) not in _SPOKEN_CALLOUTS)
    cut = next(for_gm, len(lines))
    # A callout's title is a label for the GM, unless it is all that there is.
    spoken = [line for line, callout in zip(lines[:cut], callouts, strict=False) if not callout]
    titles = [callout[2] for callout in callouts[:cut] if callout]
    yield _plain_text("\n".join(spoken)) or _plain_text("\n".join(titles)), True
    rest = zip(lines[cut:], callouts[cut:], strict=True)
    yield _gm_text([f"{it[1].capitalize()}: {it[2]}" if it else line for line, it in rest]), False


def _gm_text(lines: list[str]) -> str:
    """Lists and tables read best as they were typed."""
    text = re.sub(r"\*\*(\S[^*\n]*)\*\*", r"\1", _without_links("\n".join(lines)))
    return printable_lines(re.sub(r"\n{3,}", "\n\n", text.expandtabs(4))).strip("\n ")


def _without_links(markdown: str) -> str:
    """`[[People/Vey|the captain]]` is its last part, and an embedded file is nothing."""

    def shown(link: re.Match[str]) -> str:
        target, _, alias = link[2].partition("|")
        page, _, heading = target.rpartition("/")[2].partition("#")
        return "" if link[1] else alias or page or heading

    return re.sub(r"==(\S[^=\n]*)==| \^[\w-]+$", r"\1", _LINK.sub(shown, markdown), flags=re.M)


def _plain_text(markdown: str, *, inline: bool = False) -> str:
    parse = _MARKDOWN.parseInline if inline else _MARKDOWN.parse
    paragraphs = []
    for token in parse(_without_links(markdown)):
        if token.type == "inline":
            paragraphs.append("".join(_words(token.children or [])))
        elif token.type in ("code_block", "fence"):
            paragraphs.append(token.content)
        elif token.type == "html_block":
            paragraphs.append(unbroken(re.sub(r"<[^<>]*>", "", token.content)))
    return printable_lines("\n\n".join(filter(None, map(str.strip, paragraphs))))


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    is_struck = False
    for token in tokens:
        if token.tag == "s":
            is_struck = token.nesting > 0
        elif token.type in ("text", "text_special", "code_inline") and not is_struck:
            yield token.content
        elif token.type == "softbreak":
            yield " "
        elif token.type == "hardbreak" or re.fullmatch(r"<br ?/?>", token.content):
            yield "\n"

"""The recap as messages for Discord."""

import re

import pytest

from tests.review.campaign import played, recap
from tests.support.shell import tracker

MARKUP = [
    "@everyone and @here",
    "<@123> <@&4> <#5> <t:6:R>",
    "**b** _i_ `c` ~~s~~ ||spoiler|| \\",
    "[link](https://example.org/a_b) :smile:",
    "# x",
    "-# x",
    "> x",
    ">>> x",
    "- x",
    "1. x",
    "/shrug",
    "---",
]


def parts(game):
    return re.split(r"^---\n", recap(game, "chat", players=True), flags=re.MULTILINE)


def as_shown(text):
    return re.sub(r"\\(\W|_)", r"\1", text).replace("\u200b", "")


def test_a_short_recap_is_one_part_without_front_matter(fast, saves):
    played(fast)
    answer = tracker(saves, "recap", "test", "--players", "--session", 1, "--format", "chat")
    assert answer.stdout.startswith("# Session 1: Into the marsh\n")
    assert "---" not in answer.stdout


@pytest.mark.parametrize("text", MARKUP)
def test_users_text_stays_text(fast, text):
    fast.table.run(f"note {text}\n  {text}")
    [part] = parts(fast)
    body = part.split("\n\n", 1)[1]
    assert as_shown(body) == f"{text}\n  {text}\n"
    unescaped = re.sub(r"\\.", "\0", body)
    assert not re.search(r"@(?!\u200b)|[*_`~|<>#\[]|://|:\w+:|^\s*([-/]|\d\.)", unescaped, re.M)


def test_nobody_is_pinged_by_a_name_a_title_or_a_passage(fast):
    fast.write_adventure("# @here\n> @everyone")
    fast.do("add @everyone hp=9\nscene @here\nread-aloud\nthread @here\nend-session @everyone")
    assert not re.search("@(everyone|here)", recap(fast, "chat"))


@pytest.mark.parametrize(
    "note",
    ["word " * 790, "*" * 4000, "🎲" * 4000, "a\n" * 2000, "a" + "\n" * 3990 + "b"],
    ids=["words", "marks", "emoji", "lines", "blank lines"],
)
def test_no_part_is_too_long_and_nothing_is_lost(fast, note):
    fast.table.run(f"note {note}")
    found = parts(fast)
    assert all(part.strip() and len(part.encode("utf-16-le")) <= 4000 for part in found)
    assert "".join(as_shown("".join(found)).split()).endswith("".join(note.split()))


def test_a_part_never_ends_with_a_heading(fast):
    for number in range(12):
        fast.do(f"scene Room{number}\nnote {'x' * 470}")
    found = parts(fast)
    assert len(found) > 2
    assert all(part.endswith("x\n") for part in found)

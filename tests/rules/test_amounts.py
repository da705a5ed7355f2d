from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.base.refusal import Refusal
from tracker.rules.amounts import parse_amount


class LoadedDice:
    def __init__(self, faces):
        self.faces = list(faces)

    def randint(self, low, high):
        assert low <= self.faces[0] <= high
        return self.faces.pop(0)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("0", [], 0),
        ("D8", [8], 8),
        ("2d6 + 3", [1, 5], 9),
        ("d10−d4-1", [9, 2], 6),
        ("4d6kh3", [2, 6, 1, 4], 12),
        ("2d20kl1", [14, 3], 3),
        ("2d6!", [6, 6, 1, 4], 17),
        ("2d6 + -1", [3, 4], 6),
        ("2d6–1", [3, 4], 6),
        ("1+2d6x10", [3, 4], 71),
        ("(1+d6)*3/2", [4], 7),
        ("2d20kh", [3, 17], 17),
        ("4d6d1", [2, 1, 6, 5], 13),
        ("4d6dh", [2, 1, 6, 5], 8),
        ("2d6r1", [1, 1, 5], 6),
        ("b[2d8]+2", [3, 7], 9),
        ("w[2d8 + 2]", [3, 7], 5),
        ("２ｄ６", [3, 4], 7),
        ("d%", [100], 100),
        ("4dF+1", [-1, -1, 0, 1], 0),
    ],
)
def test_an_amount_throws_just_its_dice(typed, faces, total):
    assert parse_amount(typed).roll(LoadedDice(faces)) == (total, faces)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "-1",
        "+1",
        "1.5",
        "d",
        "d0",
        "1d1!",
        "2d6d",
        "2d6kh1dl1",
        "2d6r7",
        "3 4",
        "6²",
        "(2",
        "4/0",
        "b[2d8)",
        "999999*9",
        "0d6",
        "2d6kh3",
        "2d6+",
        "1-2",
    ],
)
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(Refusal):
        parse_amount(typed)


PIECES = [*"+-*x/()]!% 0126", "d", "d6", "2d1", "k", "kh", "dl", "r1", "b[", "w[", "f", "–", "999"]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_refused_or_reads_the_same_when_written_back(typed):
    try:
        amount = parse_amount(typed)
        rolled = amount.roll(Random(1))
    except Refusal:
        return
    assert parse_amount(str(amount)).roll(Random(1)) == rolled


SUMS = st.recursive(
    st.integers(0, 30).map(str),
    lambda parts: (
        st.tuples(parts, st.sampled_from("+-*"), parts).map(" ".join)
        | parts.map("({})".format)
        | st.tuples(parts, st.integers(1, 9).map(str)).map(" / ".join)
    ),
    max_leaves=4,
)


@settings(max_examples=200)
@given(SUMS)
def test_arithmetic_agrees_with_python(typed):
    expected = eval(typed.replace("/", "//"))
    assert parse_amount(typed, signed=True).roll(Random(0)) == (expected, [])


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("2d6+3", (5, 15)),
        ("1d6-1d4", (0, 5)),
        ("b[2d8]+d4r1", (2, 12)),
        ("d6!", (1, 6)),
        ("7", (7, 7)),
    ],
)
def test_the_least_and_the_most(typed, ends):
    assert parse_amount(typed).extremes() == ends

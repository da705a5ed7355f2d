import pytest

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
        ("d%", [100], 100),
        ("4dF+1", [-1, -1, 0, 1], 0),
    ],
)
def test_an_amount_throws_just_its_dice(typed, faces, total):
    assert parse_amount(typed).roll(LoadedDice(faces)) == (total, faces)


@pytest.mark.parametrize(
    "typed", ["", "-1", "+1", "1.5", "d", "d1", "0d6", "2d6kh3", "2d6+", "1-2"]
)
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(Refusal):
        parse_amount(typed)

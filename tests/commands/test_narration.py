import pytest

from tests.support.game import Game
from tracker.topics.checks.events import checks_in


@pytest.mark.parametrize(
    ("pack", "script", "text"),
    [
        ("fast", "add Rat hp=2 npc count=2", "Rat 1 (2/2), Rat 2 (2/2) appear"),
        ("fast", "add A hp=9\nadd B hp=9\ninitiative party 4", "Initiative: A 4, B 4"),
        ("fast", "add A hp=9\narmour A 2\ndamage A 3", "A takes 1 (3 less armour 2): 9 → 8"),
        (
            "fast",
            "add A hp=9\nadd B hp=9\ncheck party Swim roll=1,20 stakes=Air",
            "A, Swim (untrained): 1 vs 18 → FAILURE · stakes: Air\n"
            "B, Swim (untrained): 20 vs 18 → SUCCESS",
        ),
        (
            "blades",
            "add A\ncheck A Sway roll=3,6",
            "A, Sway (untrained): [3 6] lowest 3 → FAILURE · risky position, standard effect",
        ),
        (
            "dungeon-world",
            'add A hp=9 skills="STR -1"\ncheck A STR roll=6,5',
            "A, STR -1: [6 5] 11 -1 = 10 → SUCCESS",
        ),
    ],
)
def test_the_log_reads(saves, pack, script, text):
    assert Game(saves, pack).do(script)["text"] == text


def test_a_newcomer_is_told_of_once_with_the_hit_points_that_they_arrive_with(fast):
    entry = fast.table.run("add A hp=20", "hp A 12", "skill A Swim basic").entry
    assert entry.text == "A (12/20) joins the party"


def test_a_contest_by_ratio_records_which_modifier_turned_it(openrpg):
    openrpg.do('add A hp=9 skills="Sight 50"\nadd B hp=9 skills="Sight 50"')
    entry = openrpg.table.run("oppose A Sight +1 -9 roll=55 vs B Sight ratio").entry
    assert [it.otherwise for it in checks_in(entry.events)[0].arithmetic.modifiers] == [
        None,
        "success",
    ]


def test_an_onset_tells_the_whole_span_however_much_time_passed(fast):
    fast.do("add A hp=9\ncondition A ill onset=1h for=2h")
    assert "sets in, for 2h" in fast.do("time 5h")["text"]


def test_a_check_without_its_dc_says_so_whatever_else_it_has(saves):
    game = Game(saves, "5e")
    game.do("add A hp=5")
    assert "needs its DC" in game.refused("check A Stealth roll=5 stakes=Quiet secret")

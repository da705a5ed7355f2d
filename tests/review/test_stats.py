import pytest

from tests.review.campaign import log, played, recap
from tests.support.game import Game
from tracker.base.lines import plain
from tracker.review.archive import Archive
from tracker.review.stats import gather_stats, stats_answer, stats_lines


def stats(game, session=None):
    return stats_answer(gather_stats(Archive(game.folder), session))


def test_the_ledger_follows_a_cost_into_later_sessions(fast):
    (swim,) = stats(played(fast), session=1)["ledger"]
    assert (swim["check"], swim["settled_in"], swim["effects"]) == ("1.8", "1.9", ["Ilya: Ill -3"])
    touched = [(it["check"], it["otherwise"]) for it in swim["touched"]]
    assert touched == [("2.3", "success"), ("2.4", None), ("2.8", "success")]


def test_the_ledger_forgets_what_was_taken_back(fast):
    played(fast).do("cost noise Creak mod=-1\ncheck Ilya Swim roll=1\nundo\nvoid 2.11\nvoid 2.3")
    fast.do("check Bram Swim roll=17\ncost none")
    ledger = stats(fast)["ledger"]
    assert [(it["check"], it["status"]) for it in ledger] == [
        ("1.8", "paid"),
        ("2.8", "owed"),
        ("2.16", "declined"),
    ]
    assert [it["check"] for it in ledger[0]["touched"]] == ["2.4", "2.8"]


def test_each_partial_of_a_group_check_has_its_own_line(fast):
    fast.do("add Ann hp=9\nadd Bob hp=9\ncheck party Swim roll=17,16\ncost time who=Ann")
    assert [(it["who"], it["status"]) for it in stats(fast)["ledger"]] == [
        ("Ann", "paid"),
        ("Bob", "owed"),
    ]


def test_outcomes_stand_against_the_recorded_odds(fast):
    fast.do("add Ann hp=9\nadd Bob hp=9\nskill Ann Swim skilled")
    fast.do("check Ann Swim roll=10\ncheck Ann Swim hard roll=10\ncheck Ann Swim roll=1\nundo")
    figures = stats(fast)
    assert [figures["outcomes"][it] for it in ("success", "partial", "failure")] == [1, 1, 0]
    assert [figures["expected"][it] for it in ("success", "partial", "failure")] == [1, 0.2, 0.8]
    assert figures["dice"] == {"d20": {"throws": 2, "mean": 10, "faces": {10: 2}}}
    assert figures["fewest_checks"] == ["Bob"]


def test_hit_points_never_show_a_voided_blow(fast):
    curves = {it["name"]: it["hp"] for it in stats(played(fast), session=2)["hit_points"]}
    assert curves == {"Ilya": [20, 18], "Prêtre": [7], "Bram": [24], "Guard 1": [10, 0]}


@pytest.mark.parametrize(
    ("rules", "script", "die", "throws"),
    [
        ("fast", "add Ann hp=9\ncheck Ann Swim", "d20", 1),
        ("openrpg", "add Ann hp=9\nskill Ann Swim 40\ncheck Ann Swim", "d100", 1),
        ("dungeon-world", "add Ann hp=9\nattribute Ann STR 1\ncheck Ann STR", "d6", 2),
        ("blades", "add Ann\nskill Ann Prowl 3\ncheck Ann Prowl", "d6", 3),
        (
            "5e",
            "add Ann hp=9\nskill Ann Stealth 3\ncheck Ann Stealth target=12 advantage",
            "d20",
            2,
        ),
    ],
)
def test_every_game_has_figures(saves, rules, script, die, throws):
    game = Game(saves, rules)
    game.do(script)
    figures = stats(game)
    assert figures["dice"][die]["throws"] == throws
    assert sum(figures["expected"].values()) == pytest.approx(1, abs=0.001)
    # Enough that no chart is flat.
    game.do("\n".join([script.splitlines()[-1]] * 11))
    game.do("harm Ann 1" if rules == "blades" else "damage Ann 1")
    text = "\n".join(map(plain, stats_lines(gather_stats(Archive(game.folder), None), 50)))
    for shown in text, recap(game, "html"), log(game, "html"):
        assert f"Spread of the {die}" in shown
        assert ("Hit points over" in shown) == (rules != "blades")


def test_a_contest_by_ratio_has_one_die_and_no_odds(openrpg):
    openrpg.do("add Ann hp=9\nadd Bob hp=9\noppose Ann Swim roll=70 vs Bob Swim ratio")
    figures = stats(openrpg)
    assert (figures["checks"], figures["opposed"], figures["dice"]["d100"]["throws"]) == (0, 1, 1)
    assert "Outcomes of" not in recap(openrpg, "html")

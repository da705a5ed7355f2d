"""Gear, the stash, threads, the cast and passages in the log and the figures."""

import json

import pytest

from tests.review.campaign import log
from tests.review.test_formats import rows
from tracker.review.archive import Archive
from tracker.review.stats import gather_stats, stats_answer


@pytest.fixture
def game(fast):
    fast.write_adventure("# Inn\n> Smoke hangs low.")
    fast.do("""
        add Ann hp=9
        add Bob hp=9
        scene Inn
        read-aloud
        gear stash Gold 5
        give stash Gold to=Ann
        thread Ring
        offstage Bob
    """)
    return fast


@pytest.mark.parametrize("players", [False, True])
def test_each_has_its_kind_and_names_whom_it_concerns(game, players):
    assert [(row["kind"], row["who"]) for row in rows(game, players=players)][3:] == [
        ("read-aloud", ""),
        ("resource", "The stash"),
        ("resource", "The stash, Ann"),
        ("thread", ""),
        ("character", "Bob"),
    ]
    for form in "text", "md", "html", "json":
        text = log(game, form, players=players)
        assert all(words in text for words in ("Smoke hangs", "5 Gold", "Ring", "leaves the scene"))


def test_the_stash_is_a_filter_but_not_one_of_the_party(game):
    def ids(who):
        return [it["id"] for it in json.loads(log(game, "json", who=who))["entries"]]

    assert ids("stash") == ["1.5", "1.6"]
    assert ids("party") == ["1.1", "1.2", "1.6", "1.8"]


def test_nobody_offstage_has_the_fewest_checks(game):
    game.do("check Ann Climb roll=3")
    assert stats_answer(gather_stats(Archive(game.folder), None))["fewest_checks"] == []


def test_those_cleared_away_after_a_fight_can_still_be_filtered_by(game):
    game.do("add Rat hp=1 npc count=2\ninitiative npcs 3\ndamage npcs 1\nend-fight")
    assert [who.name for who in Archive(game.folder).index(1).removed] == ["Rat 1", "Rat 2"]

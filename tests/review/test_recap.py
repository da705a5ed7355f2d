import pytest

from tests.review.campaign import played, recap
from tracker.base.refusal import Refusal


def part(text, heading):
    return text.partition(f"\n## {heading}\n")[2].partition("\n## ")[0].replace("**", "")


def test_a_recap_tells_scenes_costs_and_the_state_at_the_end(fast):
    text = recap(played(fast), session=1)
    assert "# Session 1: Into the marsh" in text
    assert "Ilya, Prêtre, Bram join the party" in part(text, "What happened")
    assert "Ilya, Swim: PARTIAL · stakes: Reach the far bank" in part(text, "What happened")
    assert "swallows marsh water\n    - Ilya: Ill -3" in part(text, "Costs")
    assert "Prêtre 7/16 · Wounded -4" in part(text, "At the end")


def test_turning_points_are_falls_full_clocks_and_checks_that_a_modifier_turned(fast):
    played(fast).do("clock Alarm 2\ntick Alarm\ntick Alarm")
    points = part(recap(fast), "Turning points")
    assert "Open it before the patrol · without Ill: success" in points
    assert "Guard 1 takes 10: 10 → 0, now Down" in points
    assert "Alarm 2/2 is FULL" in points
    assert "Alarm 1/2" not in points


def test_what_was_taken_back_is_left_out(fast):
    played(fast).do("note Wrong\nundo\nnote Mistaken\nnote Right\nvoid 2.13")
    text = recap(fast)
    assert "Right" in text
    assert "Damage taken: Ilya 2\n" in text
    assert not any(word in text for word in ("Wrong", "Mistaken", "Undo", "Void"))


def test_the_default_session_is_the_last_with_entries_that_the_reader_may_see(fast):
    fast.do("note Public\nend-session\nsecret Plans")
    assert "session: 2" in recap(fast)
    assert "session: 1" in recap(fast, players=True)


def test_with_nothing_to_tell_it_is_refused(fast):
    with pytest.raises(Refusal, match="No session has anything to recap"):
        recap(fast)

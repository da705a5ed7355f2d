"""The time of day, threads and the cast."""

import pytest


@pytest.mark.parametrize(
    ("when", "hours"),
    [
        ("08:00", 32),
        ("8:30", 8.5),
        ("Dawn", 30),
        ("noon", 12),
        ("midnight", 24),
        ("6pm", 18),
        ('"day 3"', 48),
        ("day 3 dusk", 66),
        ("2h", 10),
    ],
)
def test_time_until(fast, when, hours):
    fast.do(f"time 8h\ntime until {when}")
    assert fast.show()["seconds"] == hours * 3600


@pytest.mark.parametrize("when", ["25:00", "8", "day 0", "day 1", "teatime", "day 2 2h"])
def test_what_is_no_future_time_is_refused(fast, when):
    assert " is not " in fast.refused(f"time until {when}")


def test_a_deadline_is_announced_once_and_can_be_moved(fast):
    fast.do("thread The ring due=1h")
    assert "The ring is due" in fast.do("time 1h")["text"]
    assert "due" not in fast.do("time 1h")["text"]
    fast.do("thread the ring due=1h")
    assert [it["overdue"] for it in fast.show()["threads"]] == [False]


def test_a_cost_opens_a_thread(fast):
    fast.do("add Mara hp=9\ncheck Mara Sword roll=16")
    fast.do('cost other "A guard saw her face" thread=Wanted due=3d')
    (thread,) = fast.show()["threads"]
    assert (thread["text"], thread["due"]) == ("A guard saw her face", 3 * 86400)


def test_a_prepared_deadline_counts_from_the_start_of_the_scene(fast):
    fast.do("prepare Dock thread Tide due=1h\ntime 5h\nscene Dock")
    assert fast.show()["threads"][0]["due"] == 6 * 3600


def test_offstage_is_out_of_the_order_and_of_groups(fast):
    fast.do(
        "add Mara hp=9\nadd Vey hp=9 npc\ninitiative Vey 9\ninitiative Mara 5\nnext\noffstage Vey"
    )
    assert (fast.show()["order"], fast.show()["turn"]) == (["Mara"], "Mara")
    assert "nobody" in fast.refused("damage npcs 1")
    assert "offstage" in fast.refused("initiative Vey 3")
    assert "in use" in fast.refused("add Vey hp=3")


def test_the_start_of_a_name_means_whoever_is_on_the_stage(fast):
    fast.do('add "Raider Chief" hp=9 npc\nadd "Raider Scout" hp=9 npc\noffstage chief')
    assert "Scout" in fast.do("damage raider 1")["text"]
    assert "Chief" in fast.do("onstage raider")["text"]


def test_ending_a_fight_keeps_those_who_matter(fast):
    fast.do(
        """add Mara hp=9
        add Vey hp=1 npc
        add Rat hp=1 npc count=3
        gear "Rat 2" Key
        initiative party,npcs d6
        damage "Vey,Rat 1,Rat 2,Mara" 9
        end-fight"""
    )
    shown = fast.show()
    assert [it["name"] for it in shown["characters"]] == ["Mara", "Rat 3"]
    assert (shown["offstage"], shown["order"]) == (["Vey", "Rat 2"], [])


def test_a_prepared_line_says_who_will_see_it(fast):
    assert fast.do("prepare Dock note Gulls")["text"].endswith("(public once the scene starts)")
    assert fast.do("prepare line=1 Dock secret Spy")["text"] == (
        "Prepared for Dock: secret Spy (stays secret)"
    )
    assert fast.show()["prepared"] == {"Dock": ["secret Spy", "note Gulls"]}


def test_a_clocks_name_wins_over_an_entrys_id(fast):
    fast.do("note One\nclock 1.1 4\nhide 1.1")
    assert (fast.show()["clocks"][0]["secret"], fast.table.state.hidden_entries) == (True, ())
    fast.do("hide 1.1 kind=entry")
    assert fast.table.state.hidden_entries == ("1.1",)


@pytest.mark.parametrize(
    ("command", "cause"),
    [("hide 9.1", "No entry"), ("reveal 1.1", "secret from the start"), ("reveal 2", "already")],
)
def test_entries_that_cannot_be_hidden_or_revealed(fast, command, cause):
    fast.do("secret One\nnote Two")
    assert cause in fast.refused(command)

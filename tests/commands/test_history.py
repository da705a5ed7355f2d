"""A long session keeps only some of its states, and still knows them all."""

from random import Random


def test_every_entry_leads_back_to_the_state_that_followed_it(duo):
    choose, states = Random(1).choice, {}
    for command in ["damage Tova 1", "heal Tova 1", "armour Tova 1"] * 25 + ["undo"] * 50:
        entry_id = duo.do(command)["id"]
        states[entry_id] = duo.table.state
    for _ in range(30):
        history = duo.table.history
        command = choose(["undo", "damage Rurik 1", "redo" if history.redoable else "note On"])
        entry_id = duo.do(command)["id"]
        states[entry_id] = duo.table.state
    duo.restart()
    history = duo.table.history
    assert {entry.id: history.state_after(entry) for entry in history.entries[2:]} == states


def test_the_state_forgets_those_who_left_unless_a_cost_names_them(duo):
    duo.do("check Tova Row roll=17\ncost noise\nremove Tova\nadd Rat hp=1 npc count=9\nremove npcs")
    assert [who.name for who in duo.table.state.removed.values()] == ["Tova", "Rat 9"]
    assert duo.show()["costs"][0]["who"] == "Tova"

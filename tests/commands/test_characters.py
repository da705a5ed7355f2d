from tests.commands.asking import conditions, hits, modifier, names, target


def test_a_character_needs_hit_points_and_a_free_name(duo):
    assert "needs hit points" in duo.refused("add Eel")
    assert "at least 1" in duo.refused("add Eel hp=0")
    assert "in use" in duo.refused("add TÓVA hp=3")
    assert "in use" in duo.refused("rename Rurik tova")
    assert "command language" in duo.refused("add party hp=3")


def test_a_number_is_never_used_twice_even_in_a_later_session(fast):
    fast.do("add Eel hp=3 npc count=2\nremove npcs\nend-session")
    fast.restart()
    fast.do("add eel hp=3 npc count=2")
    assert names(fast) == ["eel 3", "eel 4"]


def test_like_copies_the_sheet_but_not_what_has_befallen_it(duo):
    duo.do("""
        skill Tova Row expert
        armour Tova 2
        damage Tova 30
        condition Tova ill
        add Twin like=Tova
        add Runt like=Tova hp=5
        skill Tova Row basic
    """)
    assert (target(duo, "Twin Row"), duo.character("Twin")["armour"]) == (7, 2)
    assert (hits(duo, "Twin"), hits(duo, "Runt")) == ((40, 40, 0), (5, 5, 0))
    assert conditions(duo, "Twin") == []


def test_effects_and_costs_follow_a_renamed_character_not_the_name(duo):
    duo.do("""
        check Tova Row roll=17
        consequence Soaked -1 who=Tova
        rename Tova Mist
        add Tova hp=9
    """)
    assert (modifier(duo, "Mist Row"), modifier(duo)) == (-1, 0)
    assert duo.do("cost time")["who"] == "Mist"


def test_removal_drops_their_effects_and_owed_costs_only(duo):
    duo.do("""
        check party Row roll=17,17
        consequence Soaked -1 who=party
        consequence Cramp -2 who=Tova
        remove Tova
    """)
    assert (names(duo, "consequences"), duo.show()["costs_owed"]) == (["Soaked"], 1)
    assert modifier(duo, "Rurik Row") == -1


def test_a_skill_set_again_is_logged_as_a_change(duo):
    duo.do("skill Tova Row basic")
    assert duo.do("skill Tova row expert")["text"] == "Tova: Row Basic → Expert (advancement)"
    assert duo.do("skill Tova Row trained")["text"] == "Tova: Row Expert → Trained"
    assert "advancement" in duo.do("level Tova 2\nlevel Tova 3")["text"]


def test_drop_deletes_each_kind(duo):
    empty = duo.show()
    kinds = {
        "skill Tova Row basic": "skill Tova Row",
        "attribute Tova Might 3": "attribute Tova mig",
        "specialty Tova Row Ferry river=+1": "specialty Tova Ferry",
        "resource Tova Oars 2": "resource Tova Oars",
        "clock Tide 4": "clock Tide",
        "prepare Ford clock Flood 4": "scene Ford",
    }
    for command, what in kinds.items():
        duo.do(f"{command}\ndrop {what}")
        assert duo.show() == empty
        assert "There is no" in duo.refused(f"drop {what}")


def test_resources_are_set_or_changed_and_never_go_below_zero(duo):
    duo.do("resource party Arrows 12\nresource Tova arr -5\nresource Tova Rope +1")
    assert duo.character("Tova")["resources"] == {"Arrows": 7, "Rope": 1}
    assert "below 0" in duo.refused("resource party Arrows -8")
    assert "slip for Arrows" in duo.refused("resource Tova Arows +2")


def test_a_specialty_applies_to_its_skill_under_each_tag_present(duo):
    duo.do("specialty Tova Row Ferryman river=+3 open-sea=-2 night=+1\nscene Ford tags=River")
    assert [modifier(duo, it) for it in ("Tova Row", "Tova Fish", "Rurik Row")] == [3, 0, 0]
    assert modifier(duo, 'Tova Row tags="open sea",night,river') == 2
    assert modifier(duo, "Tova Row tags=night without=Ferryman") == 0
    assert "Did you mean night" in duo.refused("check Tova Row tags=nigth")
    duo.do("tags night")
    assert modifier(duo) == 1


def test_a_specialty_never_loses_a_number_unnoticed(duo):
    duo.do("specialty Tova Row Coastal shore=+2")
    assert "Coastal for Row" in duo.refused("specialty Tova Fish Coastal shore=+1")
    assert "twice" in duo.refused("specialty Tova Row Coastal shore=+1 Shore=+2")
    assert "needs a tag" in duo.refused("specialty Tova Row Coastal")


def test_a_copy_of_a_hidden_character_is_hidden(fast):
    fast.do("add Spy hp=5 npc hidden\nadd Twin like=Spy")
    assert fast.character("Twin")["hidden"]


def test_a_name_cannot_be_a_list_of_other_names(fast):
    fast.do("add A hp=5\nadd B hp=5")
    assert "together" in fast.refused('add "A,B" hp=5')

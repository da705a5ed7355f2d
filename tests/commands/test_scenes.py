from tests.commands.asking import itemised, modifier, names


def test_a_consequence_falls_on_everyone_also_on_latecomers(duo):
    duo.do("consequence Hail -2\nadd Eel hp=3 npc")
    assert modifier(duo, "Eel Row") == -2


def test_a_new_scene_ends_only_what_lasts_for_a_scene(duo):
    duo.do("""
        scene Ford
        consequence Hail -1
        consequence Curse -2 for=ever
        consequence Dusk -4 for=1h
        condition Tova Soaked -8 for=scene
        condition Tova Lame -16
        scene The far bank
    """)
    assert (modifier(duo), duo.show()["scene"]) == (-22, "The far bank")


def test_only_the_same_name_who_and_skill_replaces_a_consequence(duo):
    duo.do("""
        consequence Hail -9 who=Tova,Rurik
        consequence hail -1 who=Rurik,Tova
        consequence Hail -2 who=Tova
        consequence Hail -4 who=Tova skill=Row
    """)
    assert [modifier(duo, it) for it in ("Tova Row", "Tova Sing", "Rurik Row")] == [-7, -3, -1]
    duo.do("resolve Hail skill=Row")
    assert modifier(duo) == -3
    duo.do("resolve ha")
    assert duo.show()["consequences"] == []


def test_a_clock_fills_within_its_size_and_announces_it(duo):
    duo.do("clock Tide 4\ntick Tide\ntick ti +2\ntick Tide -1")
    assert duo.show()["clocks"][0]["filled"] == 2
    assert duo.do("tick Tide 9")["text"] == "Tide 4/4 is FULL"
    assert "changes nothing" in duo.refused("tick Tide")
    duo.do("clock tide 6")
    assert duo.show()["clocks"] == [{"name": "Tide", "filled": 4, "size": 6, "secret": False}]


def test_a_prepared_scene_is_secret_runs_once_and_is_one_undo(duo):
    assert duo.table.run('prepare "Old mill" add Rat hp=2 npc count=2').entry.secret
    duo.do("""
        prepare "old mill" skill npcs Bite trained
        prepare "old mill" consequence Dust -1
        consequence Hail -2
    """)
    before = duo.show()
    duo.do("scene old mill")
    assert (names(duo)[2:], itemised(duo)) == (["Rat 1", "Rat 2"], {"Dust": -1})
    duo.do("undo")
    assert duo.show() == before
    duo.do("redo\nscene Old mill")
    assert len(names(duo)) == 4


def test_a_slip_is_refused_when_it_is_prepared(duo):
    assert "needs hit points" in duo.refused("prepare Mill add Rat")
    assert "cannot be prepared" in duo.refused("prepare Mill undo")
    assert "COMMAND is missing" in duo.refused("prepare Mill")


def test_a_prepared_command_gone_stale_is_named_with_the_way_out(duo):
    duo.do("prepare Mill clock Fire 4\nprepare Mill damage Rurik 3\nremove Rurik")
    duo.do(duo.refused("scene Mill").rpartition("To start without it: ")[2])
    duo.do("scene Mill")
    assert names(duo, "clocks") == ["Fire"]


def test_a_secret_modifier_applies_and_revealing_holds_from_now_on(duo):
    cursed = duo.table.run("condition Tova Cursed -2 secret").entry
    assert duo.do("odds Tova Row")["modifiers"][0]["secret"]
    duo.do("reveal Cursed")
    assert not duo.do("odds Tova Row")["modifiers"][0]["secret"]
    assert (duo.table.history.find(cursed.id).secret, modifier(duo)) == (True, -2)


def test_what_befalls_a_hidden_character_is_secret(duo):
    duo.do("add Eel hp=9 npc hidden")
    secrets = [
        duo.table.run(it).entry.secret for it in ("damage Eel 1", "reveal Eel", "heal Eel 1")
    ]
    assert secrets == [True, False, False]


def test_reveal_never_guesses(duo):
    duo.do("condition party Doom -1 secret\nclock Doom 4 secret")
    assert "kind=" in duo.refused("reveal Doom")
    assert "who=" in duo.refused("reveal Doom kind=condition")
    duo.do("reveal Doom kind=clock")
    assert "public already" in duo.refused("reveal Doom kind=clock")

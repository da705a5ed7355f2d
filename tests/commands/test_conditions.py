from tests.commands.asking import conditions, itemised, modifier


def test_the_same_name_again_replaces_a_condition(duo):
    duo.do("condition Tova Dazed -1 for=1r\ncondition Tova dazed -4\nround\nscene Ford")
    assert itemised(duo) == {"dazed": -4}
    duo.do("clear Tova daz")
    assert conditions(duo) == []


def test_a_condition_can_keep_to_a_skill_or_have_no_number(duo):
    duo.do("condition Tova Blisters -2 skill=Row\ncondition Tova Wanted")
    assert (itemised(duo), itemised(duo, "Tova Sing")) == ({"Blisters": -2}, {})
    assert duo.character("Tova")["modifier"] == 0


def test_the_gm_can_give_a_packs_condition_another_number(duo):
    duo.do("condition Tova ill -1")
    assert itemised(duo) == {"Ill": -1}


def test_a_step_of_the_ladder_replaces_the_other_either_way(duo):
    duo.do('condition Tova "very ill"\ncondition Tova ill')
    assert itemised(duo) == {"Ill": -3}


def test_named_illnesses_run_side_by_side_and_only_the_worst_adds_to_the_wound(duo):
    duo.do("hp Tova 29\ncondition Tova ill as=Ague\ncondition Tova very-ill as=Pox")
    assert itemised(duo) == {"Wounded": -2, "Very Ill (Pox)": -6}
    assert "Name one" in duo.refused("recover Tova")
    duo.do("clear Tova Pox")
    assert itemised(duo) == {"Wounded": -2, "Ill (Ague)": -3}


def test_without_leaves_out_by_name_for_one_check(duo):
    duo.do("""
        hp Tova 5
        condition Tova ill as=Ague
        condition Tova very-ill as="Red pox"
        consequence "Wind, rain" -1
    """)
    left = {
        "wounded": -7, "ill": -7, '"red pox"': -10, "red": -10, '"Wind, rain"': -12, "wind": -12,
        "wounded,ill": -1, "ill without=wind": -6,
    }  # fmt: skip
    assert {it: modifier(duo, f"Tova Row without={it}") for it in left} == left
    assert "without Wounded" in duo.do("check Tova Row without=wounded")["text"]
    assert modifier(duo) == -13


def test_without_must_name_something_on_this_check(duo):
    duo.do("consequence Glare -2 skill=Shoot\ncondition Rurik ill")
    assert "no automatic modifier" in duo.refused("check Tova Row without=Glare")
    assert "no automatic modifier" in duo.refused("check Tova Row hard without=hard")
    assert [it["modifier"] for it in duo.do("odds party Row without=ill")["checks"]] == [0, 0]


def test_worsen_and_recover_walk_the_ladder(duo):
    steps = []
    for verb in ("worsen", "worsen", "recover", "recover"):
        duo.do(f"{verb} Tova")
        steps.append(modifier(duo))
    assert steps == [-3, -6, -3, 0]
    assert "no illness" in duo.refused("recover Tova")
    duo.do("condition Tova very-ill")
    assert "worst step" in duo.refused("worsen Tova")


def test_a_course_counts_its_span_from_the_onset(duo):
    duo.do("condition Tova very-ill as=Ague onset=2h for=3h then=ill")
    assert conditions(duo) == []
    seen = []
    for span in ("119m", "1m", "179m", "1m", "900d"):
        duo.do(f"time {span}")
        seen.append(modifier(duo))
    assert seen == [0, -6, -6, -3, -3]


def test_one_long_wait_runs_a_whole_course_and_tells_it(duo):
    duo.do("condition Tova ill as=Ague onset=1h for=1h then=very-ill")
    assert duo.do("time 1d")["text"].split("\n")[2] == "Tova: Ill (Ague) becomes Very Ill (Ague) -6"


def test_a_step_by_hand_ends_the_planned_course(duo):
    duo.do("condition party ill as=Ague for=1h then=very-ill\nworsen Tova Ague\nrecover Tova")
    duo.do("time 2h")
    assert (modifier(duo), modifier(duo, "Rurik Row")) == (-3, -6)


def test_before_the_onset_worsen_brings_it_on_and_recover_prevents_it(duo):
    duo.do("condition party ill onset=1d\nworsen Tova\nrecover Rurik")
    assert modifier(duo) == -3
    duo.do("time 2d")
    assert (modifier(duo), modifier(duo, "Rurik Row")) == (-3, 0)


def test_an_illness_that_is_yet_to_come_does_not_cure_the_present_one(duo):
    duo.do("condition Tova ill\ncondition Tova very-ill onset=1h")
    assert modifier(duo) == -3
    duo.do("time 1h")
    assert conditions(duo) == ["Very Ill"]


def test_the_gms_own_condition_can_turn_into_an_illness_of_the_whole_body(duo):
    duo.do("condition Tova Bitten -1 skill=Row for=10m then=ill\ntime 10m")
    assert itemised(duo, "Tova Sing") == {"Ill": -3}
    assert "how long it lasts" in duo.refused("condition Tova ill then=very-ill")
    assert "no condition" in duo.refused("condition Tova ill for=1h then=undead")

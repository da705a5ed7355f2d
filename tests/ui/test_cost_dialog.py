from tests.support.game import Game
from tests.support.screen import Screen

PARTIAL = "clo15<enter>"


def test_a_partial_leads_straight_to_its_cost_which_bites_later_checks(vault, screen):
    screen.type(PARTIAL + "nPatrol alerted<tab>2<tab>3<enter>")
    shown = vault.show()
    assert [(it["kind"], it["text"]) for it in shown["costs"]] == [("noise", "Patrol alerted")]
    assert vault.character("Ilya")["hp"] == 9
    assert "[x] Patrol alerted -2" in screen.type("cst").text


def test_escape_leaves_it_owed_and_p_comes_back(vault, screen):
    assert "Ilya owes a cost" in screen.type(PARTIAL + "<escape>").text
    screen.type("pt<enter>")
    assert (vault.show()["costs_owed"], len(vault.show()["costs"])) == (0, 1)


def test_declining_is_previewed(vault, screen):
    assert "it fails" in screen.type(PARTIAL + "x").text
    screen.type("<enter>")
    assert (vault.show()["costs_owed"], vault.show()["costs"]) == (0, [])
    assert not screen.has_dialog


def test_a_doubled_enter_logs_no_cost(vault, screen):
    screen.type(PARTIAL + "<enter>")
    assert vault.show()["costs_owed"] == 1


def test_clocks_resources_and_earlier_costs_are_offered(vault):
    vault.do("clock Alarm 4\nresource Ilya Picks 2\ncheck Ilya lock roll=15\ncost resource Snapped")
    screen = Screen(vault).type(PARTIAL + "r<right><down><down><right><tab><right><enter>")
    shown = vault.show()
    assert shown["costs"][-1]["text"] == "Snapped"
    assert shown["clocks"][0]["filled"] == 1
    assert vault.character("Ilya")["resources"] == {"Picks": 1}
    assert "●○○○" in screen.line("Alarm")


def test_each_partial_of_a_group_check_gets_its_turn(vault, screen):
    screen.type("glo15 13<enter>tSlow<enter>nLoud<enter>")
    assert [(it["who"], it["text"]) for it in vault.show()["costs"]] == [
        ("Ilya", "Slow"), ("Bram", "Loud")
    ]  # fmt: skip


def test_with_several_owed_the_gm_picks_one(vault, screen):
    screen.type("glo15 13<enter><escape>pily<enter>o<enter>")
    assert [it["who"] for it in vault.show()["owed"]] == ["Bram"]


def test_words_typed_without_a_kind_are_kept(vault, screen):
    screen.type(PARTIAL + "drops his knife<enter>")
    assert [(it["kind"], it["text"]) for it in vault.show()["costs"]] == [
        ("other", "drops his knife")
    ]


def test_a_penalty_can_be_named_where_it_is_typed(vault, screen):
    screen.type(PARTIAL + "pSlips on the stair<tab>Sprain -2<enter>")
    assert ("Sprain", -2) in [(it["name"], it["modifier"]) for it in vault.show()["consequences"]]


def test_a_cost_that_hurts_asks_how_much(saves):
    game = Game(saves, "blades")
    game.do('add Nyx skills="Prowl 1"')
    Screen(game).type("c4<enter>hCut arm<enter>2<enter>")
    assert game.character("Nyx")["conditions"] == ["Harm 2"]

from tests.support.screen import Screen
from tracker.ui.launch import campaign_list_app


def opened(saves):
    return Screen(width=160, app=lambda: campaign_list_app(saves))


def test_it_names_its_folder_and_enter_resumes(vault):
    screen = opened(vault.saves)
    assert str(vault.saves) in screen.text
    assert "12/20" in screen.type("<enter>").text


def test_it_creates_a_campaign_of_the_chosen_game(saves):
    screen = opened(saves).type("nSalt Road<tab>o<enter>")
    assert "Salt Road · OpenRPG" in screen.lines[0]


def test_a_name_that_is_a_path_is_refused(saves):
    assert "cannot be a path" in opened(saves).type("n../up<enter>").text
    assert not (saves.parent / "up").exists()


def test_a_damaged_campaign_is_named_and_can_be_repaired(vault):
    (vault.folder / "session-001.json").write_text("")
    screen = opened(vault.saves).type("<enter>")
    assert "session-001.json is damaged" in screen.text
    assert "12/20" in screen.type("F<escape><enter>").text

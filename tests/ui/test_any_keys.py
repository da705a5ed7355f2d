"""Whatever is pressed, clicked or resized, a refusal is the worst that happens."""

from random import Random

import pytest

from tests.support.game import Game
from tests.support.screen import Screen
from tracker.rules.loading import built_in_ids
from tracker.storage.examples import own_copy_of_example
from tracker.table import Table
from tracker.ui.main.actions import ACTIONS_BY_KEY
from tracker.ui.main.screen import open_campaign

NAMED = ["enter"] * 6 + ["escape", "tab"] * 3 + ["up", "down", "left", "right", "backspace"]
NAMED += ["shift+tab", "home", "end", "pageup", "pagedown", "delete", "ctrl+w", "ctrl+u", "f5"]
TEXTS = ["st", "lo", "1", "6", "17", "2d6", "-2", "+1", "10m", "李", "[/]", '"', "é", "²", ",", "="]
SIZES = [(80, 24)] * 4 + [(1, 1), (3, 40), (200, 2), (20, 8), (45, 20), (79, 23), (130, 35)]


def mash(screen, game, random, steps):
    for _ in range(steps):
        stage, roll = screen.stage, random.random()
        if stage.is_over:
            screen.desk = open_campaign(stage, game.table)
        elif not screen.has_dialog and roll < 0.7:
            stage.press(random.choice(list(ACTIONS_BY_KEY)))
        elif roll < 0.5:
            stage.press(random.choice(NAMED))
        elif roll < 0.85:
            for key in random.choice([*TEXTS, *ACTIONS_BY_KEY]):
                stage.press(key)
        elif roll < 0.9:
            stage.paste(random.choice([*TEXTS, "a\nb\x1b[31m", "x" * 300]))
        elif roll < 0.95:
            stage.click(*(random.randrange(it) for it in screen.size))
        else:
            screen.resize(*random.choice(SIZES))
        stage.step()
        screen.draw()


@pytest.mark.parametrize("pack", built_in_ids())
@pytest.mark.parametrize("start", ["empty", "example"])
def test_what_the_screen_showed_is_what_was_saved(saves, monkeypatch, pack, start):
    game = Game(saves, pack)
    # Exports land in the working directory.
    monkeypatch.chdir(saves.parent)
    if start == "example":
        game.folder = own_copy_of_example(saves, pack)
        game.restart()
    before = game.table.history.next_id
    mash(Screen(game), game, Random(f"{pack} {start}"), 1200)
    assert game.table.history.next_id != before
    assert Table(game.folder).state == game.table.state

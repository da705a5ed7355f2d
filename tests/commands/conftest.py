import pytest

from tests.support.game import Game


@pytest.fixture
def duo(fast):
    """FAST, with two unhurt player characters. The next entry is 1.3."""
    fast.do("add Tova hp=40\nadd Rurik hp=40")
    return fast


@pytest.fixture
def percentile(openrpg):
    openrpg.do("add Tova hp=40\nadd Rurik hp=40")
    return openrpg


@pytest.fixture
def dungeon_world(saves):
    game = Game(saves, "dungeon-world")
    game.do("add Tova hp=20\nattribute Tova STR 1\nattribute Tova DEX 2")
    return game


@pytest.fixture
def blades(saves):
    game = Game(saves, "blades")
    game.do("add Tova\nskill Tova Hunt 3")
    return game


@pytest.fixture
def fifth(saves):
    game = Game(saves, "5e")
    game.do("add Tova hp=20\nattribute Tova DEX 3\nskill Tova Arcana 5")
    return game

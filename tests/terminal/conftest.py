import pytest

from tests.support.shell import TRACKER, environment
from tests.support.terminal import Terminal


@pytest.fixture
def terminal(saves, tmp_path):
    """Opens terminals on any command, and ends what is left in them."""
    opened = []

    def open_terminal(*command, size=(80, 24), preexec_fn=None, **variables):
        variables = environment(saves, **variables)
        opened.append(Terminal(command, variables, size, cwd=tmp_path, preexec_fn=preexec_fn))
        return opened[-1]

    yield open_terminal
    for it in opened:
        it.close()


@pytest.fixture
def game(fast):
    fast.do("""
        add Ilya hp=20
        skill Ilya Lockpicking skilled
        add Bram hp=24
        skill Bram Lockpicking expert
    """)
    return fast


@pytest.fixture
def play(terminal, game):
    """Opens the app on `game`, and waits for its first screen."""
    return lambda **options: terminal(TRACKER, "play", "test", **options).sees("20/20", "24/24")


@pytest.fixture
def logged(game):
    """The entries that have been saved since the test began."""
    before = len(game.table.history.entries)

    def entries():
        game.table.catch_up()
        return game.table.history.entries[before:]

    return entries

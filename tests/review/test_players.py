"""Two campaigns that differ only in secrets must look the same to the players."""

import json
import re
from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.review.campaign import log, recap
from tests.support.game import Game
from tracker.base.refusal import Refusal
from tracker.review.players import public_state
from tracker.topics.journal.shown import shown

# The same in both games. Dice are so far from the target that no secret changes an outcome.
PUBLIC = [
    "note The bridge holds",
    "scene Bridge",
    "scene Crypt",
    "check Ann Climb +30 roll=10 stakes=Across",
    "check Ann,Bob Climb -30 roll=10,11",
    "check Guard Climb -30 roll=10",
    "oppose Ann Climb +30 roll=10 vs Guard Climb -30 roll=10",
    "PARTIAL",
    "cost noise Creak mod=-1",
    "cost none",
    "damage Ann 3",
    "damage Guard 2",
    "heal Guard full",
    "condition Ann Blessed +1 for=2r",
    "condition Bob Marked -1",
    "consequence Smoke -1",
    "consequence Edge +1 for=check who=Ann,Bob",
    "clock Alarm 4",
    "tick Alarm",
    "next",
    "next",
    "round",
    "time 10m",
    "end-session",
]
SECRET = [
    "secret The cult is near",
    "condition Ann Cursed -2 secret",
    "condition Bob Doomed -1 for=1r secret",
    "condition Bob Blighted -1 onset=1r secret",
    "consequence Watched -1 secret",
    "clock Ritual 6 secret",
    "tick Ritual",
    "add Spy hp=9 npc hidden\ninitiative Spy 30",
    "add Shade hp=9 hidden\ninitiative Shade 12",
    "damage Spy 1",
    "check Spy Climb roll=17",
    "condition Spy Dazed -1",
    "remove Shade",
    "prepare Crypt consequence Haunted -1 secret",
    "prepare Tower add Wizard hp=5 npc",
    "skill Guard Climb master",
    "hp Guard 777 max=888",
    "armour Guard 1",
    "notes Ann Owes the cult",
    "roll 2d6 secret",
    "check Scout Spot roll=17 secret",
    "ruling Bob Spot impossible secret",
    "note Slip\nundo",
]
OPENING = """
    add Ann hp=900
    add Bob hp=900
    add Guard hp=500 npc
    add Scout hp=500 npc
    initiative Ann 20
    initiative Guard 15
    initiative Bob 10
"""


def attempt(game, script):
    with suppress(Refusal):
        game.do(script)


def play_public(game, command):
    if command == "PARTIAL":
        # Whatever secretly modifies it, the total is one short.
        command = f"check Bob Climb {7 - game.do('odds Bob Climb')['modifier']:+} roll=10"
    elif command.startswith("cost"):
        public = [it.check for it in game.table.state.debts if not it.secret]
        command = f"{command} check={public[-1] if public else '99.1'}"
    attempt(game, command)
    while command in ("next", "round") and game.table.state.who(game.table.state.turn.who).hidden:
        game.do("next")


def players_see(game):
    table = game.table
    seen = [log(game, form, players=True) for form in ("text", "md", "html", "csv", "json")]
    seen += [recap(game, form, players=True) for form in ("md", "html")]
    seen += [log(game, players=True, search=it) for it in ("cult", "cursed", "climb")]
    seen += [log(game, players=True, who=it) for it in ("Ann", "npcs")]
    for hidden in "Spy", "Shad":
        with pytest.raises(Refusal) as refusal:
            log(game, players=True, who=hidden)
        seen.append(str(refusal.value))
    state = public_state(table.state)
    return [*seen, json.dumps(shown(table.name, table.rules, table.session, state))]


def assert_alike(games):
    for one, other in zip(*map(players_see, games), strict=True):
        assert one == other


def twins(folder):
    games = Game(folder / "one"), Game(folder / "other", seed=2)
    games[1].do("secret So that no id is the same")
    for game in games:
        game.do(OPENING)
    return games


secrets = st.lists(st.sampled_from(SECRET), max_size=2)


# Shrinking would replay both campaigns on disk for minutes.
@settings(max_examples=15, phases=[Phase.generate])
@given(st.lists(st.tuples(st.sampled_from(PUBLIC), secrets, secrets), min_size=8, max_size=24))
def test_secrets_make_no_difference(tmp_path_factory, steps):
    games = twins(tmp_path_factory.mktemp("twins"))
    for public, *own_secrets in steps:
        for game, scripts in zip(games, own_secrets, strict=True):
            play_public(game, public)
            for script in scripts:
                attempt(game, script)
    assert_alike(games)


@pytest.mark.parametrize(
    ("before", "secret", "after"),
    [
        # It runs out at the top of the round, which is the hidden character's turn.
        (
            "condition Ann Blessed +1 for=1r\nnext",
            "add Spy hp=9 hidden\ninitiative Spy 30",
            "round",
        ),
        # The hidden character has yet to use it up.
        (
            "consequence Edge +1 for=check",
            "add Spy hp=9 hidden",
            "check Ann,Bob,Guard,Scout Climb -30",
        ),
        # A secret replaces the first of two public effects.
        ("condition Ann ill\ncondition Ann Blessed +1", "condition Ann very-ill secret", "note On"),
        ("consequence Smoke -1", "consequence Smoke -4 secret", "scene Crypt"),
    ],
)
def test_a_secret_leaves_no_trace_on_public_effects(tmp_path, before, secret, after):
    games = twins(tmp_path)
    for game in games:
        game.do(before)
    games[1].do(secret)
    for game in games:
        play_public(game, after)
    assert_alike(games)


def test_the_players_see_the_story_but_no_arithmetic_times_or_internal_ids(fast):
    fast.do(OPENING + "check Ann Climb roll=17 stakes=Across\ncost noise Creak mod=-1")
    fast.do("damage Guard 4")
    text = log(fast, players=True)
    assert "Ann, Climb: PARTIAL · stakes: Across" in text
    assert "Ann pays for Climb (noise): Creak" in text
    assert "Guard takes 4\n" in text
    for form in "text", "md", "csv", "json":
        assert not re.search(r"\d\.\d+\.\d|\d\d:\d\d|17|496|500", log(fast, form, players=True))

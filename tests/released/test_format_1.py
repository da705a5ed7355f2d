"""Campaigns as format 1 saved them open whole. Never regenerate them: migrate instead."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.shell import tracker
from tracker.table import Table

FORMAT_1 = Path(__file__).parent / "format-1"
KINDS = {
    "check", "opposed", "cost", "ruling", "roll", "damage", "heal", "condition", "consequence",
    "scene", "clock", "resource", "time", "turn", "note", "character", "advancement", "import",
    "prepare", "session", "undo", "redo", "void",
}  # fmt: skip
NOT_IN_THE_GAME = {
    "fast": set(),
    "openrpg": set(),
    "dungeon-world": {"opposed"},
    "blades": {"opposed", "damage", "heal"},
    "5e": {"opposed"},
}


@pytest.fixture(params=NOT_IN_THE_GAME)
def folder(request, saves):
    return shutil.copytree(FORMAT_1 / request.param, saves / request.param)


def as_far_as(value, wanted):
    """The value without keys that later versions have added."""
    if isinstance(value, dict) and isinstance(wanted, dict):
        return {key: as_far_as(value[key], wanted[key]) for key in wanted}
    if isinstance(value, list) and isinstance(wanted, list):
        return [as_far_as(*pair) for pair in zip(value, wanted, strict=True)]
    return value


def saved_entries(folder):
    files = sorted(folder.glob("session-*.json"))
    return [it for file in files for it in json.loads(file.read_bytes())["entries"].values()]


def test_the_state_is_as_it_was(folder):
    wanted = json.loads((FORMAT_1 / f"{folder.name}.shown.json").read_bytes())
    assert as_far_as(Table(folder).run("show").answer, wanted) == wanted


def test_the_log_has_every_entry_with_every_fact_and_the_later_note(folder):
    saved = saved_entries(folder)
    assert {it["kind"] for it in saved} == KINDS - NOT_IN_THE_GAME[folder.name]
    result = tracker(folder.parent, "log", folder.name, "--format", "json")
    assert result.stderr == ""
    logged = json.loads(result.stdout)["entries"]
    facts = [{key: it[key] for key in ("id", "kind", "command", "events")} for it in saved]
    assert as_far_as(logged, facts) == facts
    assert logged[0]["later_notes"][0]["text"] == "Named after an uncle"


def test_every_session_still_replays(folder):
    result = tracker(folder.parent, "stats", folder.name)
    assert (result.returncode, result.stderr) == (0, "")


def test_play_goes_on_with_its_undo_stack_and_its_debt(folder):
    table = Table(folder)
    assert "To be continued" in table.run("redo").answer["text"]
    owed = len(table.state.debts)
    table.run("cost other")
    assert len(Table(folder).state.debts) == owed - 1

import json
import subprocess

from tests.review.campaign import played
from tests.support.shell import COMMAND, environment, tracker


def test_log_recap_and_stats(fast, saves):
    played(fast)
    found = tracker(saves, "log", "test", "--who", "ilya", "--search", "SWIM", "--format", "json")
    assert [it["id"] for it in json.loads(found.stdout)["entries"]] == ["1.4", "1.8", "1.9"]
    assert 'audience: "players"' in tracker(saves, "recap", "test", "--players").stdout
    assert (
        json.loads(tracker(saves, "stats", "test", "--session", 1, "--json").stdout)["checks"] == 1
    )


def test_a_damaged_session_is_named_and_refused_only_when_asked_for(fast, saves):
    (played(fast).folder / "session-001.json").write_text("{")
    whole = tracker(saves, "log", "test")
    assert (whole.returncode, "The vault" in whole.stdout) == (0, True)
    assert "session-001.json is damaged" in whole.stderr
    one = tracker(saves, "log", "test", "--session", 1, "--players")
    assert (one.returncode, one.stdout) == (1, "")
    assert one.stderr == "Session 1 cannot be read. The GM's log says why.\n"


def test_a_reader_that_stops_early_causes_no_complaint(fast, saves):
    fast.table.run(*[f"note {'long ' * 700}"] * 60)
    command = [*COMMAND, "log", "test"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(saves), **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)

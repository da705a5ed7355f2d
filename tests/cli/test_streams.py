"""Standard output or standard error is closed, full, or has lost its reader."""

import csv
import io
import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.storage.helpers import texts
from tests.support.platforms import WINDOWS
from tests.support.shell import COMMAND, environment
from tracker.table import Table

CALLS = [
    "--help",
    "--version",
    "list",
    "new Other",
    "do test undo",
    "show test --json",
    "log test --format csv",
    "recap test --players",
    "stats test",
    "roster test",
    "import test test --in-use number",
    "repair test",
    "rules fast",
    "watch test",
]
DESCRIPTORS = {"stdout": 1, "stderr": 2}


@pytest.fixture(params=["closed", "no reader", "full"])
def fault(request):
    if request.param == "closed" and WINDOWS:
        pytest.skip("a shell on Windows cannot close a stream")
    if request.param == "full" and (WINDOWS or not Path("/dev/full").exists()):
        pytest.skip("there is no /dev/full")
    return request.param


@contextmanager
def spoiled(stream, fault):
    """The options for subprocess.run that give that stream that fault."""
    if fault == "closed":
        yield {"preexec_fn": lambda: os.close(DESCRIPTORS[stream])}
    elif fault == "full":
        with Path("/dev/full").open("w") as full:
            yield {stream: full}
    else:
        reading, writing = os.pipe()
        os.close(reading)
        with os.fdopen(writing, "w") as pipe:
            yield {stream: pipe}


def run(game, call, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    command = [*COMMAND, *call.split()]
    return subprocess.run(command, env=environment(game.saves), check=False, **pipes | options)


@pytest.mark.parametrize("call", CALLS)
def test_spoiled_output_is_at_most_one_line_of_complaint(fast, fault, call):
    fast.do("add Ilya hp=20")
    with spoiled("stdout", fault) as options:
        result = run(fast, call, **options)
    if call == "watch test":
        assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
    elif fault == "full":
        assert (result.returncode, result.stderr.count(b"\n")) == (1, 1)
        assert b"No space left on device" in result.stderr
    else:
        assert result.stderr == b""
        assert result.returncode in ([0] if fault == "closed" else [0, 1])


@pytest.mark.parametrize(("call", "status"), [("show nothing", 1), ("frobnicate", 2)])
def test_a_message_that_is_lost_leaves_the_status_and_the_output_alone(fast, fault, call, status):
    with spoiled("stderr", fault) as options:
        result = run(fast, call, **options)
    assert (result.returncode, result.stdout) == (status, b"")


def test_a_warning_that_is_lost_does_not_stop_the_command(fast, fault):
    rules = (fast.folder / "rules.toml").read_bytes()
    fast.house_rules("[conditions.cursed]\nvalue = -1")
    fast.do("add Ilya hp=20\ncondition Ilya cursed")
    (fast.folder / "rules.toml").write_bytes(rules)
    assert run(fast, "show test").stderr
    with spoiled("stderr", fault) as options:
        result = run(fast, "do test", input=b"note Saved", stdin=None, **options)
    assert (result.returncode, result.stdout) == (0, b"1.3  Saved\n")
    assert texts(Table(fast.folder))[-1] == "Saved"


@pytest.mark.parametrize("call", ["log test --format csv", "roster test"])
def test_csv_has_no_blank_rows(fast, call):
    fast.do("add Ilya hp=20\nadd Bram hp=9")
    text = run(fast, call).stdout.decode()
    rows = list(csv.reader(io.StringIO(text, newline=None)))
    assert len(rows) == 3
    assert all(rows)

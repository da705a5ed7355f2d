"""Each system call of a save in turn is made to fail, or to be the writer's last, by strace."""

import os
import re
import shutil
import signal
import subprocess
from collections import Counter

from tests.faults.ledger import (
    Outcome,
    Unavailable,
    attempt,
    forked,
    new_campaign,
    on_disk,
    require_exactly,
)
from tracker.table import Table

# What is played first, and the command whose save is traced.
SAVES = {
    "an entry": ([], "note Saved?"),
    "end-session": ([], "end-session"),
    "an undo that reopens": (["end-session"], "undo"),
}
FAULTS = ("error=EIO", "error=ENOSPC", "signal=KILL")
_TRACED = "trace=%file,%desc"
# The writer's own report, which is no part of the save, follows a look at this name.
_END_MARK = "end-of-the-save"


def run(saves, random, most=None):
    if not shutil.which("strace"):
        raise Unavailable("strace is not installed")
    figures = Counter()
    for name, (played, command) in SAVES.items():
        model = new_campaign(saves, name)
        for earlier in played:
            Table(model).run(earlier)
        before, folder = on_disk(model), saves / "traced"
        calls = _calls(_traced(model, folder, command, [])[1])
        figures[f"system calls in {name}"] = len(calls)
        cases = [(call, fault) for call in calls for fault in FAULTS]
        for (call, nth), fault in random.sample(cases, most) if most else cases:
            injection = f"inject={call}:{fault}:when={nth}"
            try:
                outcomes, log = _traced(model, folder, command, ["-e", injection])
                assert "(INJECTED)" in log or "killed by SIGKILL" in log, "nothing was injected"
                entries = require_exactly(folder, before, outcomes, None if outcomes else command)
                afterwards = attempt(Table(folder), "note Afterwards")
                assert afterwards.entry, afterwards.refusal
                require_exactly(folder, entries, [afterwards])
            except AssertionError as error:
                error.add_note(f"In {name}, with {injection}")
                raise
            figures["faults injected"] += 1
            figures[_verdict(outcomes)] += 1
    return dict(figures)


def _verdict(outcomes):
    if not outcomes:
        return "killed"
    return "saved all the same" if outcomes[0].entry else "refused"


def _calls(log):
    """Each call's name, and which of that name it is: strace counts them by name."""
    seen, calls = Counter(), []
    for call in re.findall(r"^(\w+)\(", log.partition(_END_MARK)[0], re.MULTILINE)[:-1]:
        seen[call] += 1
        calls.append((call, seen[call]))
    # Memory is not the disk, and Python asks for it at moments of its own.
    return [call for call in calls if call[0] != "mmap"]


def _traced(model, folder, command, options):
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(model, folder)
    log = folder.with_name("strace.log")
    with forked(lambda report: _write(folder, command, report)) as child:
        child.report()
        arguments = ["strace", "-o", log, "-e", _TRACED, *options, "-p", str(child.pid)]
        with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as strace:
            said = strace.stderr.readline()
            if "attached" not in said:
                raise Unavailable(f"ptrace is denied: {said.strip()}")
            os.kill(child.pid, signal.SIGUSR1)
            outcomes = [Outcome(**report) for report in child.reports()]
    return outcomes, log.read_text()


def _write(folder, command, report):
    table = Table(folder)
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    report("ready")
    signal.sigwait([signal.SIGUSR1])
    outcomes = [attempt(table, command)]
    os.access(_END_MARK, os.F_OK)
    # The same table plays on: a failure must leave it neither locked nor out of step.
    outcomes.append(attempt(table, "note Again"))
    assert outcomes[-1].entry, outcomes[-1].refusal
    for outcome in outcomes:
        report(vars(outcome))

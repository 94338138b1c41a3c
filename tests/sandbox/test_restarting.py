"""A bot that is started again in a kept sandbox. The confinement suite runs here once more."""

import os
import secrets
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from aloka_sandbox.errors import ProgramError, SandboxFaultError
from aloka_sandbox.languages.toolchains import Toolchain
from aloka_sandbox.sandboxes.bubblewrap import restarting
from tests.sandbox import test_confinement
from tests.sandbox.test_confinement import open_folder  # noqa: F401
from tests.support.parts import CHECKOUT
from tests.support.probes import Probe, processes_named, soon, tell

pytestmark = pytest.mark.slow

# The others are about builds, or look for every process with the bot's name.
globals().update(
    (name, test)
    for name, test in vars(test_confinement).items()
    if name.startswith("test_") and not ("a_build_" in name or "outlive" in name)
)


@pytest.fixture(params=["bubblewrap"])  # By that word, it is also run as an ordinary user.
def probe(sandbox, probe_program, tmp_path):
    probe = Probe(sandbox, probe_program, tmp_path, is_restarted=True)
    with probe.running:
        yield probe


def processes_of(restarter, name):
    """Those of the sandbox, without the bot's own."""
    bot = restarter.start()
    assert tell(bot, "echo 1") == 1
    during = processes_named(name)
    bot.close()
    kept = processes_named(name)
    assert set(kept) < set(during)
    return sorted(kept)


def test_the_sandbox_is_kept_for_the_next_process_until_it_is_closed(probe):
    restarter = probe.restarter("./probe", name := secrets.token_hex(8))
    assert processes_of(restarter, name) == processes_of(restarter, name) != []
    restarter.close()
    assert not processes_named(name)


def test_a_later_process_starts_just_as_the_first_did(probe):
    def state_of(bot):
        pid = bot._watch.pid
        assert tell(bot, "echo 1") == 1
        status = Path(f"/proc/{pid}/status").read_text().splitlines()
        limits = Path(f"/proc/{pid}/limits").read_text().splitlines()
        return (
            [line for line in status if line.startswith(("Cap", "SigI", "SigB", "Uid", "NoNew"))],
            [line for line in limits if "processes" not in line],
            sorted(Path(f"/proc/{pid}/environ").read_bytes().split(b"\0")),
            Path(f"/proc/{pid}/oom_score_adj").read_text(),
            Path(f"/proc/{pid}/cwd").readlink().name,
            [str(each.readlink()).split(":")[0] for each in Path(f"/proc/{pid}/fd").iterdir()],
        )

    later = probe.start()
    probe.is_restarted = False
    assert state_of(later) == state_of(probe.start())


def test_a_file_that_one_process_leaves_is_never_found_by_the_next(probe):
    restarter = probe.restarter()
    for _ in range(3):
        bot = restarter.start()
        assert (tell(bot, "find note"), tell(bot, "leave note")) == (0, 1)
        bot.close()


def test_a_bot_cannot_open_or_end_the_process_that_restarts_it(probe):
    bot = probe.start()
    assert tell(bot, "read /proc/1/environ") == tell(bot, "read /proc/1/fd/0") == 0
    script = "read line; for each in INT TERM STOP KILL; do kill -$each 1; done; echo 1; read line"
    restarter = probe.restarter("sh", "-c", script)
    for _ in range(2):
        bot = restarter.start()
        assert tell(bot, "go") == 1
        bot.close()


def test_each_process_has_its_own_ending(probe):
    restarter = probe.restarter("sh", "-c", "read code; exit $code")
    for code in (3, 4):
        with pytest.raises(ProgramError, match=f"code {code}"):
            tell(restarter.start(), code)


def test_a_kept_sandbox_that_is_killed_from_outside_is_a_fault_and_is_replaced(probe):
    restarter = probe.restarter("./probe", name := secrets.token_hex(8))
    first = max(processes_of(restarter, name))
    bot = restarter.start()
    os.kill(first, signal.SIGKILL)
    with pytest.raises(SandboxFaultError, match="from outside"):
        tell(bot, "sleep 9000")
    assert processes_of(restarter, name) == []


def test_bots_still_restart_where_python_does_not_run_in_the_sandbox(probe, monkeypatch):
    monkeypatch.setattr(restarting, "interpreter", lambda: Toolchain("/no/python"))
    assert processes_of(probe.restarter("./probe", name := secrets.token_hex(8)), name) == []


WORKER = """
import os, sys, time
from pathlib import Path
from aloka_sandbox.sandboxes import SANDBOXES
from tests.support.probes import Probe, tell

probe = Probe(SANDBOXES["bubblewrap"](), *map(Path, sys.argv[1:]), is_restarted=True)
probe.restarter("./probe", os.environ["BOT_NAME"])
for bot in [probe.start("./probe", os.environ["BOT_NAME"]) for _ in range(2)]:
    tell(bot, "stay")
bot.pause()
print("ready", flush=True)
time.sleep(600)
"""


def test_a_kept_sandbox_does_not_outlive_a_killed_worker(probe, probe_program, tmp_path):
    (tmp_path := tmp_path / "worker").mkdir()
    name = secrets.token_hex(8)
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, probe_program, tmp_path],
        cwd=CHECKOUT,
        env={**os.environ, "BOT_NAME": name},
        stdout=subprocess.PIPE,
    ) as worker:
        try:
            assert worker.stdout.readline() == b"ready\n"
            assert len(processes_named(name)) == 3 * 2 + 2
        finally:
            worker.kill()
    assert soon(lambda: not processes_named(name))

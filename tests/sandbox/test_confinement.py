"""What a program cannot do. Each case has a control, which shows that it could if unconfined.

`test_ordinary_user.py` and the Compose test run this file again, with little installed: it
may import only pytest, the sandbox package and the standard library.
"""

import os
import secrets
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from aloka_sandbox.errors import ProgramError
from aloka_sandbox.interface import Mount
from tests.support.parts import CHECKOUT, need
from tests.support.probes import processes_named, soon, tell


@pytest.fixture
def open_folder():
    """Open to every user, so that nothing but the sandbox keeps a program out."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o777)
        (Path(name) / "secret").write_text("secret")
        (Path(name) / "secret").chmod(0o666)
        yield Path(name)


def assert_out_of_reach(probe, line):
    assert probe.unconfined(line) == 1
    assert probe.confined(line) == 0
    assert probe.in_build(line) == 0


def failure_of(probe, line, **options):
    with pytest.raises(ProgramError) as caught:
        probe.confined(line, **options)
    return caught.value


def test_the_hosts_files_cannot_be_read(probe, open_folder):
    assert_out_of_reach(probe, f"read {open_folder}/secret")


def test_the_hosts_files_cannot_be_reached_through_a_process(probe, open_folder):
    assert_out_of_reach(probe, f"read /proc/{os.getpid()}/root{open_folder}/secret")


def test_the_workers_environment_is_not_passed_on(probe, monkeypatch):
    monkeypatch.setenv("ALOKA_TEST_SECRET", "secret")
    assert_out_of_reach(probe, "getenv ALOKA_TEST_SECRET")


def test_the_workers_open_files_are_not_passed_on(probe, open_folder):
    with (open_folder / "secret").open() as file:
        descriptor = os.dup2(file.fileno(), 200, inheritable=True)
    try:
        line = ["./probe", "read", f"/proc/self/fd/{descriptor}"]
        assert subprocess.check_output(line, cwd=probe.folder, close_fds=False) == b"1\n"
        assert probe.confined(" ".join(line[1:])) == 0
    finally:
        os.close(descriptor)


def test_a_server_on_loopback_cannot_be_reached(probe):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert_out_of_reach(probe, f"port {server.getsockname()[1]}")


def test_a_socket_in_a_mounted_folder_cannot_be_reached(probe, open_folder):
    with socket.create_server(str(open_folder / "door"), family=socket.AF_UNIX):
        (open_folder / "door").chmod(0o777)
        assert probe.unconfined(f"socket {open_folder}/door") == 1
        assert probe.confined("socket /opt/a/door", mounts=(Mount(open_folder, "/opt/a"),)) == 0


def test_a_bot_reads_its_folder_and_mounts_but_cannot_change_them(probe, open_folder):
    mounts = (Mount(open_folder, "/opt/a/b"), Mount(open_folder / "secret", "/opt/c/file"))
    bot = probe.start(mounts=mounts)
    assert probe.unconfined("write new") == probe.unconfined(f"write {open_folder}/secret") == 1
    for path in ("probe", "/opt/a/b/secret", "/opt/c/file"):
        assert tell(bot, f"read {path}") == 1
    for path in ("other", "/opt/a/b/secret", "/opt/a/b/new", "/opt/c/file", "/new", "/dev/new"):
        assert tell(bot, f"write {path}") == 0


def test_a_bot_is_never_root(probe):
    assert probe.unconfined("user") == os.getuid()
    assert probe.confined("user") == probe.in_build("user 0") == (os.getuid() or 65534)


def test_a_bot_cannot_see_or_signal_its_opponent(probe):
    name = secrets.token_hex(8)
    assert tell(probe.start("./probe", name), "echo 1") == 1
    opponent = max(processes_named(name))
    assert probe.unconfined(f"signal {opponent}") == 1
    assert probe.unconfined(f"read /proc/{opponent}/cmdline") == 1
    bot = probe.start()
    assert tell(bot, f"signal {opponent}") == tell(bot, f"read /proc/{opponent}/cmdline") == 0


def test_a_bot_cannot_tamper_with_the_sandboxs_first_process(probe):
    with subprocess.Popen(["./probe"], cwd=probe.folder, stdin=subprocess.PIPE) as neighbour:
        assert probe.unconfined("write /proc/self/mem") == 1
        assert probe.unconfined(f"limit {neighbour.pid}") == 1
    bot = probe.start()
    assert tell(bot, "write /proc/1/mem") == tell(bot, "limit 1") == 0


def test_nothing_is_left_for_the_opponent_or_the_next_match(probe):
    assert probe.unconfined("leave note") == probe.unconfined("find note") == 1
    earlier = probe.start()
    assert tell(earlier, "leave note") == tell(earlier, "find note") == 1
    assert probe.confined("find note") == 0
    earlier.close()
    assert probe.confined("find note") == 0


def test_a_bot_stays_one_process_and_a_build_need_not(probe):
    assert probe.unconfined("fork") == probe.in_build("fork 0") == 1
    assert probe.confined("fork") == 0


def test_threads_work_up_to_their_limit(probe):
    assert probe.unconfined("threads 100") == 100
    # The main thread is one of the 64, and each bot has its own.
    assert probe.confined("threads 100") == probe.confined("threads 100") == 63


def test_a_bot_keeps_to_the_core_that_it_is_given(probe):
    cores = os.sched_getaffinity(0)
    need(len(cores) > 1, "this machine has one core")
    os.sched_setaffinity(0, {max(cores)})
    try:
        assert probe.unconfined("cores") > 1
        assert probe.confined("cores") == 1
    finally:
        os.sched_setaffinity(0, cores)


@pytest.mark.parametrize("line", ["timer", "input-signal"])
def test_a_stopped_bot_has_no_way_to_wake_itself(probe, line):
    assert probe.unconfined(line) == 1
    assert probe.confined(line) == 0


def test_scratch_space_ends_at_its_limit(probe):
    assert probe.unconfined("fill 20") == 20
    assert probe.confined("fill 20") == 16


def test_empty_files_count_as_scratch_space(probe):
    assert probe.unconfined("files 3000") == 3000
    try:
        refused = probe.confined("files 3000", scratch_mb=1) <= 1024
    except ProgramError as failure:
        refused = "1 MB of scratch" in failure.detail
    assert refused


def test_memory_within_the_limit_is_free_to_use(probe):
    bot = probe.start(memory_mb=64)
    assert tell(bot, "reserve 4000") == tell(bot, "hold 48") == 1


@pytest.mark.parametrize("line", ["hold 80", "hold-without-main 80", "allocate 80", "share 1"])
def test_memory_past_the_limit_or_out_of_sight_ends_the_bot(probe, line):
    assert probe.unconfined(line) == 1
    failure = failure_of(probe, line, memory_mb=64)
    assert failure.kind == "memory"
    assert "64 MB" in failure.detail


def test_memory_cannot_be_hidden_in_a_file_with_no_name(probe):
    assert probe.unconfined("memory-file") == 1
    assert probe.confined("memory-file") == 0


def test_a_reply_ends_at_its_limit(probe):
    bot = probe.start()
    assert len(bot.ask(b"long-line 4095\n", 5000)[0]) == 4096
    with pytest.raises(ProgramError, match="4 KB") as caught:
        bot.ask(b"long-line 4096\n", 5000)
    assert caught.value.kind == "overlong"


def test_a_flood_of_standard_error_is_cut_and_the_answer_counts(probe):
    bot = probe.start()
    assert tell(bot, "log 1048576") == 1
    bot.close()
    head, notice, tail = bot.take_log().split("\n")
    assert head == tail == "x" * 32768
    assert "983,040 bytes are left out" in notice


def test_a_bot_that_signals_its_whole_group_harms_only_itself(probe):
    bystander = probe.start()
    assert failure_of(probe, "kill-group").kind == "crash"
    assert tell(bystander, "echo 1") == 1


def test_a_bot_that_never_exits_does_not_outlive_its_match(probe):
    name = secrets.token_hex(8)
    bot = probe.start("./probe", name)
    assert tell(bot, "stay") == 1
    assert processes_named(name)
    bot.close()
    assert not processes_named(name)


WORKER = """
import os, subprocess, sys, time
from pathlib import Path
from aloka_sandbox.interface import Command
from aloka_sandbox.limits import Limits
from aloka_sandbox.sandboxes import SANDBOXES

sandbox, folder, control = sys.argv[1:]
unconfined = subprocess.Popen(["./probe", "stay", control], cwd=folder, stdout=subprocess.PIPE)
unconfined.stdout.readline()
command = Command(("./probe", os.environ["BOT_NAME"]), Path(folder))
running, stopped = (SANDBOXES[sandbox]().start(command, Limits()) for _ in range(2))
for bot in (running, stopped):
    bot.ask(b"stay\\n", 20000)
stopped.pause()
print(unconfined.pid, flush=True)
time.sleep(600)
"""


def test_a_bot_does_not_outlive_a_killed_worker(probe):
    name, control = secrets.token_hex(8), secrets.token_hex(8)
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, probe.sandbox.name, probe.folder, control],
        cwd=CHECKOUT,
        env={**os.environ, "BOT_NAME": name},
        stdout=subprocess.PIPE,
    ) as worker:
        try:
            unconfined = int(worker.stdout.readline())
            probe.running.callback(os.kill, unconfined, 9)
            assert len(processes_named(name)) >= 2
        finally:
            worker.kill()
    assert soon(lambda: not processes_named(name))
    assert processes_named(control) == [unconfined]


def test_nothing_that_a_build_starts_outlives_it(probe):
    name = secrets.token_hex(8)
    done = probe.build(f"setsid ./probe stay {name} >up & until [ -s up ]; do sleep 0.01; done")
    assert (done.exit_code, (probe.folder / "up").read_text()) == (0, "1\n")
    assert not processes_named(name)


def test_a_build_cannot_leave_a_link_for_the_worker_to_follow(probe, open_folder):
    script = f"ln -s {open_folder}/secret link && test -L link"
    assert probe.build(script).exit_code == 0
    assert not (probe.folder / "link").is_symlink()
    subprocess.run(script, shell=True, cwd=probe.folder, check=True)
    assert (probe.folder / "link").read_text() == "secret"


@pytest.mark.parametrize(
    ("script", "limit", "exceeded"),
    [
        ("./probe sleep 3000", {"build_seconds": 1}, "time"),
        (
            "for n in 1 2 3; do ./probe hold 30 >$n & done; "
            "until [ -s 1 -a -s 2 -a -s 3 ]; do sleep 0.01; done",
            {"build_memory_mb": 64},
            "memory",
        ),
        ("head -c 5M /dev/zero >a", {"build_space_mb": 4}, "space"),
        (
            "for n in 1 2 3; do head -c 2M /dev/zero >$n || exit; done",
            {"build_space_mb": 4},
            "space",
        ),
        ("for n in 1 2 3; do truncate -s 2M $n; done", {"build_space_mb": 4}, "space"),
    ],
    ids=["time", "memory", "one-file", "many-files", "sparse-files"],
)
def test_a_build_ends_at_each_of_its_limits(probe, script, limit, exceeded):
    stopped = probe.build(script, **limit)
    assert stopped.exceeded == exceeded
    assert stopped.exit_code != 0
    control = probe.build(script)
    assert (control.exit_code, control.exceeded) == (0, None)

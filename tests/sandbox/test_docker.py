"""What only the Docker sandbox has: containers, their image, and the wall clock."""

import io
import json
import os
import socket
import subprocess
import sys
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aloka_sandbox.errors import ProgramError, SandboxFaultError
from aloka_sandbox.sandboxes import choose_sandbox
from aloka_sandbox.sandboxes.docker import container, launcher
from aloka_sandbox.sandboxes.docker.sandbox import DockerSandbox
from aloka_sandbox.sandboxes.docker.streams import MarkedStream
from tests.support.images import BOT, base_image, docker
from tests.support.parts import CHECKOUT
from tests.support.probes import Probe, soon, tell
from tests.support.sandboxes import working_sandbox

MARK = b"\0abcdef"


@pytest.fixture
def probe(probe_program, tmp_path):
    probe = Probe(working_sandbox("docker"), probe_program, tmp_path)
    with probe.running:
        yield probe


def containers_of(pid):
    label = f"label={container.LABEL}={socket.gethostname()}:{pid}"
    return docker("ps", "--all", "--quiet", "--filter", label).split()


@given(st.lists(st.sampled_from([b"\0", b"\0ab", b"line\n", b"cde"])), st.integers(1, 12))
def test_output_passes_whole_however_the_mark_is_cut(pieces, size):
    output = b"".join(pieces)
    sent = output + MARK + b"\x89\0"
    stream = MarkedStream(MARK)
    passed = [stream.feed(sent[start : start + size]) for start in range(0, len(sent), size)]
    assert (b"".join(passed), stream.outcome) == (output, b"\x89\0")


def test_a_line_is_never_held_back():
    assert MarkedStream(MARK).feed(b"\0a\n") == b"\0a\n"


def test_what_comes_back_from_a_build_stays_in_its_folder(tmp_path):
    stream, folder = io.BytesIO(), tmp_path / "build"
    folder.mkdir()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        link = tarfile.TarInfo("link")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path)
        archive.addfile(link)
        for name in ("../up", f"{tmp_path}/absolute", "kept"):
            archive.addfile(tarfile.TarInfo(name))
    stream.seek(0)
    launcher.unpack(stream, folder)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["build", "kept"]


def test_the_sites_image_has_the_same_toolchains_as_the_bots():
    def steps(path):
        return [line for line in path.read_text().splitlines() if not line.startswith("#")]

    bots = steps(CHECKOUT / "sandbox/aloka_sandbox/sandboxes/docker/Dockerfile")
    assert steps(CHECKOUT / "Dockerfile")[: len(bots)] == bots


def test_a_daemon_on_another_machine_is_refused(monkeypatch):
    monkeypatch.setenv("DOCKER_HOST", "ssh://elsewhere.invalid")
    with pytest.raises(SandboxFaultError, match="on this machine"):
        choose_sandbox("docker")


@pytest.mark.slow
@pytest.mark.timeout(1500)
class TestWithDocker:
    def test_a_container_has_no_privilege_and_goes_with_its_volumes(self, probe):
        bot = probe.start()
        (name,) = containers_of(os.getpid())
        details = json.loads(docker("inspect", name))[0]
        host = details["HostConfig"]
        assert (host["NetworkMode"], host["CapDrop"], host["Binds"]) == ("none", ["ALL"], None)
        assert host["ReadonlyRootfs"]
        assert host["Memory"] == host["MemorySwap"] > 0
        (volume,) = (mount["Name"] for mount in details["Mounts"])
        bot.close()
        assert not containers_of(os.getpid())
        assert volume not in docker("volume", "ls", "--quiet")

    def test_a_killed_worker_leaves_no_container(self, probe):
        script = (
            "import pathlib, sys; from aloka_sandbox.interface import Command, Limits\n"
            "from aloka_sandbox.sandboxes import choose_sandbox\n"
            "command = Command(('./probe',), pathlib.Path(sys.argv[1]))\n"
            "bot = choose_sandbox('docker').start(command, Limits())\n"
            "print(bot.ask(b'stay\\n', 9000), flush=True); input()"
        )
        line = [sys.executable, "-c", script, probe.folder]
        with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as worker:
            worker.stdout.readline()
            assert containers_of(worker.pid)
            worker.kill()
        assert soon(lambda: not containers_of(worker.pid))

    def test_a_container_that_never_started_is_swept_up(self, probe, monkeypatch):
        label = f"{container.LABEL}={socket.gethostname()}:{os.getpid()}"
        name = docker("create", "--label", label, BOT, "true")
        probe.sandbox.check()
        assert containers_of(os.getpid()) == [name[:12]]
        # Only ours: other tests may be starting containers at this moment.
        monkeypatch.setattr(container, "LABEL", label)
        monkeypatch.setattr(container, "_ABANDONED_SECONDS", -1)
        with container.connect() as client:
            container.remove_abandoned(client)
        assert name not in docker("ps", "--all", "--quiet", "--no-trunc")

    def test_out_of_sight_bots_play_by_the_wall_clock_within_their_limits(self, probe, monkeypatch):
        assert "Clock: processor time" in probe.sandbox.check()
        monkeypatch.setattr(container.Container, "_find_program", lambda self: None)
        assert "Clock: wall time" in probe.sandbox.check()

        bot = probe.start()
        assert bot.ask(b"sleep 300\n", 20_000)[1] >= 150
        with pytest.raises(ProgramError, match="no answer within 100 ms") as caught:
            tell(bot, "sleep 900", 100)
        assert caught.value.kind == "timeout"
        for line in ("hold 80", "hold-without-main 200"):
            with pytest.raises(ProgramError, match="memory limit of 64 MB"):
                probe.confined(line, memory_mb=64)

    def test_docker_is_chosen_where_bubblewrap_fails(self, probe, monkeypatch):
        monkeypatch.delenv("ALOKA_SANDBOX", raising=False)
        monkeypatch.setattr("shutil.which", lambda *arguments, **options: None)
        assert choose_sandbox().name == "docker"

    def test_a_missing_image_names_the_command_that_builds_it(self, probe):
        name = f"aloka-test-{os.getpid()}"
        with pytest.raises(SandboxFaultError, match="`aloka image`"):
            DockerSandbox(name).check()
        line = [sys.executable, "-m", "aloka", "image", "--base", base_image()]
        subprocess.run(line, env={**os.environ, "ALOKA_BOT_IMAGE": name}, check=True)
        probe.running.callback(docker, "rmi", "--no-prune", name)
        assert name in DockerSandbox(name).check()

    def test_an_image_that_cannot_run_the_launcher_is_a_fault(self, probe):
        with pytest.raises(SandboxFaultError, match="python3"):
            DockerSandbox(base_image()).check()
        assert not containers_of(os.getpid())

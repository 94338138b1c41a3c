"""Builds and bots in Docker's containers."""

import os
import select
import shutil
from contextlib import suppress
from functools import cached_property, partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.interface import Command, Completed, Process, Restarter
from aloka_sandbox.limits import KB, Limits
from aloka_sandbox.sandboxes.build_space import judge_build
from aloka_sandbox.sandboxes.confined import Ending, as_fault
from aloka_sandbox.sandboxes.docker import launcher
from aloka_sandbox.sandboxes.docker.container import Container, remove_abandoned
from aloka_sandbox.sandboxes.docker.daemon import connect, docker_faults, virtual_cores
from aloka_sandbox.sandboxes.docker.image import find_image, image_name
from aloka_sandbox.sandboxes.log import Log
from aloka_sandbox.sandboxes.policy import Policy, build_policy
from aloka_sandbox.sandboxes.starting import expect_echo, start_bot
from aloka_sandbox.sandboxes.timing.clocks import BuildPatience

_LOOK_MS = 50


class DockerSandbox:
    name = "docker"
    uses_host_toolchains = False

    def __init__(self, image: str | None = None) -> None:
        self._image_name = image or image_name()

    @property
    def fingerprint(self) -> str:
        return f"{self.name}-{self._image}"

    @property
    def most_cores(self) -> int | None:
        return virtual_cores()

    def check(self) -> str:
        with docker_faults("describe itself"), connect() as client:
            about = client.info()
            remove_abandoned(client)
        if not (about.get("MemoryLimit") and about.get("PidsLimit")):
            raise SandboxFaultError(
                "This Docker cannot limit a container's memory and processes. Give it the memory "
                "and pids controllers: see `docker info` for what is missing."
            )
        with as_fault("make a temporary folder"), TemporaryDirectory(prefix="aloka-") as folder:
            process = start_bot(self._launch, Command(("cat",), Path(folder)), Limits(), False)
            expect_echo(process)
        clock = "processor time"
        if not process.has_processor_clock:
            clock = (
                "wall time, since the worker cannot see or signal the containers' processes, so "
                "a busy machine costs bots time. A worker in a container needs `pid: host`"
            )
        return f"Docker {about['ServerVersion']}, image {self._image_name}. Clock: {clock}."

    def run(self, command: Command, limits: Limits) -> Completed:
        log = Log(limits.log_kb * KB)
        with as_fault("run a build"), TemporaryFile() as results:
            container = self._launch(command, build_policy(limits))
            try:
                code, exceeded = _await_build(container, log, results, limits.build_seconds)
            finally:
                container.kill()
                container.release()
            if exceeded:
                return judge_build(code or 1, log.take(), exceeded, command.folder, limits)
            results.seek(0)
            _empty(command.folder)
            launcher.unpack(results, command.folder)
            return judge_build(code, log.take(), None, command.folder, limits)

    def start(self, command: Command, limits: Limits, *, fatal_forks: bool = False) -> Process:
        return start_bot(self._launch, command, limits, fatal_forks)

    def restarter(self, command: Command, limits: Limits) -> Restarter:
        return Restarter(partial(self.start, command, limits))

    def _launch(self, command: Command, policy: Policy) -> Container:
        return Container(self._image, command, policy)

    @cached_property
    def _image(self) -> str:
        """By id, so that bots run where they were built even if the name moves on."""
        with docker_faults("look for its image"), connect() as client:
            return find_image(client, self._image_name)


def _await_build(container: Container, log: Log, results: IO[bytes], seconds: int) -> Ending:
    poller = select.poll()
    poller.register(container.stdout, select.POLLIN)
    poller.register(container.stderr, select.POLLIN)
    # The launcher holds the build to its limits, since the worker may not see its processes.
    patience = BuildPatience(seconds)
    while True:
        poller.poll(_LOOK_MS)
        # Once the folder is on its way back, the build has ended.
        if not results.tell():
            patience.check()
        log.drain(container.stderr)
        with suppress(BlockingIOError):
            if not results.write(os.read(container.stdout, 1 << 20)):
                log.drain(container.stderr)
                return container.ending()


def _empty(folder: Path) -> None:
    for path in folder.iterdir():
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()

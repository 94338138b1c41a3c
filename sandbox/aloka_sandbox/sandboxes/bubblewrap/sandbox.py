"""Builds and bots under bubblewrap."""

import os
import platform
import re
import select
import shutil
import subprocess
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.interface import Command, Completed, Process, Restarter
from aloka_sandbox.limits import KB, Limits
from aloka_sandbox.sandboxes import bot_failures
from aloka_sandbox.sandboxes.bubblewrap import cgroups, fixes, folders
from aloka_sandbox.sandboxes.bubblewrap.file_system import view_arguments
from aloka_sandbox.sandboxes.bubblewrap.jail import Jail
from aloka_sandbox.sandboxes.bubblewrap.restarting import SandboxKeeper
from aloka_sandbox.sandboxes.build_space import judge_build
from aloka_sandbox.sandboxes.confined import Exceeded, as_fault
from aloka_sandbox.sandboxes.log import Log
from aloka_sandbox.sandboxes.policy import NOBODY, Policy, build_policy
from aloka_sandbox.sandboxes.starting import expect_echo, start_bot
from aloka_sandbox.sandboxes.timing.build_clock import BuildClock
from aloka_sandbox.sandboxes.timing.clocks import BuildPatience, now

_MEMORY_LOOK_SECONDS = 0.02
_SPACE_LOOK_SECONDS = 0.25


class BubblewrapSandbox:
    name = "bubblewrap"
    uses_host_toolchains = True
    most_cores = None

    def __init__(self, hidden: Sequence[Path] = ()) -> None:
        self._hidden = tuple(folder.resolve() for folder in hidden)

    @property
    def fingerprint(self) -> str:
        return "-".join((self.name, platform.machine(), *platform.libc_ver()))

    def check(self) -> str:
        with as_fault("make a temporary folder"), TemporaryDirectory(prefix="aloka-") as folder:
            expect_echo(self.start(Command(("cat",), Path(folder)), Limits()))
        memory = "watched"
        if parent := cgroups.given_cgroup():
            cgroups.remove_abandoned(parent)
            memory = "watched and capped by a cgroup"
        user = "nobody" if os.geteuid() == 0 else "this user"
        return (
            f"bubblewrap {self._version}, with namespaces and seccomp. Bots run as {user}. "
            f"Memory is {memory}. Clock: processor time."
        )

    def run(self, command: Command, limits: Limits) -> Completed:
        policy = build_policy(limits)
        with as_fault("run a build"):
            user = (NOBODY, NOBODY) if os.geteuid() == 0 else (os.geteuid(), os.getegid())
            folders.hand_over(command.folder, *user)
            try:
                code, output, exceeded = self._supervise(command, policy, limits)
            finally:
                folders.hand_over(command.folder, os.geteuid(), os.getegid())
            if not exceeded and folders.holds_more_than(command.folder, policy.scratch_bytes):
                code, exceeded = code or 1, "space"
            return judge_build(code, output, exceeded, command.folder, limits)

    def start(self, command: Command, limits: Limits, *, fatal_forks: bool = False) -> Process:
        return start_bot(self._launch, command, limits, fatal_forks)

    def restarter(self, command: Command, limits: Limits) -> Restarter:
        keeper = SandboxKeeper(self._launch, command, limits)
        return Restarter(keeper.start, keeper.close)

    def _launch(self, command: Command, policy: Policy, socket: int | None = None) -> Jail:
        if os.geteuid() == 0:
            folders.make_readable(command.folder)
        # Before version 0.7 a tmpfs has no size, and inspections alone hold that limit.
        can_size = tuple(map(int, self._version.split(".")[:2])) >= (0, 7)
        view = view_arguments(command, policy, self._hidden, can_size)
        return Jail(self._bwrap, view, command, policy, socket)

    def _supervise(
        self, command: Command, policy: Policy, limits: Limits
    ) -> tuple[int, str, Exceeded | None]:
        log = Log(limits.log_kb * KB)
        merged = ("/bin/sh", "-c", 'exec "$@" 2>&1', "aloka", *command.argv)
        jail = self._launch(
            Command(merged, command.folder, command.mounts, command.environment), policy
        )
        try:
            jail.close_input()
            exceeded = _await_build(jail, log, command.folder, policy, limits)
            if exceeded:
                return bot_failures.KILLED, log.take(), exceeded
            ending = jail.ending()
            return ending.code, log.take(), ending.exceeded
        finally:
            jail.kill()
            jail.release()

    @cached_property
    def _bwrap(self) -> str:
        if path := shutil.which("bwrap") or shutil.which("bwrap", path=os.defpath):
            return path
        raise SandboxFaultError(fixes.NOT_INSTALLED)

    @cached_property
    def _version(self) -> str:
        answer = subprocess.run([self._bwrap, "--version"], capture_output=True, text=True)
        if found := re.search(r"\d+\.\d+(\.\d+)?", answer.stdout):
            return found[0]
        raise SandboxFaultError(fixes.explain(answer.stderr.strip()))


def _await_build(
    jail: Jail, log: Log, folder: Path, policy: Policy, limits: Limits
) -> Exceeded | None:
    poller = select.poll()
    poller.register(jail.stdout, select.POLLIN)
    clock = BuildClock(jail.proc, limits.build_seconds, limits.build_idle_seconds)
    patience = BuildPatience(limits.build_seconds)
    next_memory_look = next_space_look = 0.0
    while log.drain(jail.stdout):
        if exceeded := clock.exceeded():
            return exceeded
        patience.check()
        moment = now()
        if moment >= next_memory_look:
            next_memory_look = moment + _MEMORY_LOOK_SECONDS
            if jail.memory_overflows():
                return "memory"
        if moment >= next_space_look:
            if jail.scratch_overflows() or folders.holds_more_than(folder, policy.scratch_bytes):
                return "space"
            next_space_look = now() + _SPACE_LOOK_SECONDS
        poller.poll(_MEMORY_LOOK_SECONDS * 1000)
    return None

"""New processes of one bot in a sandbox that is kept, which is several times quicker.

No other bot ever runs in it. It is kept only while the bot has left no trace there.
"""

import os
import select
import signal
import socket
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.interface import Command, Process
from aloka_sandbox.languages.python_host import interpreter
from aloka_sandbox.limits import Limits
from aloka_sandbox.sandboxes.bot_failures import KILLED
from aloka_sandbox.sandboxes.bubblewrap.jail import Jail, is_waiting_for_input
from aloka_sandbox.sandboxes.confined import Confined, Ending
from aloka_sandbox.sandboxes.host_process import Watch, only_child
from aloka_sandbox.sandboxes.pipes import await_ready, read_complaint, read_until
from aloka_sandbox.sandboxes.policy import Policy, environment_of
from aloka_sandbox.sandboxes.starting import start_bot
from aloka_sandbox.sandboxes.syscalls import build_filters

STARTS_BEFORE_KEEPING = 4
"""A kept sandbox takes as long to make as that many others, and most bots start only once."""

Launch = Callable[[Command, Policy, int | None], Jail]


class SandboxKeeper:
    def __init__(self, launch: Launch, command: Command, limits: Limits) -> None:
        self._launch, self._command, self._limits = launch, command, limits
        self._starts = 0
        self._kept: _KeptJail | None = None

    def start(self) -> Process:
        return start_bot(self._confine, self._command, self._limits, fatal_forks=False)

    def close(self) -> None:
        self._drop()
        self._starts = 0

    def _confine(self, command: Command, policy: Policy) -> Confined:
        self._starts += 1
        if self._starts == STARTS_BEFORE_KEEPING + 1:
            # Only speed is lost if Aloka's own Python does not run in a sandbox.
            with suppress(SandboxFaultError):
                self._kept = _KeptJail(self._launch, command, policy)
        if self._kept and self._kept.is_as_new():
            return _Respawned(self._kept)
        self._drop()
        return self._launch(command, policy, None)

    def _drop(self) -> None:
        kept, self._kept = self._kept, None
        if kept:
            kept.close()


class _KeptJail:
    def __init__(self, launch: Launch, command: Command, policy: Policy) -> None:
        self.is_idle = True
        with ExitStack() as held:
            self.socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            held.enter_context(self.socket)
            with theirs:
                respawner = _respawner(command, policy, theirs.fileno())
                outer = replace(policy, filters=build_filters())
                self.jail = launch(respawner, outer, theirs.fileno())
            held.callback(self.jail.release)
            held.callback(self.jail.kill)
            self._untouched = self.jail.scratch_state()
            self.receive()
            self.close = held.pop_all().close

    def is_as_new(self) -> bool:
        return self.is_idle and self.jail.scratch_state() == self._untouched

    def receive(self) -> bytes:
        await_ready(self.socket.fileno(), select.POLLIN)
        with suppress(ConnectionError):
            if message := self.socket.recv(16):
                return message
        raise SandboxFaultError("The sandbox was ended from outside.")


class _Respawned:
    """One process of the bot."""

    def __init__(self, kept: _KeptJail) -> None:
        self.watch: Watch | None = None
        self.relays: list[int] = []
        self._kept = kept
        self._code: int | None = None
        self._is_spoilt = kept.is_idle = False
        with ExitStack() as held, ExitStack() as theirs:
            self._input = held.enter_context(ExitStack())
            pipes = kept.jail.open_pipes(self._input, held, theirs)
            (self.stdin, self.stdout, self.stderr), their_ends = pipes
            socket.send_fds(kept.socket, [b"."], their_ends)
            theirs.close()
            if not read_until(self.stdout, b"\n"):
                raise SandboxFaultError(f"A bot did not restart. {read_complaint(self.stderr)}")
            assert kept.jail.watch
            self.watch = Watch(only_child(kept.jail.watch.pid))
            held.callback(self.watch.close)
            os.write(self.stdin, b"\n")
            self._held = held.pop_all()

    def scratch_overflows(self) -> bool:
        return self._kept.jail.scratch_overflows()

    def is_waiting_for_input(self) -> bool:
        return is_waiting_for_input(self)

    def ending(self) -> Ending:
        # A cgroup remembers that it has killed, and would blame a later process.
        self._is_spoilt = self._exit_code() == KILLED
        return self._kept.jail.explain_ending(self._exit_code())

    def close_input(self) -> None:
        self._input.close()

    def kill(self) -> None:
        assert self.watch
        self.watch.signal(signal.SIGKILL)
        with suppress(SandboxFaultError):
            self._exit_code()
            self._kept.is_idle = not self._is_spoilt

    def release(self) -> None:
        self._held.close()

    def _exit_code(self) -> int:
        if self._code is None:
            self._code = int(self._kept.receive())
        return self._code


def _respawner(command: Command, policy: Policy, descriptor: int) -> Command:
    python, source = interpreter(), Path(__file__).with_name("respawner.py").read_text("utf-8")
    argv = (
        *(python.program, "-I", "-S", "-X", "utf8", "-c", source, str(descriptor)),
        " ".join(rules.hex() for rules in policy.filters),
        *(f"{name}={value}" for name, value in environment_of(command).items()),
        *("--", *command.argv),
    )
    mounts = tuple(dict.fromkeys((*command.mounts, *python.mounts)))
    return Command(argv, command.folder, mounts, python.environment)

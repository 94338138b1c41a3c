"""One start of bubblewrap.

Three processes take part. `bwrap` is the worker's child and dies with it. Its child is the first
process of the new namespaces; when that ends, the kernel ends all inside. Below it, a shell greets
the worker and waits. The greeting proves that the sandbox stands, so an earlier failure is a fault
and a later one is the program's. While the shell waits, the worker sets its limits from outside.
Then the shell becomes the program.

A root worker must not run programs as root: the limit on threads would not hold. Nor can it start
`bwrap` as another user, who could not reach a toolchain under /root. So it maps two users into the
namespace, lets `bwrap` mount as root, and has `setpriv` become nobody before the shell starts.
"""

import fcntl
import json
import os
import re
import resource
import signal
import subprocess
import termios
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from aloka_sandbox.errors import SandboxFaultError
from aloka_sandbox.interface import SCRATCH_FOLDER, Command
from aloka_sandbox.sandboxes import bot_failures
from aloka_sandbox.sandboxes.bubblewrap.cgroups import MemoryCgroup, given_cgroup
from aloka_sandbox.sandboxes.bubblewrap.fixes import CANNOT_LEAVE_ROOT, explain
from aloka_sandbox.sandboxes.bubblewrap.launch_group import launch_group
from aloka_sandbox.sandboxes.confined import Confined, Ending
from aloka_sandbox.sandboxes.host_process import Watch, host_memory_kills, only_child, usage_of
from aloka_sandbox.sandboxes.pipes import PATIENCE_SECONDS, open_pipe, read_complaint, read_until
from aloka_sandbox.sandboxes.policy import INODE_BYTES, NOBODY, Policy, environment_of

_ISOLATION = (
    *("--unshare-user", "--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts"),
    *("--unshare-cgroup-try", "--hostname", "aloka", "--die-with-parent", "--cap-drop", "ALL"),
    # Otherwise a signal to the bot's own process group would reach `bwrap`, and look like a fault.
    "--new-session",
)
_LEAVE_ROOT = (
    *("--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--", "/usr/bin/setpriv"),
    *(f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups", "--inh-caps=-all"),
)
# The environment is set here, last of all, so that none of it reaches a process that is still root.
_GREET_AND_WAIT = (
    'echo; read -r _ || exit; unset PWD; while [ "$1" != -- ]; do export "$1"; shift; done; '
    'shift; exec "$@"'
)

_KERNEL = tuple(map(int, re.findall(r"\d+", os.uname().release)[:2]))
_COUNTS_TASKS_BY_NAMESPACE = _KERNEL >= (5, 14)
"""Older kernels count all that the user runs anywhere. There, only inspections count threads."""


class Jail:
    def __init__(
        self, bwrap: str, view: Sequence[str], command: Command, policy: Policy, socket: int | None
    ) -> None:
        """With a `socket`, which it inherits, the program is itself the first process."""
        self._socket = socket
        self.watch: Watch | None = None
        self.relays: list[int] = []
        self._policy = policy
        self._as_root = os.geteuid() == 0
        self._held = ExitStack()
        self._input = ExitStack()
        self._held.push(self._input)
        self._bwrap: subprocess.Popen[bytes] | None = None
        self._first: Watch | None = None
        self._cgroup: MemoryCgroup | None = None
        self._memory_kills = host_memory_kills()
        try:
            with launch_group() as self._group:
                self._launch(bwrap, view, command)
        except BaseException:
            self.kill()
            self.release()
            raise

    def scratch_overflows(self) -> bool:
        scratch = os.fstatvfs(self._scratch)
        files = (scratch.f_files - scratch.f_ffree) * INODE_BYTES
        contents = (scratch.f_blocks - scratch.f_bfree) * scratch.f_frsize
        return max(files, contents) > self._policy.scratch_bytes

    def scratch_state(self) -> object:
        """Changes when the program does anything there."""
        return os.fstat(self._scratch).st_ctime_ns, os.fstatvfs(self._scratch)

    @property
    def proc(self) -> Path:
        """Lists the processes inside, and no others."""
        return Path(self._root, "proc")

    def memory_overflows(self) -> bool:
        """For builds: the sum over all processes inside."""
        # The view closes as the sandbox ends.
        with suppress(OSError):
            processes = self.proc.glob("[0-9]*")
            used = sum(usage_of(str(process)).memory_bytes for process in processes)
            return used > self._policy.memory_bytes
        return False

    def is_waiting_for_input(self) -> bool:
        return is_waiting_for_input(self)

    def ending(self) -> Ending:
        assert self._bwrap
        code = self._bwrap.wait()
        if code < 0:
            raise SandboxFaultError(f"The sandbox was ended from outside, by signal {-code}.")
        return self.explain_ending(code)

    def explain_ending(self, code: int) -> Ending:
        if code and self._cgroup and self._cgroup.has_killed():
            return Ending(code, "memory")
        if code == bot_failures.KILLED and host_memory_kills() > self._memory_kills:
            raise SandboxFaultError(
                "The machine ran out of memory and killed a program that was within its limit. "
                "Run fewer workers, or lower ALOKA_MAX_MEMORY_MB."
            )
        return Ending(code)

    def close_input(self) -> None:
        self._input.close()

    def kill(self) -> None:
        if self._first:
            self._first.signal(signal.SIGKILL)
            self._first.wait(PATIENCE_SECONDS)
        elif self._bwrap and self._bwrap.returncode is None:
            os.killpg(self._group, signal.SIGKILL)
        if self._bwrap:
            self._bwrap.wait()

    def release(self) -> None:
        self._held.close()

    def open_pipes(
        self, our_input: ExitStack, ours: ExitStack, theirs: ExitStack
    ) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
        """For a program's input, output and errors: our ends, and then its own."""
        stdin, writing = open_pipe(theirs, our_input)
        reading, stdout = open_pipe(ours, theirs)
        logging, stderr = open_pipe(ours, theirs)
        for pipe in (writing, reading, logging):
            os.set_blocking(pipe, False)
            if self._as_root:
                # Programs open /dev/stdin by name, which takes the pipe's permission.
                os.fchmod(pipe, 0o666)
        return (writing, reading, logging), (stdin, stdout, stderr)

    def _launch(self, bwrap: str, view: Sequence[str], command: Command) -> None:
        with ExitStack() as theirs:
            ours, (stdin, stdout, stderr) = self.open_pipes(self._input, self._held, theirs)
            self.stdin, self.stdout, self.stderr = ours
            report, reporting = open_pipe(self._held, theirs)
            passed = [reporting]
            arguments = [bwrap, *_ISOLATION, *view, "--info-fd", str(reporting)]
            if self._socket is not None:
                passed.append(self._socket)
                arguments.append("--as-pid-1")
            for rules in self._policy.filters:
                passed.append(_pipe_holding(rules, theirs))
                arguments += ["--add-seccomp-fd", str(passed[-1])]
            if self._as_root:
                awaiting_users, users_mapped = open_pipe(theirs, self._held)
                passed.append(awaiting_users)
                arguments += ["--userns-block-fd", str(awaiting_users), *_LEAVE_ROOT]
            variables = [f"{name}={value}" for name, value in environment_of(command).items()]
            arguments += ["--", "/bin/sh", "-c", _GREET_AND_WAIT, "aloka", *variables, "--"]
            self._bwrap = subprocess.Popen(
                [*arguments, *command.argv],
                stdin=stdin,
                stdout=stdout,
                stderr=stderr,
                pass_fds=passed,
                env={},
                cwd="/",
                # Ctrl-C is for the worker. A bot that it killed would seem to have crashed.
                process_group=self._group,
            )

        first = json.loads(self._await(report, b"}"))["child-pid"]
        try:
            self._first = self._watching(first)
            if self._as_root:
                _map_users(first)
                os.write(users_mapped, b"\n")
        except ProcessLookupError:
            raise self._refusal() from None
        self._await(self.stdout, b"\n")

        self.watch = self._watching(only_child(first)) if self._socket is None else self._first
        self._root = f"/proc/{self.watch.pid}/root"
        self._scratch = os.open(self._root + SCRATCH_FOLDER, os.O_PATH)
        self._held.callback(os.close, self._scratch)
        self._restrain(self.watch.pid)
        os.write(self.stdin, b"\n")

    def _restrain(self, pid: int) -> None:
        limits = self._policy.resource_limits
        if _COUNTS_TASKS_BY_NAMESPACE:
            # The first process counts too, where it has the same user.
            with_first = not self._as_root or self._socket is not None
            limits[resource.RLIMIT_NPROC] = self._policy.tasks + with_first
        for name, wanted in limits.items():
            _, ceiling = resource.getrlimit(name)
            value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
            resource.prlimit(pid, name, (value, value))
        # If the host runs out of memory, it should kill a program before the site or database.
        with suppress(OSError):
            Path(f"/proc/{pid}/oom_score_adj").write_text("1000")
        if parent := given_cgroup():
            self._cgroup = MemoryCgroup(parent, pid, self._policy.hard_memory_bytes)
            self._held.callback(self._cgroup.remove)

    def _watching(self, pid: int) -> Watch:
        watch = Watch(pid)
        self._held.callback(watch.close)
        return watch

    def _await(self, descriptor: int, ending: bytes) -> bytes:
        if received := read_until(descriptor, ending):
            return received
        raise self._refusal()

    def _refusal(self) -> SandboxFaultError:
        self.kill()
        return SandboxFaultError(explain(read_complaint(self.stderr)))


def is_waiting_for_input(program: Confined) -> bool:
    assert program.watch
    unread = fcntl.ioctl(program.stdin, termios.FIONREAD, bytes(4))
    return not any(unread) and not program.watch.ready_threads()


def _map_users(pid: int) -> None:
    try:
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{pid}/{name}").write_text(f"0 0 1\n{NOBODY} {NOBODY} 1\n")
    except PermissionError as error:
        raise SandboxFaultError(CANNOT_LEAVE_ROOT) from error


def _pipe_holding(data: bytes, reader: ExitStack) -> int:
    with ExitStack() as writer:
        reading, writing = open_pipe(reader, writer)
        os.write(writing, data)
    return reading

"""What every sandbox offers. Languages and the arena know sandboxes only through this."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Protocol

from aloka_sandbox.limits import Limits

BOT_FOLDER = "/bot"
"""Where a command's folder appears inside the sandbox, and its working directory."""
SCRATCH_FOLDER = "/tmp"


@dataclass(frozen=True)
class Mount:
    """A file or folder of the host, shown read-only at `target`."""

    source: Path
    target: str


@dataclass(frozen=True)
class Command:
    """A program with all it may see, beyond the system's own libraries and tools."""

    argv: tuple[str, ...]
    folder: Path
    mounts: tuple[Mount, ...] = ()
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Completed:
    """How a build step ended. `exceeded` names the limit that stopped it, if one did."""

    exit_code: int
    output: str
    exceeded: Literal["time", "memory", "space"] | None = None
    was_idle: bool = False
    """Whether the time that it exceeded was spent asleep, and not at work."""


class Process(Protocol):
    """A confined bot. No method blocks on it, or reads from it, without a bound."""

    rival: "Process | None"
    """The opponent, which is stopped while this one thinks."""

    def send(self, data: bytes) -> None:
        """Queue input that needs no answer."""

    def ask(self, data: bytes, limit_ms: float) -> tuple[bytes, float]:
        """Send `data`; return the next line that is not blank, stripped, and the time charged.

        The charge covers all work since the previous answer. Raises `ProgramError`, after which
        the process is dead, or `SandboxFaultError`.
        """

    def pause(self) -> None:
        """Stop the process until it is next asked. Nothing watches a process that is not asked."""

    def take_starved_ms(self) -> float:
        """How long other programs kept it from its core, since the last call. Works after `close`.

        Only its time to answer counts, without the first answer and the one that was kept longest.
        """

    def take_log(self) -> str:
        """Standard error since the last call, cut in the middle if long. Works after `close`.

        Queued input is delivered first, and the program gets a few milliseconds to read it.
        """

    def close(self, *, end_input: bool = True) -> None:
        """Close the input, end the process and free all that it held. Safe to call twice.

        Without `end_input`, the process is ended while its input is still open.
        """


@dataclass(frozen=True)
class Restarter:
    """Gives one bot process after process. Close each before you start the next, and this last."""

    start: Callable[[], Process]
    close: Callable[[], None] = lambda: None
    """It can be used again afterwards, on other cores."""


class Sandbox(Protocol):
    name: str

    uses_host_toolchains: bool
    """False where compilers and interpreters come from an image."""

    @property
    def fingerprint(self) -> str:
        """Changes whenever builds made in this sandbox may no longer run in it."""

    @property
    def most_cores(self) -> int | None:
        """Where programs run in a virtual machine with fewer cores than the host, how many."""

    def check(self) -> str:
        """Start a program for real and describe the confinement, or raise `SandboxFaultError`."""

    def run(self, command: Command, limits: Limits) -> Completed:
        """Run a build step on the caller's cores, with a writable folder and any processes.

        Raises `SandboxFaultError` if the machine is too busy to let it finish.
        """

    def start(self, command: Command, limits: Limits, *, fatal_forks: bool = False) -> Process:
        """Start a bot on the caller's cores: its folder is read-only, and it stays one process.

        The bot may not outlive the calling thread. A refused fork leaves no trace of its own, so
        `fatal_forks` ends the bot instead: that is for finding out why a bot has failed.
        """

    def restarter(self, command: Command, limits: Limits) -> Restarter:
        """As `start`, for a bot that may need many processes. None finds anything of the last."""

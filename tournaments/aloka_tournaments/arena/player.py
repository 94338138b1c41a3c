"""A built bot, and the sandboxed process through which the referee talks to it."""

from dataclasses import dataclass

from aloka_engines.referee.game import Side
from aloka_engines.referee.player import Forfeit
from aloka_sandbox.building import Program
from aloka_sandbox.errors import Cause, ProgramError
from aloka_sandbox.interface import Process, Sandbox
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.language import Language
from aloka_sandbox.limits import Limits

_ADVICE: dict[Cause, str] = {
    "silent": (
        "Output that is not flushed never leaves the bot. {flush_hint} A bot is also silent if it "
        "waits for more input than it was sent."
    ),
    "unfinished-line": "Every answer ends with a newline. {flush_hint}",
    "static-data": "Make those arrays smaller.",
    "instruction": "Check any `#pragma GCC target`, and that every function returns its value.",
}


@dataclass(frozen=True)
class Contestant:
    name: str
    program: Program
    dialect: str

    @property
    def language(self) -> Language:
        return LANGUAGES[self.program.plan.language]


class SandboxedPlayer:
    """The referee's `Player`. It keeps the input and the log of the game in hand."""

    def __init__(self, contestant: Contestant, sandbox: Sandbox, limits: Limits) -> None:
        self._contestant = contestant
        self._restarter = sandbox.restarter(contestant.program.command, limits)
        self._process: Process | None = None
        self._input: list[bytes] = []
        self._log = ""
        self._starved_ms = 0.0
        self._reused = False
        self.side = Side(
            contestant.name, self, contestant.dialect, take_starved_ms=self._take_starved_ms
        )
        self.rival: SandboxedPlayer | None = None

    @property
    def requests(self) -> int:
        """How many it has been sent in this game."""
        return sum(map(bool, self._input))

    @property
    def was_spent(self) -> bool:
        """Whether a process from an earlier game could not begin this one.

        Which games share a process is our choice. So a bot that leaves or speaks once a game is
        over does not lose the next for it, but is greeted again in a new process.
        """
        return self._reused and self._process is None and self.requests == 1

    def send(self, data: bytes) -> None:
        self._input.append(data)
        (self._process or self._start()).send(data)

    def ask(self, data: bytes, limit_ms: float) -> tuple[bytes, float]:
        self._input.append(data)
        try:
            return (self._process or self._start()).ask(data, limit_ms)
        except ProgramError as error:
            raise self._forfeit(error) from None

    def restart(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close(end_input=self.side.dialect.expects_end_of_input)
            self._log += process.take_log()
            self._starved_ms += process.take_starved_ms()

    def close(self) -> None:
        """End its process, and free what was kept for the next."""
        try:
            self.side.dismiss()
        finally:
            self._restarter.close()

    def pause(self) -> None:
        if self._process:
            self._process.pause()

    def begin_game(self) -> None:
        self._input = []
        self._reused = self._process is not None

    def exact_input(self) -> str:
        return b"".join(self._input).decode()

    def take_log(self) -> str:
        log, self._log = self._log, ""
        return log + self._process.take_log() if self._process else log

    def _take_starved_ms(self) -> float:
        ms, self._starved_ms = self._starved_ms, 0.0
        return ms + self._process.take_starved_ms() if self._process else ms

    def _start(self) -> Process:
        process = self._process = self._restarter.start()
        if self.rival and (other := self.rival._process):
            process.rival, other.rival = other, process
        return process

    def _forfeit(self, error: ProgramError) -> Forfeit:
        advice = _ADVICE.get(error.cause, "") if error.cause else ""
        return Forfeit(
            "illegal" if error.kind == "overlong" else error.kind,
            error.detail,
            error.charged_ms,
            advice.format(flush_hint=self._contestant.language.flush_hint),
        )

"""The champion's process, as it follows the games of an adjudicated match."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from aloka_engines.rulesets import State
from aloka_sandbox.errors import ProgramError, SandboxFaultError
from aloka_sandbox.interface import Command, Process, Sandbox
from aloka_sandbox.limits import Limits
from aloka_tournaments.champion.adjudication import Adjudicator

NODES = 2000
_TABLE_NODES = 16_000
_ANSWER_MS = 20_000


class ChampionJudge:
    """Starts when first asked, on the caller's core. Any failure is a `SandboxFaultError`."""

    def __init__(self, sandbox: Sandbox, champion: Command, limits: Limits, ruleset: str) -> None:
        self._sandbox = sandbox
        # Held to nodes, it builds no endgame table, which would take longer than many games.
        self._command = replace(champion, argv=(*champion.argv, "--nodes", str(_TABLE_NODES)))
        self._limits = limits
        self._ruleset = ruleset
        self._process: Process | None = None
        self._moves_told: int | None = None
        """None until it has been told that a new game has begun."""

    def begin_game(self, pause_bots: Callable[[], object] = lambda: None) -> Adjudicator:
        """A bot that thinks between its turns would be charged for our time, so it is paused."""
        self._moves_told = None

        def score(state: State, moves: Sequence[str]) -> int:
            pause_bots()
            return self._score(state, moves)

        return Adjudicator(self._ruleset, score)

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()

    def _score(self, state: State, moves: Sequence[str]) -> int:
        if self._moves_told is None:
            # This clears its memory, so a ruling does not depend on the games before.
            self._ask(f"game {self._ruleset} S 0 1s")
        news, self._moves_told = moves[self._moves_told :], len(moves)
        answer = self._ask(f"moves {' '.join(news)}\nanalyse {NODES} {' '.join(state.moves)}")
        score = int(answer.split()[0])
        return score if state.to_move == "S" else -score

    def _ask(self, request: str) -> bytes:
        if self._process is None:
            self._process = self._sandbox.start(self._command, self._limits)
        try:
            return self._process.ask(f"{request}\n".encode(), _ANSWER_MS)[0]
        except ProgramError as error:
            raise SandboxFaultError(f"The champion {error.detail} as a game's judge.") from error

"""Keeps a trial or a run within its real time, since the next author waits for the core."""

import time

from aloka_engines.records import GameRecord
from aloka_engines.referee.pairs import PlannedGame
from aloka_engines.referee.player import Forfeit
from aloka_sandbox.interface import Sandbox
from aloka_sandbox.limits import Limits
from aloka_tournaments.arena.player import Contestant, SandboxedPlayer
from aloka_tournaments.arena.table import OnMove, PlayedGame, Table


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._end = time.monotonic() + seconds

    @property
    def ms_left(self) -> float:
        return max(0.0, 1000 * (self._end - time.monotonic()))

    def share(self, part: float) -> "Deadline":
        """An earlier one, after that part of what is left."""
        return Deadline(part * self.ms_left / 1000)


class _OutOfTimeError(Exception):
    pass


class HurriedPlayer(SandboxedPlayer):
    """The bot on trial. If it `must_move`, no deadline holds until it has made a legal move."""

    def __init__(
        self, contestant: Contestant, sandbox: Sandbox, limits: Limits, *, must_move: bool
    ) -> None:
        super().__init__(contestant, sandbox, limits)
        self.has_moved = False
        self._must_move = must_move
        self._deadline = Deadline(0)
        self._record: GameRecord | None = None
        self._watcher: OnMove | None = None

    def play(
        self, table: Table, planned: PlannedGame, deadline: Deadline, on_move: OnMove | None = None
    ) -> PlayedGame | None:
        """As the table's first player. None if the deadline came before the game had a move."""
        self._deadline, self._record, self._watcher = deadline, None, on_move
        try:
            return table.play(planned, self._on_move)
        except _OutOfTimeError:
            return table.played(self._record, planned.first_is_south) if self._record else None

    def ask(self, data: bytes, limit_ms: float) -> tuple[bytes, float]:
        ms_left = self._deadline.ms_left
        if ms_left >= limit_ms or (self._must_move and not self.has_moved):
            return super().ask(data, limit_ms)
        if not ms_left:
            raise _OutOfTimeError
        try:
            return super().ask(data, ms_left)
        except Forfeit as forfeit:
            if forfeit.reason == "timeout":  # It did not get all its time.
                raise _OutOfTimeError from None
            raise

    def _on_move(self, record: GameRecord, is_south: bool) -> None:
        self._record = record
        if self._watcher:
            self._watcher(record, is_south)
        if not self.has_moved:
            *_, before, after = record.states()
            is_own = before.to_move == ("S" if is_south else "N")
            self.has_moved = is_own and after.ply > record.opening_plies

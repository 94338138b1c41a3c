"""Two players who meet for some games, and keep their processes from one to the next."""

from collections.abc import Callable
from dataclasses import dataclass

from aloka_engines.records import GameRecord
from aloka_engines.records.record import FORFEITS
from aloka_engines.referee.game import play_game
from aloka_engines.referee.pairs import PlannedGame
from aloka_tournaments.arena.limits import max_comment_chars, max_starved_percent
from aloka_tournaments.arena.player import SandboxedPlayer
from aloka_tournaments.champion.judge import ChampionJudge

OnMove = Callable[[GameRecord, bool], None]
"""Takes the growing record, of which it must copy what it keeps, and `first_is_south`."""


@dataclass(frozen=True)
class PlayedGame:
    record: GameRecord
    first_is_south: bool
    logs: dict[str, str]
    """Standard error, by seat."""
    inputs: dict[str, str]
    """All that was sent to each seat."""

    @property
    def first_seat(self) -> str:
        return "S" if self.first_is_south else "N"

    @property
    def first_points(self) -> float:
        result = self.record.result
        return 0.5 if result == "draw" else float(result == self.first_seat)

    @property
    def forfeiter(self) -> str | None:
        """The seat that lost by a forfeit."""
        if self.record.reason not in FORFEITS:
            return None
        return "N" if self.record.result == "S" else "S"

    @property
    def first_forfeited(self) -> bool:
        return self.forfeiter == self.first_seat


class Table:
    def __init__(self, first: SandboxedPlayer, second: SandboxedPlayer, *, fresh: bool) -> None:
        first.rival, second.rival = second, first
        self._players = (first, second)
        self._fresh = fresh
        self._max_comment_chars = max_comment_chars()
        self._max_starved_percent = max_starved_percent()
        self.restarted = False
        """Whether a spent process had to be replaced."""

    def play(
        self,
        planned: PlannedGame,
        on_move: OnMove | None = None,
        judge: ChampionJudge | None = None,
    ) -> PlayedGame:
        setup, first_is_south = planned
        south, north = self._players if first_is_south else self._players[::-1]
        report = (lambda record: on_move(record, first_is_south)) if on_move else None
        while True:
            south.begin_game()
            north.begin_game()
            record = play_game(
                setup,
                south.side,
                north.side,
                max_comment_chars=self._max_comment_chars,
                max_starved_percent=self._max_starved_percent,
                on_move=report,
                judge=judge.begin_game(self.pause) if judge else None,
            )
            if not (south.was_spent or north.was_spent):
                break
            self.restarted = True
        if self._fresh:
            for player in self._players:
                player.side.dismiss()
        return self.played(record, first_is_south)

    def played(self, record: GameRecord, first_is_south: bool) -> PlayedGame:
        """The last game, finished or not, with its logs."""
        south, north = self._players if first_is_south else self._players[::-1]
        logs = {"S": south.take_log(), "N": north.take_log()}
        inputs = {"S": south.exact_input(), "N": north.exact_input()}
        return PlayedGame(record, first_is_south, logs, inputs)

    def pause(self) -> None:
        for player in self._players:
            player.pause()

    def close(self) -> None:
        first, second = self._players
        try:
            first.close()
        finally:
            second.close()

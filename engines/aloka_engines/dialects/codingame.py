"""CodinGame's Oware Abapa: twelve counts in, a pit's number out, and a process for each game."""

from aloka_engines.dialects.dialect import RESIGN, START_UP_MS, Dialect, split_reply
from aloka_engines.referee.verdicts import unexpected_line
from aloka_engines.rulesets import State
from aloka_engines.time_control import TimeControl

_MOVES = {
    seat: {RESIGN: RESIGN} | {str(number): name for number, name in enumerate(names)}
    for seat, names in (("S", "ABCDEF"), ("N", "abcdef"))
}
_COUNTS = " ".join(["%d"] * 12) + "\n"


class CodinGameDialect(Dialect):
    name = "codingame"
    rulesets = ("abapa-cg",)
    follows_openings = False

    def begin(self, ruleset: str, seat: str, seed: int, time_control: TimeControl) -> None:
        # With no greeting, the first reply includes the start-up.
        self.on_clock = False

    def ask_move(
        self, state: State, moves: list[str], available_ms: float
    ) -> tuple[str, str, float]:
        pits = state.pits
        own_first = pits if state.to_move == "S" else pits[6:] + pits[:6]
        line, ms = self._ask(_COUNTS % own_first, available_ms if self.on_clock else START_UP_MS)
        self.on_clock = True
        word, comment = split_reply(line)
        move = _MOVES[state.to_move].get(word.lower())
        if move is None:
            raise unexpected_line(line, "a pit's number (0 to 5)")
        return move, comment, ms

    def finish(self, result: str) -> None:
        self.abandon()

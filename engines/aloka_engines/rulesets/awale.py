"""Awalé: play goes on past 25 seeds, and at the end each player takes his own side."""

from aloka_engines.rulesets.oware_board import MAJORITY, STORES, OwareState
from aloka_engines.rulesets.state import leader

MAX_PLIES = 1000


class AwaleState(OwareState):
    __slots__ = ()

    @property
    def certain_result(self) -> str | None:
        return leader(*self.scores) if self._board + MAJORITY & STORES else self.result

    def _find_ending(self) -> str | None:
        if not self.moves:
            return "no-move"
        if self._board in self._seen:
            return "repetition"
        return "ply-limit" if self.ply >= MAX_PLIES else None

    def _heir(self, pit: int) -> str | None:
        return "S" if pit < 6 else "N"

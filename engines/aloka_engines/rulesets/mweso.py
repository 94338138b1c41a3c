"""Mweso: a capture needs an empty outer pit, and its seeds join the relay."""

from aloka_engines.rulesets.mweso_board import (
    ANTICLOCKWISE,
    MAX_LAPS,
    PIT,
    CampState,
    Trace,
    prey,
    without_prey,
)
from aloka_engines.rulesets.state import OPPONENT


class MwesoState(CampState):
    __slots__ = ()

    def _sow_turn(self, move: str, trace: Trace | None) -> CampState:
        own, rival, pit = self._own, self._rival, PIT[move]
        seeds = own >> 8 * pit & 255
        for lap in range(1, MAX_LAPS + 1):
            if trace:
                trace.lift(pit, seeds)
                trace.sow(pit, seeds, 1)
            own += ANTICLOCKWISE[pit][seeds] - (seeds << 8 * pit)
            pit = (pit + seeds) % 16
            seeds = own >> 8 * pit & 255
            if seeds == 1 or lap == MAX_LAPS:
                break
            if pit >= 8 and not own >> 8 * (15 - pit) & 255 and (taken := prey(rival, pit)):
                if trace:
                    trace.capture(rival, pit)
                    trace.drop(pit, taken)
                rival = without_prey(rival, pit)
                own += taken << 8 * pit
                seeds += taken
        return MwesoState(rival, own, OPPONENT[self.to_move], self.ply + 1)

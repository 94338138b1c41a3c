"""CodinGame's Oware Abapa: 25 seeds or 200 plies end it, and repetition does not."""

from aloka_engines.rulesets.oware_board import MAJORITY, STORES, OwareState

MAX_PLIES = 200


class AbapaCgState(OwareState):
    __slots__ = ()

    def _find_ending(self) -> str | None:
        if self._board + MAJORITY & STORES:
            return "majority"
        if self.ply >= MAX_PLIES:
            return "ply-limit"
        return None if self.moves else "no-move"

    def _heir(self, pit: int) -> str | None:
        return self.to_move if self.ending == "no-move" else None

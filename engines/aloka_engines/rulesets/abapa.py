"""Tournament Oware: Awalé that also ends once a player has captured 25 seeds."""

from aloka_engines.rulesets.awale import AwaleState
from aloka_engines.rulesets.oware_board import MAJORITY, STORES


class AbapaState(AwaleState):
    __slots__ = ()

    def _find_ending(self) -> str | None:
        if self._board + MAJORITY & STORES:
            return "majority"
        return AwaleState._find_ending(self)

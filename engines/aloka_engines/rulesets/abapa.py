"""Tournament Oware: Awalé that also ends once a player has captured 25 seeds."""

from aloka_engines.rulesets.awale import AwaleState


class AbapaState(AwaleState):
    __slots__ = ()

    def _find_ending(self) -> str | None:
        return "majority" if self._has_majority() else AwaleState._find_ending(self)

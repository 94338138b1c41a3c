"""The running totals of a match, in memory that does not grow with its games."""

from array import array
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass

from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.ratings.comparison import PairCounter


class Fingerprints:
    """A set of at most `capacity` things, in 16 bytes for each, taken at the start."""

    def __init__(self, capacity: int) -> None:
        self._slots = array("q", [0]) * (2 * capacity + 1)

    def __contains__(self, thing: object) -> bool:
        return bool(self._slots[self._slot(thing)])

    def add(self, thing: Hashable) -> None:
        self._slots[self._slot(thing)] = hash(thing) or 1

    def _slot(self, thing: object) -> int:
        fingerprint = hash(thing) or 1
        slot = fingerprint % len(self._slots)
        while self._slots[slot] not in (0, fingerprint):
            slot = (slot + 1) % len(self._slots)
        return slot


@dataclass
class Forfeits:
    """One bot's forfeits for one reason."""

    first_number: int
    first_game: PlayedGame
    count: int = 0


class MatchTotals:
    def __init__(self, most_games: int) -> None:
        self.games = 0
        self.starved = 0
        self.outcomes: Counter[float] = Counter()
        """How often the first bot scored 1, 0.5 and 0."""
        self.forfeits: tuple[dict[str, Forfeits], dict[str, Forfeits]] = ({}, {})
        """For each bot, by reason."""
        self.distinct = PairCounter(Fingerprints(most_games))

    @property
    def stale_pairs(self) -> int:
        return self.distinct.stale_pairs

    @property
    def points(self) -> tuple[float, float]:
        first = self.outcomes[1] + self.outcomes[0.5] / 2
        return first, self.games - first

    def add(self, pair: tuple[PlayedGame, PlayedGame]) -> None:
        for game in pair:
            self.games += 1
            self.starved += game.record.starved
            self.outcomes[game.first_points] += 1
            if game.forfeiter:
                by_reason = self.forfeits[not game.first_forfeited]
                first = Forfeits(self.games, game)
                by_reason.setdefault(str(game.record.reason), first).count += 1
        by_seat = pair if pair[0].first_is_south else pair[::-1]
        self.distinct.add(*((tuple(game.record.moves), game.first_points) for game in by_seat))

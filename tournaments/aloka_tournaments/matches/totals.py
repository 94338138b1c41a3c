"""The statistics of a match. A challenge keeps them as it goes, so a long one is not read again."""

import hashlib
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field

from aloka_engines.records.record import FORFEITS
from aloka_tournaments.models import Game, Match
from aloka_tournaments.ratings.comparison import STALE_PAIRS, PairCounter, Sprt

_SOUTH_POINTS = {"S": 1.0, "draw": 0.5, "N": 0.0}
_MOST_CHART_POINTS = 160


@dataclass
class Totals:
    """Plain values, from the side of the match's first version."""

    won: int = 0
    drawn: int = 0
    lost: int = 0
    starved: int = 0
    adjudicated: int = 0
    forfeits: list[int] = field(default_factory=lambda: [0, 0])
    """By the first version, and by the second."""
    first_forfeit: int | None = None
    """The number of the first game that the first version forfeited."""

    counts: list[int] = field(default_factory=lambda: [0] * 5)
    """This and the next three are those of a `PairCounter`."""
    repeats: int = 0
    stale_pairs: int = 0
    unpaired: list[list[float]] = field(default_factory=lambda: [[], []])

    llrs: list[float] = field(default_factory=list)
    """A test's log-likelihood ratio, after every `llr_step` pairs."""
    llr_step: int = 1

    @property
    def pairs(self) -> int:
        return (self.won + self.drawn + self.lost) // 2

    @property
    def points(self) -> tuple[float, float]:
        return self.won + self.drawn / 2, self.lost + self.drawn / 2

    @property
    def only_repeats(self) -> bool:
        return self.stale_pairs >= STALE_PAIRS

    def ends(self, test: Sprt | None) -> bool:
        return test is not None and (self.only_repeats or test.verdict(self.counts) is not None)

    def add(self, match: Match, games: Sequence[Game], seen: Iterable[int] = ()) -> int:
        """Count the next games, up to the end of a test. Returns how many were counted.

        `seen` holds those of their digests that earlier games had.
        """
        # A digest covers the seat, so it can match only one of these two.
        known: set[tuple[int, Hashable]] = {(seat, digest) for digest in seen for seat in (0, 1)}
        counter = PairCounter(known)
        counter.counts, counter.repeats = self.counts, self.repeats
        counter.stale_pairs = self.stale_pairs
        counter.unpaired = self.unpaired[0], self.unpaired[1]
        test = match.sprt
        for done in range(0, len(games), 2):
            if self.ends(test):
                return done
            pair = games[done : done + 2]
            for game in pair:
                self._add_game(match, game)
            by_seat = pair if pair[0].south_id == match.first_id else pair[::-1]
            counter.add(*((digest_of(game), first_points(match, game)) for game in by_seat))
            self.repeats, self.stale_pairs = counter.repeats, counter.stale_pairs
            if test:
                self._chart(test)
        return len(games)

    def _add_game(self, match: Match, game: Game) -> None:
        points = first_points(match, game)
        self.won += points == 1
        self.drawn += points == 0.5
        self.lost += points == 0
        self.starved += game.starved
        self.adjudicated += game.reason == "adjudicated"
        if game.reason in FORFEITS:
            self.forfeits[points == 1] += 1
            if points == 0 and self.first_forfeit is None:
                self.first_forfeit = game.number

    def _chart(self, test: Sprt) -> None:
        if self.pairs % self.llr_step == 0:
            self.llrs.append(round(test.llr(self.counts), 2))
        if len(self.llrs) == _MOST_CHART_POINTS:
            self.llrs, self.llr_step = self.llrs[1::2], 2 * self.llr_step


def totals_of(match: Match) -> Totals:
    """Other matches are short, as are the challenges of release 1.0.0, and are counted anew."""
    if match.totals is not None:
        return Totals(**match.totals)
    totals = Totals()
    if match.pairs_played:
        totals.add(match, counted_games(match))
    return totals


def counted_games(match: Match) -> list[Game]:
    games = match.games.filter(number__lte=match.games_played).order_by("number")
    return list(games.only("match", "number", "south", "result", "reason", "moves", "starved"))


def first_points(match: Match, game: Game) -> float:
    south = _SOUTH_POINTS[game.result]
    return south if game.south_id == match.first_id else 1 - south


def digest_of(game: Game) -> int:
    """The same for two games of a match only if they have the same seats and moves."""
    digest = hashlib.blake2b(f"{game.south_id} {game.moves}".encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)

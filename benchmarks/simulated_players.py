"""Players of known strength, against which the rating benchmarks measure their estimates."""

import argparse
from collections import defaultdict

import numpy as np

from aloka_tournaments.ratings.fit import Fit, fit_ratings
from aloka_tournaments.ratings.ladder import choose_pairings
from aloka_tournaments.ratings.rungs import Rung
from aloka_tournaments.ratings.scale import expected_score

FIRST_MOVE = 30.0
# The standard deviation of the true ratings.
SPREAD = 300.0


def add_player_options(parser: argparse.ArgumentParser, *, players: int) -> None:
    parser.add_argument("--players", type=int, default=players)
    parser.add_argument("--draws", type=float, default=0.08, help="share of draws between equals")
    parser.add_argument("--seed", type=int, default=1)


def chances(elo_gap: float, draws: float) -> tuple[float, float, float]:
    """Of a win, a draw and a loss. Draws grow rare as the gap grows, and leave the mean alone."""
    score = expected_score(elo_gap)
    draw = draws * 4 * score * (1 - score)
    return score - draw / 2, draw, 1 - score - draw / 2


class Players:
    """A field numbered from 0, and the results of the games that it has played."""

    def __init__(self, options: argparse.Namespace, trial: int = 0, spread: float = SPREAD) -> None:
        self.random = np.random.default_rng([options.seed, trial])
        self.elos = self.random.normal(0, spread, options.players)
        self.draws = options.draws
        self.games = 0
        self._results: dict[tuple[int, int], list[int]] = defaultdict(lambda: [0, 0, 0])

    def play(self, south: int, north: int) -> None:
        win, draw, _ = chances(self.elos[south] - self.elos[north] + FIRST_MOVE, self.draws)
        luck = self.random.random()
        self._results[south, north][int(luck >= win) + int(luck >= win + draw)] += 1
        self.games += 1

    def play_pair(self, first: int, second: int) -> None:
        self.play(first, second)
        self.play(second, first)

    def tallies(self) -> list[tuple[int, int, int, int, int]]:
        return [(*seats, won, drawn, lost) for seats, (won, drawn, lost) in self._results.items()]

    def fit(self) -> Fit:
        return fit_ratings(self.tallies())

    def errors(self, fit: Fit) -> np.ndarray:
        """Each rating less the truth, both taken from their field's mean."""
        errors = np.array([fit.estimates[each].elo for each in range(len(self.elos))]) - self.elos
        return errors - errors.mean()

    def coverage(self, fit: Fit) -> float:
        margins = [fit.estimates[each].margin for each in range(len(self.elos))]
        return float(np.mean(np.abs(self.errors(fit)) <= margins))

    def random_games(self, games: int) -> np.ndarray:
        """A row for each game. Opponents are drawn afresh, which gives a fit the most rows."""
        south = self.random.integers(len(self.elos), size=games)
        north = (south + self.random.integers(1, len(self.elos), size=games)) % len(self.elos)
        return self._rows(south, north)

    def ladder_games(self, games: int, refits: int) -> np.ndarray:
        """A row for each game of the pairs that the real ladder chooses."""
        rungs = [Rung(version) for version in range(len(self.elos))]
        rows = np.zeros((0, 5), dtype=np.int64)
        for _ in range(refits):
            for version, each in fit_ratings(rows).estimates.items():
                rungs[version] = Rung(version, each.elo, each.margin, each.games)
            pairs = np.array(choose_pairings(rungs, games // 2 // refits))
            rows = np.vstack([rows, self._rows(*pairs.T), self._rows(*pairs.T[::-1])])
        return rows

    def _rows(self, south: np.ndarray, north: np.ndarray) -> np.ndarray:
        odds = chances(self.elos[south] - self.elos[north] + FIRST_MOVE, self.draws)
        return np.column_stack([south, north, self.random.multinomial(1, np.transpose(odds))])

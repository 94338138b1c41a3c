"""Chooses the pairs that are expected to take most doubt out of the ratings."""

from collections.abc import Iterator, Sequence

import numpy as np

from aloka_tournaments.ratings.results import PRIOR_PRECISION, Floats, Integers
from aloka_tournaments.ratings.rungs import (
    Allowance,
    Indices,
    Rung,
    Rungs,
    game_information,
    is_worth_repeating,
)
from aloka_tournaments.ratings.scale import DEVIATIONS_95, ELO_PER_LOGIT

# Pairing only neighbours lets lucky winners meet each other, and nothing then pulls them back:
# in simulation the whole scale stretched by a fifth, and the margins did not show it. So gaps
# are taken as a little smaller than they look, and doubt about the scale weighs extra.
_GAP_TRUSTED = 0.8
_SCALE_WEIGHT = 6.0
# Only this many of the least known versions are weighed for each choice, to keep it quick.
_SHORTLIST = 32


class SmallLadder(Rungs):
    """What will be known of the rungs once the chosen pairs are played. Strength is in log-odds."""

    def __init__(self, rungs: Sequence[Rung], allowance: Allowance, encounters: Integers) -> None:
        super().__init__(rungs, allowance)
        self.strengths = (self.elos - self.elos.mean()) / ELO_PER_LOGIT
        played, repeats = self._add_up(encounters)
        self.allowed = is_worth_repeating(played, repeats)
        np.fill_diagonal(self.allowed, False)
        self.covariance = self._covariance(played - repeats)

    def choices(self) -> Iterator[tuple[int, int]]:
        while len(asking := self.shortlist()):
            # Anyone may serve as the opponent, or a newcomer to a resting ladder would find none.
            row, opponent = divmod(int(self.gains(asking).argmax()), len(self.versions))
            self.count_on(asking[row], opponent)
            yield asking[row], opponent

    def shortlist(self) -> Indices:
        """The rungs that ask for games, least known first; only untried ones while any is left."""
        asks = self.asks() & self.allowed.any(axis=1)
        if (asks & self.untried).any():
            asks &= self.untried
        asking = np.flatnonzero(asks)
        return asking[np.argsort(-self.margins[asking], kind="stable")[:_SHORTLIST]]

    def gains(self, asking: Indices) -> Floats:
        """The variance that a match would take from all ratings, for each asker and opponent."""
        covariance = self.covariance
        # A result moves every rating by the difference of the two players' covariance rows.
        lengths = np.einsum("ij,ij->i", covariance, covariance)
        moved = lengths[asking, None] + lengths - 2 * covariance[asking] @ covariance
        stretch = covariance @ self.strengths / (np.linalg.norm(self.strengths) or 1)
        moved += _SCALE_WEIGHT * (stretch[asking, None] - stretch) ** 2
        return np.where(self.allowed[asking], moved * self._trust(asking), -np.inf)

    def count_on(self, first: int, second: int) -> None:
        """A Kalman step. How much a match tells does not depend on who wins it."""
        moved = self.covariance[first] - self.covariance[second]
        before = self.covariance.diagonal().copy()
        self.covariance -= np.outer(moved, moved * self._trust(np.array([first]))[0, second])
        self.margins *= np.sqrt(self.covariance.diagonal() / before)
        self.spend(first, second)

    def _trust(self, asking: Indices) -> Floats:
        """One over the variance of a match's verdict on the gap, with the doubt in that gap."""
        variances = self.covariance.diagonal()
        doubt = variances[asking, None] + variances - 2 * self.covariance[asking]
        gaps = _GAP_TRUSTED * (self.strengths[asking, None] - self.strengths)
        # The usual closed form for a logistic curve averaged over a normal doubt.
        blur = 1 / np.sqrt(1 + np.pi / 8 * doubt)
        told = self.allowance.games_per_match * blur * game_information(blur * gaps)
        trust: Floats = told / (1 + told * doubt)
        return trust

    def _add_up(self, encounters: Integers) -> tuple[Floats, Floats]:
        played, repeats = np.zeros((2, len(self.versions), len(self.versions)))
        among_them = np.isin(encounters[:, :2], self.versions).all(axis=1)
        for first, second, games, repeated in encounters[among_them].tolist():
            if first != second:
                played[self.index[first], self.index[second]] += games
                repeats[self.index[first], self.index[second]] += repeated
        return played + played.T, repeats + repeats.T

    def _covariance(self, games: Floats) -> Floats:
        """Of the strengths less their mean, rebuilt from the games that the rungs have shared."""
        links = games * game_information(self.strengths[:, None] - self.strengths)
        shared = links.sum(axis=1)
        # A margin smaller than those games explain was earned against versions now retired.
        known = (DEVIATIONS_95 * ELO_PER_LOGIT / self.margins) ** 2
        own = np.maximum(known, shared + PRIOR_PRECISION)
        covariance = np.linalg.inv(np.diag(own) - links)
        means = covariance.mean(axis=1)
        centred: Floats = covariance - means - means[:, None] + means.mean()
        return centred

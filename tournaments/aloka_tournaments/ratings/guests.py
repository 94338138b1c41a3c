"""Levels and the champion as guests of the ladder, for a bot that has no opponent of its strength.

A guest never asks for games. It takes the place of an opponent that is too far away, so it costs
no core. Its measured strength only chooses it: its rating comes from its games, like any other.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import brentq

from aloka_tournaments.ratings.fit import Estimate
from aloka_tournaments.ratings.results import Rows, as_table
from aloka_tournaments.ratings.rungs import is_worth_repeating
from aloka_tournaments.ratings.scale import expected_score

# Within this many points, a game is open enough to tell much: the weaker side scores 15% or more.
NEAR = 300
# Before that, a bot can look far from all others by luck.
GAMES_BEFORE_A_GUEST = 20
# A bot's fitted rating counts as this many drawn games, so that one lucky pair brings no new guest.
_DRAWS_AT_OWN_RATING = 2
_BEYOND_ANY_RATING = 20_000

Pairing = tuple[int, int]


@dataclass
class _Score:
    points: float = 0
    games: int = 0
    repeats: int = 0


def invite_guests(
    pairings: Sequence[Pairing],
    *,
    guests: Mapping[int, float],
    hosts: Collection[int],
    rungs: Collection[int],
    estimates: Mapping[int, Estimate],
    tallies: Rows,
    pending: Iterable[Pairing] = (),
) -> list[Pairing]:
    """The pairings, with a guest as the second of some. The first of each asked for the games.

    `guests` has each one's measured Elo. `hosts` are those of the `rungs` that may meet a guest.
    """
    askers = {first for first, _second in pairings if first in hosts}
    scores = _scores_of(askers, tallies)
    elos = sorted(estimates[rung].elo for rung in rungs if rung in estimates)
    chosen = {bot: _guest_for(bot, scores[bot], guests, elos, estimates) for bot in askers}

    # At most half of a bot's games are with guests. The rest tie both to the field and its anchor.
    credit = Counter[int]()
    for bot in askers:
        for opponent, score in scores[bot].items():
            credit[bot] += -score.games if opponent in guests else score.games
    for bot, opponent in pending:
        credit[bot] += -2 if opponent in guests else 2
    planned = []
    for bot, opponent in pairings:
        guest = chosen.get(bot) if credit[bot] >= 2 else None
        credit[bot] += 2 if guest is None else -2
        planned.append((bot, opponent if guest is None else guest))
    return planned


def _guest_for(
    bot: int,
    scores: Mapping[int, _Score],
    guests: Mapping[int, float],
    elos_of_rungs: Sequence[float],
    estimates: Mapping[int, Estimate],
) -> int | None:
    own = estimates.get(bot)
    if own is None or own.cut_off or own.games < GAMES_BEFORE_A_GUEST:
        return None
    place = bisect_left(elos_of_rungs, own.elo)
    others = [*elos_of_rungs[place - 1 : place], *elos_of_rungs[place + 1 : place + 2]]
    nearest_rung = min((abs(elo - own.elo) for elo in others), default=_BEYOND_ANY_RATING)
    if nearest_rung <= NEAR:
        return None

    # A fit says little of a bot that wins every game. Its score against guests says more.
    def surprise(elo: float) -> float:
        total = _DRAWS_AT_OWN_RATING * (0.5 - expected_score(elo - own.elo))
        for opponent, score in scores.items():
            if score.games:
                theirs = guests[opponent] if opponent in guests else estimates[opponent].elo
                total += score.points - score.games * expected_score(elo - theirs)
        return total

    strength = brentq(surprise, -_BEYOND_ANY_RATING, _BEYOND_ANY_RATING)
    gaps = {}
    for guest, elo in guests.items():
        score = scores.get(guest, _Score())
        if is_worth_repeating(score.games + score.repeats, score.repeats):
            gaps[guest] = abs(elo - strength)
    # One that is in the ratings already, if it will do, so that few of them ever are.
    rated = [guest for guest, gap in gaps.items() if guest in estimates and gap <= NEAR]
    useful = [guest for guest, gap in gaps.items() if gap < nearest_rung]
    return min(rated or useful, key=gaps.__getitem__, default=None)


def _scores_of(bots: Collection[int], tallies: Rows) -> dict[int, dict[int, _Score]]:
    """For each bot, its score against each opponent."""
    scores: dict[int, dict[int, _Score]] = {bot: defaultdict(_Score) for bot in bots}
    table = as_table(tallies, 6)
    theirs = table[np.isin(table[:, :2], list(bots)).any(axis=1)]
    for south, north, south_wins, draws, north_wins, repeats in theirs.tolist():
        for bot, opponent, wins in ((south, north, south_wins), (north, south, north_wins)):
            if bot in scores and bot != opponent:
                score = scores[bot][opponent]
                score.points += wins + draws / 2
                score.games += south_wins + draws + north_wins
                score.repeats += repeats
    return scores

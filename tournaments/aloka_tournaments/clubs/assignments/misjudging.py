"""How often chance alone gives a check the wrong verdict."""

import math
from typing import NamedTuple

from aloka_tournaments.models.assignments import needed_score

GAP = 0.1


class Mistake(NamedTuple):
    true_score: float
    chance: float


def wrongly_failed(games: int, pass_mark: float) -> Mistake | None:
    """For a bot that is a tenth above the pass mark. None if no bot can be."""
    score = round(pass_mark + GAP, 9)
    return None if score > 1 else Mistake(score, max(1 - _passes(games, pass_mark, score), 0))


def wrongly_passed(games: int, pass_mark: float) -> Mistake | None:
    score = round(pass_mark - GAP, 9)
    return None if score < 0 else Mistake(score, _passes(games, pass_mark, score))


def _passes(games: int, pass_mark: float, score: float) -> float:
    """The exact binomial chance, for independent games without draws."""
    needed = math.ceil(needed_score(games, pass_mark))
    if score in (0, 1):
        return float(score * games >= needed)
    # In logarithms, since the number of ways outgrows a float.
    return math.fsum(
        math.exp(
            math.log(math.comb(games, won))
            + won * math.log(score)
            + (games - won) * math.log1p(-score)
        )
        for won in range(needed, games + 1)
    )

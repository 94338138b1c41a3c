"""Which pairs the ladder plays next."""

from collections.abc import Iterable, Sequence
from itertools import islice

from aloka_tournaments.ratings.large_ladder import LargeLadder
from aloka_tournaments.ratings.results import Rows, as_table
from aloka_tournaments.ratings.rungs import Allowance, Rung
from aloka_tournaments.ratings.scale import DEFAULT_BUDGET
from aloka_tournaments.ratings.small_ladder import SmallLadder

RESTING_MARGIN = 50.0
MOST_IN_A_SMALL_LADDER = 200


def choose_pairings(
    rungs: Sequence[Rung],
    count: int,
    *,
    encounters: Rows = (),
    pending: Iterable[tuple[int, int]] = (),
    budget: int = DEFAULT_BUDGET,
    resting_margin: float = RESTING_MARGIN,
    games_per_match: int = 2,
) -> list[tuple[int, int]]:
    """Up to `count` pairings of versions, the most informative first; none when the ladder rests.

    `encounters` are rows of two versions, their games, and how many of those were repeats. The same
    two may come in either order and in several rows, which are added up.
    `pending` pairings are being played, and are counted on like those chosen here.
    """
    if len(rungs) < 2:
        return []
    kind = SmallLadder if len(rungs) <= MOST_IN_A_SMALL_LADDER else LargeLadder
    ladder = kind(
        rungs, Allowance(resting_margin, budget, games_per_match), as_table(encounters, 4)
    )
    for first, second in pending:
        if first in ladder.index and second in ladder.index:
            ladder.count_on(ladder.index[first], ladder.index[second])
    chosen = islice(ladder.choices(), count)
    return [(ladder.versions[first], ladder.versions[second]) for first, second in chosen]

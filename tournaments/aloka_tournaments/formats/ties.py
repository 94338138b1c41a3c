"""Who was level at the cut between those who advance and the rest, and what parted them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aloka_tournaments.formats.groups import points_per_game
from aloka_tournaments.formats.values import Field, Measures, Standing


class Tie(NamedTuple):
    above: list[int]
    below: list[int]
    """Those who were level, on each side of the cut, in the order of their ranks."""
    level_on: str
    decided_by: str
    """Names of measures. It is this one that parts the last above from the first below."""
    group: int | None = None


def ties_at_cut(
    field: Field, table: Sequence[Standing], count: int, measures: Measures
) -> list[Tie]:
    """The first `count` of `table` advance. Groups have a cut across them, and one in each."""
    above, below = table[:count], table[count:]
    groups = sorted({each.group for each in table if each.group is not None})
    if not groups:
        return list(_tie(above, below, measures))
    ties = [
        tie._replace(group=group)
        for group in groups
        for tie in _tie(
            [each for each in above if each.group == group],
            [each for each in below if each.group == group],
            measures,
        )
    ]
    across: Measures = {
        each.entrant: {
            "place": each.place,
            "points-per-game": points_per_game(each, field.games_per_match),
        }
        for each in table
    }
    return [*ties, *_tie(above, below, across)]


def _tie(above: Sequence[Standing], below: Sequence[Standing], measures: Measures) -> Iterator[Tie]:
    if not (above and below):
        return
    last, first = measures[above[-1].entrant], measures[below[0].entrant]
    main = next(iter(last))
    if last[main] == first[main]:
        level = (
            [each.entrant for each in side if measures[each.entrant][main] == last[main]]
            for side in (above, below)
        )
        decider = next((name for name in last if last[name] != first[name]), "seed")
        yield Tie(next(level), next(level), main, decider)

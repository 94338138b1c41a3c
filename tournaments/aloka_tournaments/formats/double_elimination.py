"""A first lost match sends an entrant to the lower bracket, and a second puts it out."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from aloka_tournaments.formats.knockout import (
    Box,
    Knockout,
    depth_for,
    loser_of,
    main_bracket,
    winner_of,
)
from aloka_tournaments.formats.values import Field, Place, Source


class DoubleElimination(Knockout):
    name = "double-elimination"

    def match_count(self, field: Field) -> int:
        return 2 * field.size - 2

    def plan(self, field: Field) -> Sequence[Box]:
        return _plan(depth_for(field.size))


@lru_cache
def _plan(depth: int) -> Sequence[Box]:
    upper, lower = list(main_bracket(depth)), list(_lower_bracket(depth))
    # Two entrants have no lower bracket: the loser of their first match goes to the final.
    challenger = winner_of(lower[-1].place) if lower else loser_of(upper[-1].place)
    # The finals are numbered after both brackets, so that the last match has the last round.
    final = Place("final", (upper + lower)[-1].place.round + 1, 0)
    second_final = Place("final", final.round + 1, 0)
    return (
        *upper,
        *lower,
        Box(final, (winner_of(upper[-1].place), challenger)),
        Box(second_final, (winner_of(final), loser_of(final)), if_needed=True),
    )


def _lower_bracket(depth: int) -> Iterator[Box]:
    """In odd rounds the survivors meet each other; in even ones, the upper bracket's losers."""
    survivors = _losers(depth, 1)
    for number in range(1, 2 * depth - 1):
        if number % 2:
            couples = zip(survivors[::2], survivors[1::2], strict=True)
        else:
            dropped = _crossed(_losers(depth, number // 2 + 1), turn=number // 2)
            couples = zip(dropped, survivors, strict=True)
        boxes = [Box(Place("lower", number, slot), feeds) for slot, feeds in enumerate(couples)]
        yield from boxes
        survivors = [winner_of(box.place) for box in boxes]


def _losers(depth: int, upper_round: int) -> list[Source]:
    slots = range(2 ** (depth - upper_round))
    return [loser_of(Place("main", upper_round, slot)) for slot in slots]


def _crossed(losers: list[Source], turn: int) -> list[Source]:
    """Each round's losers drop in another order than the last, which puts off rematches."""
    if turn % 4 in (2, 3):
        half = len(losers) // 2
        losers = losers[half:] + losers[:half]
    return losers[::-1] if turn % 4 in (1, 2) else losers

"""Keeps those who shared a group apart in the first round of the knockout that follows it."""

from collections.abc import Sequence

from aloka_tournaments.formats.knockout import depth_for
from aloka_tournaments.formats.values import Standing

# Each outweighs all that the next can add up to, and a float still holds the sum exactly.
_RIVALS = 2**38
_OTHER_PLACE = 2**28


def draw_apart(origins: Sequence[Standing]) -> tuple[int, ...]:
    """The `Field.draw` for seeds with these standings in the previous stage.

    Byes and the higher seed of each match stay. The lower seeds change places so that, in this
    order: the fewest rivals meet, the fewest take the place of one who finished higher or lower in
    a group, and all stay nearest to their own seed.
    """
    last = 2 ** depth_for(len(origins)) - 1
    lower = range((last + 1) // 2, len(origins))

    def are_rivals(seat: int, seed: int) -> bool:
        group = origins[seed].group
        return group is not None and group == origins[last - seat].group

    if not any(are_rivals(seed, seed) for seed in lower):
        return ()

    def cost(seat: int, seed: int) -> int:
        is_other_place = origins[seed].place != origins[seat].place
        return _RIVALS * are_rivals(seat, seed) + _OTHER_PLACE * is_other_place + (seed - seat) ** 2

    # Slow to import, and every command loads the formats.
    from scipy.optimize import linear_sum_assignment

    _seats, chosen = linear_sum_assignment([[cost(seat, seed) for seed in lower] for seat in lower])
    draw = (*range(lower.start), *(lower[index] for index in chosen))
    return () if draw == tuple(range(len(origins))) else draw

"""Adding up finished meetings, and turning the sums into standings."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field

from aloka_tournaments.formats.values import Field, Meeting, Standing


@dataclass
class Score:
    """One entrant's results. Points are halves and their products, so sums are exact."""

    points: float = 0.0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    taken_from: dict[int, float] = field(default_factory=dict)

    def add(self, entrant: int, opponent: int | None, points: float, winner: int | None) -> None:
        self.points += points
        if opponent is None:
            return
        self.taken_from[opponent] = self.taken_from.get(opponent, 0.0) + points
        if winner is None:
            self.drawn += 1
        elif winner == entrant:
            self.won += 1
        else:
            self.lost += 1

    def buchholz(self, scores: Sequence["Score"]) -> float:
        return sum((scores[opponent].points for opponent in self.taken_from), 0.0)

    def sonneborn_berger(self, scores: Sequence["Score"]) -> float:
        return sum((scores[other].points * taken for other, taken in self.taken_from.items()), 0.0)


def add_up(size: int, meetings: Iterable[Meeting]) -> list[Score]:
    scores = [Score() for _ in range(size)]
    for (_, _, _, first, second), points, winner in meetings:
        if points is None:
            continue
        scores[first].add(first, second, points[0], winner)
        if second is not None:
            scores[second].add(second, first, points[1], winner)
    return scores


def rank(
    field: Field,
    scores: Sequence[Score],
    merit: Callable[[int], tuple[float, ...]],
    tiebreaks: Sequence[tuple[float, ...]] | None = None,
    eliminated: Collection[int] = (),
) -> list[Standing]:
    """Greater merit first, then the higher seed. Withdrawn entrants come last."""
    order = sorted(
        range(field.size),
        key=lambda entrant: (entrant not in field.withdrawn, merit(entrant), -entrant),
        reverse=True,
    )
    return [
        Standing(
            rank=position,
            entrant=entrant,
            points=scores[entrant].points,
            won=scores[entrant].won,
            drawn=scores[entrant].drawn,
            lost=scores[entrant].lost,
            tiebreaks=tiebreaks[entrant] if tiebreaks else (),
            withdrawn=entrant in field.withdrawn,
            eliminated=entrant in eliminated,
        )
        for position, entrant in enumerate(order, 1)
    ]

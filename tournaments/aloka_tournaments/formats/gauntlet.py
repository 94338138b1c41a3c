"""The first entrant, the challenger, meets each of the others."""

from collections.abc import Callable, Sequence

from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.formats.scores import Score, add_up, rank
from aloka_tournaments.formats.values import Field, Measures, Meeting, Pairing, Standing

CHALLENGER = 0


class Gauntlet(FixedFormat):
    name = "gauntlet"
    view = "list"
    seeded_by_rating = False

    def match_count(self, field: Field) -> int:
        return field.size - 1

    def round_count(self, field: Field) -> int:
        return 1

    def round_pairings(self, field: Field, number: int) -> list[Pairing]:
        if CHALLENGER in field.withdrawn:
            return []
        return [
            Pairing("main", number, opponent - 1, CHALLENGER, opponent)
            for opponent in field.remaining
            if opponent != CHALLENGER
        ]

    def standings(self, field: Field, meetings: Sequence[Meeting]) -> list[Standing]:
        scores = add_up(field.size, meetings)
        return rank(field, scores, lambda entrant: (_lead(entrant, scores),))

    def measures(
        self, field: Field, table: Sequence[Standing], meetings: Callable[[], Sequence[Meeting]]
    ) -> Measures:
        scores = add_up(field.size, meetings())
        return {each.entrant: {"lead": _lead(each.entrant, scores)} for each in table}


def _lead(entrant: int, scores: Sequence[Score]) -> float:
    """The challenger plays many more games than anyone else, so totals cannot be compared.

    The common measure is the lead over the challenger, whose own is nil.
    """
    if entrant == CHALLENGER:
        return 0.0
    return scores[entrant].points - scores[CHALLENGER].taken_from.get(entrant, 0.0)

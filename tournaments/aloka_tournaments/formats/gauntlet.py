"""The first entrant, the challenger, meets each of the others."""

from collections.abc import Sequence

from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.formats.scores import add_up, rank
from aloka_tournaments.formats.values import Field, Meeting, Pairing, Standing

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
        # The challenger plays many more games than anyone else, so totals cannot be compared.
        # The common measure is the lead over the challenger, whose own is nil.
        scores = add_up(field.size, meetings)
        conceded = scores[CHALLENGER].taken_from

        def lead(entrant: int) -> tuple[float]:
            if entrant == CHALLENGER:
                return (0.0,)
            return (scores[entrant].points - conceded.get(entrant, 0.0),)

        return rank(field, scores, lead)

"""Everyone meets everyone once."""

from collections.abc import Sequence

from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.formats.scores import Score, add_up, rank
from aloka_tournaments.formats.values import Field, Meeting, Pairing, Standing


class RoundRobin(FixedFormat):
    name = "round-robin"
    view = "cross-table"
    tiebreaks = ("head-to-head", "sonneborn-berger")

    def match_count(self, field: Field) -> int:
        return field.size * (field.size - 1) // 2

    def round_count(self, field: Field) -> int:
        return field.size if field.size % 2 else field.size - 1

    def round_pairings(self, field: Field, number: int) -> list[Pairing]:
        # The circle method. One entrant of the circle has no opposite: it meets the last seed
        # of an even field, and rests in an odd one. Seeds 0 and 1 meet in the last round.
        circle = self.round_count(field)
        lone = (1 - number) * (circle + 1) // 2 % circle
        couples = [
            ((lone + step) % circle, (lone - step) % circle) for step in range(1, circle // 2 + 1)
        ]
        if field.size > circle:
            couples.append((lone, circle) if number % 2 else (circle, lone))
        return [
            Pairing("main", number, slot, first, second)
            for slot, (first, second) in enumerate(couples)
            if first not in field.withdrawn and second not in field.withdrawn
        ]

    def standings(self, field: Field, meetings: Sequence[Meeting]) -> list[Standing]:
        # Striking out a withdrawn entrant's matches treats alike those who had met it already
        # and those who had not.
        counted = (
            meeting
            for meeting in meetings
            if meeting.pairing.first not in field.withdrawn
            and meeting.pairing.second not in field.withdrawn
        )
        scores = add_up(field.size, counted)
        tiebreaks = [
            (
                sum(
                    taken
                    for opponent, taken in score.taken_from.items()
                    if scores[opponent].points == score.points
                ),
                score.sonneborn_berger(scores),
            )
            for score in scores
        ]
        return rank_round_robin(field, scores, tiebreaks)


def rank_round_robin(
    field: Field, scores: Sequence[Score], tiebreaks: Sequence[tuple[float, float]]
) -> list[Standing]:
    return rank(
        field,
        scores,
        lambda entrant: (scores[entrant].points, *tiebreaks[entrant], scores[entrant].won),
        tiebreaks,
    )

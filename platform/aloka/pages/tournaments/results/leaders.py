"""Who is winning a tournament."""

from collections.abc import Sequence
from typing import NamedTuple

from aloka.pages.tournaments.results.podium import PLACES, first_places
from aloka.pages.tournaments.results.standings import Row
from aloka_tournaments.models import Tournament


class Leaders(NamedTuple):
    rows: list[Row]
    still_in: int
    has_results: bool


def leaders(tournament: Tournament, everyone: Sequence[Row]) -> Leaders:
    if tournament.status == Tournament.Status.FINISHED:
        return Leaders(first_places(everyone), 0, True)
    racing = [row for row in everyone if not (row.standing.withdrawn or row.standing.eliminated)]
    return Leaders(racing[:PLACES], len(racing), any(row.standing.points for row in everyone))

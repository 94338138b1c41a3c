"""The first three of a finished tournament, for `tournaments/results/podium.html`."""

from collections.abc import Sequence

from aloka.pages.tournaments.entrants import by_seed, load_entrants
from aloka.pages.tournaments.results import standings
from aloka.pages.tournaments.results.standings import Row
from aloka_tournaments.models import Tournament

PLACES = 3


def podium_of(tournament: Tournament) -> list[Row]:
    """Empty until it is finished. It follows the standings, and so a later disqualification."""
    if tournament.status != Tournament.Status.FINISHED:
        return []
    return first_places(standings.ranked(tournament, by_seed(load_entrants(tournament))))


def first_places(everyone: Sequence[Row]) -> list[Row]:
    return [row for row in everyone[:PLACES] if not row.standing.withdrawn]

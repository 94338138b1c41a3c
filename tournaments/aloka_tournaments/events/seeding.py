"""The order of a tournament's seeds: by rating, or as its entrants are listed."""

from collections.abc import Mapping

from django.db import transaction
from django.utils.translation import gettext as _

from aloka_tournaments.events.entrants.entries import begin_open_change
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Entry, Tournament
from aloka_tournaments.ratings.scale import PRIOR_MEAN
from aloka_tournaments.refusals import RefusedError


def seeding_of(tournament: Tournament) -> str:
    """The organiser's choice, or else the usual one."""
    is_listed = tournament.previous_id or not FORMATS[tournament.format].seeded_by_rating
    usual = Tournament.Seeding.LISTED if is_listed else Tournament.Seeding.RATING
    return tournament.seeding or usual.value


def in_seed_order(tournament: Tournament) -> list[Entry]:
    """Those who would play if it started now."""
    entered = tournament.entries.filter(status=Entry.Status.ENTERED)
    field = list(entered.select_related("version__rating").order_by(*Entry.AS_LISTED))
    if seeding_of(tournament) == Tournament.Seeding.RATING:
        # A challenger stays the challenger.
        first = 0 if FORMATS[tournament.format].seeded_by_rating else 1
        field[first:] = sorted(field[first:], key=_elo, reverse=True)
    return field


@transaction.atomic
def reorder(tournament: Tournament, places: Mapping[int, int]) -> None:
    """Move entries, by id, to these places of the list, from 1. The others make room."""
    tournament = begin_open_change(tournament)
    if tournament.previous_id:
        raise RefusedError(_("A stage is listed in the order of the previous standings."))
    listed = list(tournament.entries.order_by(*Entry.AS_LISTED))
    moved = sorted((each for each in listed if each.pk in places), key=lambda each: places[each.pk])
    order = [each for each in listed if each.pk not in places]
    free = 0
    for entry in moved:
        index = max(places[entry.pk] - 1, free)
        order.insert(index, entry)
        free = index + 1
    for position, entry in enumerate(order):
        entry.position = position
    Entry.objects.bulk_update(order, ["position"], batch_size=200)


def _elo(entry: Entry) -> float:
    rating = getattr(entry.version, "rating", None)
    return float(rating.elo) if rating else PRIOR_MEAN

"""A tournament's entrants in the order of their results."""

from typing import Any, NamedTuple

from django.db.models import QuerySet

from aloka_tournaments.events import scoresheets
from aloka_tournaments.events.format_values import field_of, meetings_of
from aloka_tournaments.formats import FORMATS, Standing
from aloka_tournaments.models import Entry, Tournament


class Line(NamedTuple):
    entry: Entry
    standing: Standing


def seeded_entries(tournament: Tournament) -> QuerySet[Entry]:
    """In the order of their seeds, with their bots, owners and versions."""
    seeded = tournament.entries.exclude(seed=None).order_by("seed")
    return seeded.select_related("bot__owner", "version__bot").defer("version__log")


def ranked_entries(tournament: Tournament) -> list[Line]:
    """Best first. Empty before the start."""
    entries = list(seeded_entries(tournament))
    return [Line(entries[standing.entrant], standing) for standing in ranked_seeds(tournament)]


def ranked_seeds(tournament: Tournament) -> list[Standing]:
    """The standings with seeds for entrants, which is much quicker for a large field."""
    if not tournament.size:
        return []
    if tournament.is_over and not tournament.shows_hidden:
        stored = tournament.entries.values_list("standing", flat=True)
        rows = filter(None, stored)  # Those left out have none.
        return sorted(map(read_standing, rows))
    return _work_out(tournament)


def store_standings(tournament: Tournament) -> None:
    """Work them out from the matches, for a tournament that is over or about to be."""
    ids = dict(tournament.entries.values_list("seed", "pk"))
    entries = [
        Entry(pk=ids[standing.entrant], standing=standing._asdict())
        for standing in (_work_out(tournament) if tournament.size else ())
    ]
    Entry.objects.bulk_update(entries, ["standing"], batch_size=200)


def read_standing(row: dict[str, Any]) -> Standing:
    """From the JSON that an entry stores."""
    return Standing(**row | {"tiebreaks": tuple(row["tiebreaks"])})


def _work_out(tournament: Tournament) -> list[Standing]:
    field = field_of(tournament)
    return scoresheets.standings(tournament, field) or FORMATS[tournament.format].standings(
        field, meetings_of(tournament)
    )

"""A tournament's rows as the plain values that its format reads."""

from typing import NamedTuple, cast

from django.db.models import QuerySet

from aloka_tournaments.formats import FORMATS, Field, FieldError, Meeting, Pairing, Slot, Standing
from aloka_tournaments.formats.values import Section
from aloka_tournaments.models import Entry, Match, Tournament
from aloka_tournaments.services.errors import RefusedError, translated


class Line(NamedTuple):
    entry: Entry
    standing: Standing


def field_of(tournament: Tournament) -> Field:
    gone = tournament.entries.exclude(status=Entry.Status.ENTERED).exclude(seed=None)
    seeds = gone.values_list("seed", flat=True)
    return plan_field(tournament, tournament.size, frozenset(cast(list[int], seeds)))


def plan_field(tournament: Tournament, size: int, withdrawn: frozenset[int] = frozenset()) -> Field:
    return Field(
        size, tournament.rounds, tournament.third_place, withdrawn, tournament.games_per_match
    )


def check_field(tournament: Tournament, size: int) -> None:
    try:
        FORMATS[tournament.format].check(plan_field(tournament, size))
    except FieldError as error:
        raise RefusedError(translated(error), "entrants" if size < 2 else "rounds") from error


def pairing_of(match: Match) -> Pairing:
    assert match.first_seed is not None
    section = cast(Section, match.section)
    return Pairing(section, match.round, match.slot, match.first_seed, match.second_seed)


def meetings_of(tournament: Tournament) -> list[Meeting]:
    rows = tournament.matches.values_list(
        *("section", "round", "slot", "first_seed", "second_seed"),
        *("state", "first_points", "second_points", "first", "winner"),
    )
    meetings = []
    for *place, state, first_points, second_points, first, winner in rows:
        pairing = Pairing._make(place)
        if state != Match.State.DONE:
            meetings.append(Meeting(pairing))
            continue
        seed = None if winner is None else pairing.first if winner == first else pairing.second
        meetings.append(Meeting(pairing, (first_points, second_points), seed))
    return meetings


def seeded_entries(tournament: Tournament) -> QuerySet[Entry]:
    """In the order of their seeds, with their bots, owners and versions."""
    seeded = tournament.entries.exclude(seed=None).order_by("seed")
    return seeded.select_related("bot__owner", "version__bot").defer("version__log")


def standings(tournament: Tournament) -> list[Line]:
    """Best first. Empty before the start."""
    entries = list(seeded_entries(tournament))
    return [Line(entries[standing.entrant], standing) for standing in table(tournament)]


def table(tournament: Tournament) -> list[Standing]:
    """The standings with seeds for entrants, which is much quicker for a large field."""
    if not tournament.size:
        return []
    if tournament.is_over:
        stored = tournament.entries.values_list("standing", flat=True)
        rows = filter(None, stored)  # Those left out have none.
        return sorted(Standing(**row | {"tiebreaks": tuple(row["tiebreaks"])}) for row in rows)
    return FORMATS[tournament.format].standings(field_of(tournament), meetings_of(tournament))


def slots(tournament: Tournament) -> list[Slot]:
    """The boxes of a knockout's bracket. Their entrants are seeds."""
    if not tournament.size:
        return []
    return FORMATS[tournament.format].slots(field_of(tournament), meetings_of(tournament))


def store_standings(tournament: Tournament) -> None:
    """Call this just before the tournament is marked as over."""
    lines = standings(tournament)
    for entry, standing in lines:
        entry.standing = standing._asdict()
    Entry.objects.bulk_update([line.entry for line in lines], ["standing"], batch_size=200)

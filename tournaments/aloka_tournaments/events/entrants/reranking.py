"""The ranking when an entrant is taken out or let in again, also after the end."""

from dataclasses import replace
from typing import Any

from aloka_tournaments.events.format_values import field_of, meetings_of
from aloka_tournaments.events.standings import read_standing
from aloka_tournaments.formats import FORMATS, Standing
from aloka_tournaments.models import Entry, FirstRanking, Tournament


def ranking_without(tournament: Tournament, withdrawn: frozenset[int]) -> list[Standing]:
    """The standings if these seeds, and no others, were out. It changes nothing.

    Until the end it counts hidden matches too, so it is for managers.
    """
    format = FORMATS[tournament.format]
    field, meetings = field_of(tournament), meetings_of(tournament, hidden=not tournament.is_over)
    ranking = format.standings(replace(field, withdrawn=withdrawn), meetings)
    if not tournament.is_over:
        return ranking
    first = sorted(map(read_standing, _first_rows(tournament)))
    out_at_the_end = frozenset(line.entrant for line in first if line.withdrawn)
    if withdrawn == out_at_the_end:
        return first
    before = format.standings(replace(field, withdrawn=out_at_the_end), meetings)
    changed = withdrawn ^ out_at_the_end
    if _figures(before, changed) != _figures(ranking, changed):
        return ranking
    # No other line has changed, so they keep the order that an earlier release may have stored.
    kept = iter(line for line in first if line.entrant not in changed)
    lines = (line if line.entrant in changed else next(kept) for line in ranking)
    return [line._replace(rank=rank) for rank, line in enumerate(lines, 1)]


def rank_again(tournament: Tournament) -> None:
    """For one that is over, and locked, once an entry's status has changed."""
    rows = _first_rows(tournament)
    ranking = ranking_without(tournament, field_of(tournament).withdrawn)
    if ranking == sorted(map(read_standing, rows)):
        FirstRanking.objects.filter(tournament=tournament).delete()
    else:
        FirstRanking.objects.get_or_create(tournament=tournament, defaults={"standings": rows})
        rows = [line._asdict() for line in ranking]
    ids = dict(tournament.entries.exclude(seed=None).values_list("seed", "pk"))
    entries = [Entry(pk=ids[row["entrant"]], standing=row) for row in rows]
    Entry.objects.bulk_update(entries, ["standing"], batch_size=200)


def _first_rows(tournament: Tournament) -> list[dict[str, Any]]:
    if first := FirstRanking.objects.filter(tournament=tournament).first():
        return list(first.standings)
    return list(filter(None, tournament.entries.values_list("standing", flat=True)))


def _figures(ranking: list[Standing], left_aside: frozenset[int]) -> list[Standing]:
    return [line._replace(rank=0) for line in ranking if line.entrant not in left_aside]

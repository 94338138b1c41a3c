"""A tournament's entrants in order of rank, a page at a time."""

from collections.abc import Mapping
from typing import NamedTuple

from aloka.pages.common.snapshot_cache import snapshot
from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.paging import Choice, Selection, block
from aloka_tournaments.events.standings import ranked_seeds
from aloka_tournaments.formats import FORMATS, Standing
from aloka_tournaments.models import Tournament

STANDINGS_ROWS = 64
CROSS_TABLE_SIDE = 32


class Row(NamedTuple):
    entrant: Entrant
    standing: Standing


def ranked(tournament: Tournament, entrants: Mapping[int, Entrant]) -> list[Row]:
    # The largest round robin takes seconds to rank, and each page of its table needs the ranks.
    standings = snapshot(
        f"standings:{tournament.pk}:{tournament.status}:{tournament.shows_hidden}",
        tournament.revision,
        lambda: ranked_seeds(tournament),
    )
    return [Row(entrants[standing.entrant], standing) for standing in standings.value]


def standings_page(
    tournament: Tournament, rows: list[Row], selection: Selection
) -> tuple[list[Row], list[Choice]]:
    """A cross-table shows the same rows as the standings below it."""
    has_cross_table = FORMATS[tournament.format].view == "cross-table"
    size = CROSS_TABLE_SIDE if has_cross_table else STANDINGS_ROWS
    shown, pages = block(selection, "page", len(rows), size)
    return rows[shown], pages

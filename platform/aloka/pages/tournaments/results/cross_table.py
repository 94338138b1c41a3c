"""The grid of what each entrant scored against each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.paging import Choice, Selection, block
from aloka.pages.tournaments.results.match_boxes import lines_of, match_rows, stage_of
from aloka.pages.tournaments.results.standings import CROSS_TABLE_SIDE, Row
from aloka_tournaments.models import Tournament


class Cell(NamedTuple):
    """What the row's entrant took from the column's."""

    key: str
    look: str
    url: str = ""
    text: str = ""
    title: str = ""


@dataclass(frozen=True)
class CrossTable:
    columns: Sequence[Row]
    rows: list[tuple[Row, list[Cell]]]
    column_pages: list[Choice]


def lay_out_cross_table(
    tournament: Tournament,
    entrants: Mapping[int, Entrant],
    rows: list[Row],
    everyone: list[Row],
    selection: Selection,
) -> CrossTable:
    shown, column_pages = block(selection, "columns", len(everyone), CROSS_TABLE_SIDE)
    columns = everyone[shown]
    down, across = ([row.standing.entrant for row in side] for side in (rows, columns))
    met = tournament.shown_matches.filter(first_seed__in=down, second_seed__in=across).union(
        tournament.shown_matches.filter(first_seed__in=across, second_seed__in=down)
    )
    matches = {frozenset((each.first_seed, each.second_seed)): each for each in match_rows(met)}

    def cell(seed: int, opponent: int) -> Cell:
        key = f"cell-{seed}-{opponent}"
        match = matches.get(frozenset((seed, opponent)))
        if match is None:
            return Cell(key, "own" if seed == opponent else "")
        stage = stage_of(match)
        if stage in ("waiting", "cancelled") and not match.pairs_played:
            return Cell(key, "")
        own, other = lines_of(match, entrants)[:: 1 if match.first_seed == seed else -1]
        title = f"{entrants[seed].name} {own.points}–{other.points} {entrants[opponent].name}"
        counts = entrants[seed].is_in and entrants[opponent].is_in
        look = (own.outcome or stage) if counts else "struck"
        return Cell(key, look, match.url, own.points or "·", title)

    grid = [(row, [cell(row.standing.entrant, seed) for seed in across]) for row in rows]
    return CrossTable(columns, grid, column_pages)

"""The standings, the cross-table and the matches of one round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import Max

from aloka.pages.tournaments.boxes import Box, box_of, lines_of, match_rows, stage_of
from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.labels import round_title
from aloka.pages.tournaments.selection import Choice, Selection, block, choices
from aloka.pages.tournaments.snapshots import snapshot
from aloka_tournaments.formats import FORMATS, Standing
from aloka_tournaments.models import Match, Tournament
from aloka_tournaments.services import progress

STANDINGS_ROWS = 64
CROSS_TABLE_SIDE = 32


class Row(NamedTuple):
    entrant: Entrant
    standing: Standing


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


@dataclass(frozen=True)
class Round:
    title: str
    boxes: list[Box]
    pages: list[Choice]
    others: list[Choice]


def ranked(tournament: Tournament, entrants: Mapping[int, Entrant]) -> list[Row]:
    standings = snapshot(
        f"standings:{tournament.pk}:{tournament.status}",
        tournament.revision,
        lambda: progress.table(tournament),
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


def draw_cross_table(
    tournament: Tournament,
    entrants: Mapping[int, Entrant],
    rows: list[Row],
    everyone: list[Row],
    selection: Selection,
) -> CrossTable:
    shown, column_pages = block(selection, "columns", len(everyone), CROSS_TABLE_SIDE)
    columns = everyone[shown]
    down, across = ([row.standing.entrant for row in side] for side in (rows, columns))
    met = tournament.matches.filter(first_seed__in=down, second_seed__in=across).union(
        tournament.matches.filter(first_seed__in=across, second_seed__in=down)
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


def draw_round(
    tournament: Tournament, entrants: Mapping[int, Entrant], selection: Selection, size: int
) -> Round:
    """`size` matches of the chosen round. What the reader has not chosen follows the play."""
    main = tournament.matches.filter(section="main")
    last = main.aggregate(last=Max("round"))["last"] or 1
    number = min(selection.round, last) or _round_under_way(tournament) or last
    matches = match_rows(main.filter(round=number).order_by("slot"))
    in_play = next((n for n, match in enumerate(matches) if match.state in Match.IN_FLIGHT), 0)
    shown, pages = block(selection, "matches", len(matches), size, usual=in_play // size + 1)
    return Round(
        title=round_title(tournament, "main", number),
        boxes=[box_of(match, entrants) for match in matches[shown]],
        pages=pages,
        others=choices(selection._replace(matches=0), "round", number, last),
    )


def _round_under_way(tournament: Tournament) -> int:
    unfinished = tournament.matches.filter(state__in=Match.UNFINISHED)
    return min(unfinished.values_list("round", flat=True), default=0)

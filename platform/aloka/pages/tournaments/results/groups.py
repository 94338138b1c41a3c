"""A table for each group of a round robin."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.paging import Choice, Selection, block, choices
from aloka.pages.tournaments.results.cross_table import CrossTable, lay_out_cross_table
from aloka.pages.tournaments.results.stages import ShownCut, cut_line
from aloka.pages.tournaments.results.standings import CROSS_TABLE_SIDE, STANDINGS_ROWS, Row
from aloka_tournaments.formats.groups import group_name
from aloka_tournaments.models import Tournament

_PROJECTOR_SIDE = 8
_PROJECTOR_ROWS = 16
_NARROW_SIDE = 6


class Group(NamedTuple):
    name: str | None
    table: CrossTable
    pages: list[Choice]
    cut_lines: set[int]


class Groups(NamedTuple):
    shown: list[Group]
    parts: list[Choice]
    width: str
    """`narrow`, `medium` or `wide`: how much room one group needs."""


def lay_out_groups(
    tournament: Tournament,
    entrants: Mapping[int, Entrant],
    everyone: list[Row],
    cut: ShownCut | None,
    selection: Selection,
    *,
    projector: bool,
) -> Groups | None:
    """As many groups at once as a page of standings has rows."""
    rows_of: dict[int, list[Row]] = defaultdict(list)
    for row in everyone:
        if row.standing.group is not None:
            rows_of[row.standing.group].append(row)
    if not rows_of:
        return None
    largest = max(map(len, rows_of.values()))
    has_grid = not projector or largest <= _PROJECTOR_SIDE
    height = min(largest, _PROJECTOR_ROWS if projector else CROSS_TABLE_SIDE)

    def group(number: int) -> Group:
        rows = rows_of[number]
        shown, pages = block(selection, "page", len(rows), height)
        table = lay_out_cross_table(
            tournament, entrants, rows[shown], rows if has_grid else [], selection
        )
        lines = cut_line(rows, cut.advancing) if cut else set()
        return Group(group_name(number), table, [] if projector else pages, lines)

    at_once = STANDINGS_ROWS // height
    runs = [range(len(rows_of))[at : at + at_once] for at in range(0, len(rows_of), at_once)]
    part = min(selection.part or 1, len(runs))

    def label(number: int) -> str:
        return f"{group_name(runs[number - 1][0])}–{group_name(runs[number - 1][-1])}"

    side = largest if has_grid else 0
    return Groups(
        [group(number) for number in runs[part - 1]],
        choices(selection, "part", part, len(runs), label),
        "narrow" if side <= _NARROW_SIDE else "medium" if side <= 2 * _NARROW_SIDE else "wide",
    )

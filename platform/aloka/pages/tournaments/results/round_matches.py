"""The matches of one round."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.db.models import Max

from aloka.pages.tournaments.entrants import Entrant
from aloka.pages.tournaments.format_names import round_title
from aloka.pages.tournaments.paging import Choice, Selection, block, choices
from aloka.pages.tournaments.results.match_boxes import Box, box_of, match_rows
from aloka_tournaments.models import Match, Tournament


@dataclass(frozen=True)
class Round:
    title: str
    boxes: list[Box]
    pages: list[Choice]
    others: list[Choice]


def lay_out_round(
    tournament: Tournament, entrants: Mapping[int, Entrant], selection: Selection, size: int
) -> Round:
    """`size` matches of the chosen round. What the reader has not chosen follows the play."""
    main = tournament.shown_matches.filter(section="main")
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
    unfinished = tournament.shown_matches.filter(state__in=Match.UNFINISHED)
    return min(unfinished.values_list("round", flat=True), default=0)

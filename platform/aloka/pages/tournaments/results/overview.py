"""Draws the public part of a tournament's page, which updates by itself."""

import gzip
from typing import Any

from django.template.loader import render_to_string
from django.utils.translation import get_language

from aloka.pages.common.snapshot_cache import Snapshot, snapshot
from aloka.pages.tournaments import format_names
from aloka.pages.tournaments.ceremony.scenes import scene_of
from aloka.pages.tournaments.entrants import Entrant, by_seed, load_entrants
from aloka.pages.tournaments.paging import Selection
from aloka.pages.tournaments.results import leaders, stages, standings
from aloka.pages.tournaments.results.bracket_layout import lay_out_bracket
from aloka.pages.tournaments.results.cross_table import lay_out_cross_table
from aloka.pages.tournaments.results.featured import featured
from aloka.pages.tournaments.results.groups import lay_out_groups
from aloka.pages.tournaments.results.match_boxes import box_of, match_rows, stage_of
from aloka.pages.tournaments.results.round_matches import lay_out_round
from aloka.pages.tournaments.results.time_left import time_left
from aloka_tournaments.events import hold_ups
from aloka_tournaments.events.entrants.entries import takes_entries
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Match, Tournament

# A change reaches the screen within the sum of these two and `shared_polls.SHARED_SECONDS`, and
# the time of one request.
POLL_SECONDS = 1.2
LAG_SECONDS = 0.6
_POLL_MS = round(1000 * POLL_SECONDS)
# After a press, each language and view is drawn anew, and that can take a second in all.
_CEREMONY_POLL_MS = 700

MOST_PLAYING = 8
ROUND_MATCHES = 64
PROJECTOR_ROWS = 16


def overview_snapshot(
    pk: int, revision: int, selection: Selection, *, projector: bool, lag: float = 0
) -> Snapshot[bytes]:
    """The overview's HTML, drawn and compressed once for everyone who is sent it.

    `benchmarks/spectators.py` needs this: drawing a bracket of 64 costs as much as 25 polls that
    reach Django, and compressing it as much as one.
    """

    def make() -> bytes:
        tournament = Tournament.objects.get(pk=pk)
        html = overview_html(tournament, revision, selection, projector=projector)
        return gzip.compress(html.encode(), compresslevel=5)

    key = f"overview:{pk}:{get_language()}:{projector}:{selection.query()}"
    return snapshot(key, revision, make, lag=lag)


def overview_html(
    tournament: Tournament, revision: int, selection: Selection, *, projector: bool
) -> str:
    context = overview_context(tournament, selection, projector) | {"revision": revision}
    return render_to_string("tournaments/results/overview.html", context)


def overview_context(
    tournament: Tournament, selection: Selection, projector: bool
) -> dict[str, Any]:
    entrants = load_entrants(tournament)
    context = {
        "tournament": tournament,
        "format": format_names.format_text(tournament.format),
        "projector": projector,
        "takes_entries": takes_entries(tournament),
        "every": 0
        if tournament.is_over and not (tournament.recounting or tournament.shows_hidden)
        else _POLL_MS,
        **stages.links_context(tournament),
    }
    if not tournament.is_over:
        context["duration"] = time_left(tournament)
        context["hold_ups"] = hold_ups.find(tournament)
    if not tournament.started_at:
        return context | {"entrants": entrants, "count": sum(each.is_in for each in entrants)}
    return (
        context
        | {"count": tournament.size, "left_out": [each for each in entrants if each.seed is None]}
        | {"planned": max(tournament.matches_planned, tournament.matches_played)}
        | _results(tournament, by_seed(entrants), selection, projector)
    )


def _results(
    tournament: Tournament, entrants: dict[int, Entrant], selection: Selection, projector: bool
) -> dict[str, Any]:
    kind = FORMATS[tournament.format]
    everyone = standings.ranked(tournament, entrants)
    rows, pages = standings.standings_page(tournament, everyone, selection)
    in_flight = sorted(match_rows(tournament.shown_matches.filter(state__in=Match.IN_FLIGHT)))
    playing = [match for match in in_flight if stage_of(match) == "playing"]
    context: dict[str, Any] = {
        "view": kind.view,
        "rows": everyone[:PROJECTOR_ROWS] if projector else rows,
        "pages": [] if projector else pages,
        "tiebreaks": [format_names.TIEBREAKS[name] for name in kind.tiebreaks],
        "leaders": leaders.leaders(tournament, everyone),
        "cut": stages.show_cut(tournament, everyone),
        "playing": [box_of(match, entrants) for match in playing[:MOST_PLAYING]],
    }
    if scene := scene_of(tournament, entrants, everyone):
        # A ceremony goes on after its last result has ended the tournament.
        context |= {"scene": scene, "every": _CEREMONY_POLL_MS}
    else:
        context["featured"] = featured(tournament, everyone, in_flight)
        if tournament.hidden and tournament.is_under_way:  # The first press may come at any time.
            context["every"] = _CEREMONY_POLL_MS
    if kind.view == "bracket":
        return context | {
            "bracket": lay_out_bracket(tournament, entrants, selection, one_screen=projector),
            "level_match_rule": format_names.level_match_rule(),
        }
    if groups := lay_out_groups(
        tournament, entrants, everyone, context["cut"], selection, projector=projector
    ):
        context["groups"] = groups
    elif kind.view == "cross-table" and not (projector and len(everyone) > PROJECTOR_ROWS):
        context["cross_table"] = lay_out_cross_table(
            tournament, entrants, rows, everyone, selection
        )
    size = PROJECTOR_ROWS if projector else ROUND_MATCHES
    return context | {"round": lay_out_round(tournament, entrants, selection, size)}

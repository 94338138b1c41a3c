from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.challenges.llr_chart import llr_chart
from aloka.pages.challenges.summaries import promotion_sentence, verdict_of
from aloka.pages.common.snapshot_cache import snapshot
from aloka.pages.tournaments.format_names import level_match_rule, round_title
from aloka.pages.tournaments.paging import Selection, block
from aloka.pages.tournaments.results.match_boxes import stage_of
from aloka.pages.tournaments.results.overview import POLL_SECONDS
from aloka.pages.tournaments.watching.polls import nothing_new
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.matches.totals import Totals, first_points, totals_of
from aloka_tournaments.models import Match, Slice
from aloka_tournaments.ratings.comparison import compare_for_readers

GAMES_ON_A_PAGE = 100


@require_safe
def match(request: HttpRequest, pk: int) -> HttpResponse:
    found = _find(request, pk)
    kept_names.name_match(found)
    context = {
        "match": found,
        "heading": " – ".join(filter(None, _names(found))),
        "results": _results(found, _stage(found), Selection.from_query(request.GET)),
    }
    if found.kind == Match.Kind.CHALLENGE and found.state in Match.UNFINISHED:
        context["may_stop"] = access.may_stop(request.user, found)
    if found.tournament:
        context["round"] = round_title(found.tournament, found.section, found.round)
    return render(request, "matches/match.html", context)


@require_safe
def updates(request: HttpRequest, pk: int) -> HttpResponse:
    found = _find(request, pk)
    stage = _stage(found)
    if request.GET.get("seen") == _revision(found, stage):
        return nothing_new()
    kept_names.name_match(found)
    results = _results(found, stage, Selection.from_query(request.GET))
    return HttpResponse(results, headers={"Cache-Control": "no-store"})


def _find(request: HttpRequest, pk: int) -> Match:
    related = access.matches(request.user).select_related(
        "tournament", "first__bot__owner", "second__bot__owner"
    )
    return get_object_or_404(related, pk=pk)


def _names(match: Match) -> list[str]:
    """With the versions' numbers, where a bot meets one of its own name."""
    versions = (match.first, match.second)
    names = [version.bot.name if version else "" for version in versions]
    return names if names[0] != names[1] else [str(version) for version in versions]


def _stage(match: Match) -> str:
    if match.kind != Match.Kind.CHALLENGE or match.state not in Match.UNFINISHED:
        return stage_of(match)
    states = set(match.slices.values_list("state", flat=True))
    if Slice.State.STALLED in states:
        return "stalled"
    resting = Slice.State.QUEUED in states and match.pairs_played > 0
    return "playing" if resting or Slice.State.RUNNING in states else "waiting"


def _revision(match: Match, stage: str) -> str:
    return f"{stage}-{match.pairs_played}"


def _results(match: Match, stage: str, selection: Selection) -> str:
    def make() -> str:
        return render_to_string("matches/results.html", _context(match, stage, selection))

    # Near the limit of 1,000 games, drawing them takes nine times as long as the rest of a poll.
    names = hash(tuple(each.bot.name for each in (match.first, match.second) if each))
    key = f"match:{match.pk}:{get_language()}:{stage}:{selection.page}:{names}"
    return snapshot(key, match.pairs_played, make).value


def _context(match: Match, stage: str, selection: Selection) -> dict[str, Any]:
    totals, played = totals_of(match), match.games_played
    shown, pages = block(Selection(page=selection.page), "page", played, GAMES_ON_A_PAGE)
    games = match.games.filter(number__range=(shown.start + 1, min(shown.stop, played)))
    games = games.defer("times_ms", "comments", "detail").order_by("number")
    is_level_knockout = (
        match.tournament
        and FORMATS[match.tournament.format].knockout
        and (match.pairs_played > match.pairs or match.first_points == match.second_points)
        and match.pairs_played >= match.pairs
    )
    return {
        "match": match,
        "names": _names(match),
        "stage": stage,
        "revision": _revision(match, stage),
        "every": round(1000 * POLL_SECONDS) if match.state in Match.UNFINISHED else 0,
        "planned": 2 * max(match.pairs, match.pairs_played),
        "games": [(game, first_points(match, game), len(game.moves.split())) for game in games],
        "pages": pages,
        "totals": totals,
        "level_match_rule": level_match_rule() if is_level_knockout else "",
        **_comparison(totals),
        **(_challenge(match, totals) if match.kind == Match.Kind.CHALLENGE else {}),
    }


def _challenge(match: Match, totals: Totals) -> dict[str, Any]:
    is_over = match.state not in Match.UNFINISHED
    forfeited = match.games.filter(number=totals.first_forfeit or 0).only("match", "number")
    return {
        "verdict": verdict_of(match),
        "chart": match.sprt and llr_chart(match.sprt, totals, is_over=is_over),
        "promotion": promotion_sentence(match),
        "first_forfeit": forfeited.first(),
    }


def _comparison(totals: Totals) -> dict[str, Any]:
    comparison = compare_for_readers(totals.counts)
    reach = 1.15 * max(abs(comparison.low), abs(comparison.high), 50)
    return {
        "comparison": comparison,
        "elo": {name: _signed(getattr(comparison, name)) for name in ("elo", "low", "high")},
        "superiority": min(max(100 * comparison.superiority, 0.1), 99.9),
        # The first version stands on the left, and so does a lead of its own.
        "gauge": {
            name: f"{50 - 50 * getattr(comparison, name) / reach:.1f}%"
            for name in ("elo", "low", "high")
        },
    }


def _signed(elo: float) -> str:
    return f"{round(elo):+d}".replace("-", "−") if round(elo) else "0"

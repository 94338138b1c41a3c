from typing import Any

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.home.featured_game import featured_game
from aloka.pages.ratings.ranking import Place, rank_bots
from aloka.pages.tournaments.format_names import format_text
from aloka_engines.rulesets import RULESETS
from aloka_tournaments.ladder.counting import games_by_scale
from aloka_tournaments.models import Tournament

_EVENTS_OF_A_KIND = 6
_FEWEST_EVENTS = 3
_LADDER_PLACES = 5


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    context = {
        **featured_game(),
        "events": [(event, format_text(event.format).title) for event in _events(request)],
        "ladders": _ladders(),
    }
    return render(request, "home/home.html", context)


def _events(request: HttpRequest) -> list[Tournament]:
    """Those under way, then those to come. On a quiet site, the latest to finish fill the row."""
    status, tournaments = Tournament.Status, access.tournaments(request.user).defer("description")
    under_way = tournaments.filter(status__in=(status.RUNNING, status.PAUSED)).order_by("-pk")
    coming = tournaments.filter(status=status.OPEN).order_by(F("deadline").asc(nulls_last=True))
    finished = tournaments.filter(status=status.FINISHED).order_by("-finished_at")
    events = [*under_way[:_EVENTS_OF_A_KIND], *coming[:_EVENTS_OF_A_KIND]]
    return events + list(finished[:_FEWEST_EVENTS])[: max(_FEWEST_EVENTS - len(events), 0)]


def _ladders() -> list[dict[str, Any]]:
    games = games_by_scale()
    return [
        {"ruleset": name, "games": games[name], "top": top}
        for name in RULESETS
        if (top := _top_of(name))
    ]


def _top_of(ruleset: str) -> list[Place]:
    places = rank_bots(ruleset, most=_LADDER_PLACES, house=False)
    return [place for place in places if place.elo is not None]

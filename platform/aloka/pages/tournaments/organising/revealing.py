"""A hidden tournament's page for its managers: all its results, and the buttons that reveal them.

Nothing here is cached or shared, and its polls have addresses of their own.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from aloka.access import UserRequest
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import telling_refusal
from aloka.pages.tournaments.entrants import by_seed, load_entrants
from aloka.pages.tournaments.finding import for_managers
from aloka.pages.tournaments.format_names import round_title
from aloka.pages.tournaments.paging import Selection
from aloka.pages.tournaments.results.overview import overview_html
from aloka.pages.tournaments.watching.polls import nothing_new
from aloka_tournaments.events import reveal_order, revealing
from aloka_tournaments.events.hiding import with_hidden
from aloka_tournaments.models import Match, Tournament
from aloka_tournaments.refusals import RefusedError


@for_managers
@require_POST
def reveal(request: UserRequest, tournament: Tournament) -> HttpResponse:
    """It cannot be undone, so a form that lacks its choice reveals nothing."""
    with telling_refusal(request):
        if "match" in request.POST:
            match = get_object_or_404(tournament.matches, pk=small_number(request.POST["match"]))
            revealing.reveal_match(tournament, match)
        elif "round" in request.POST:
            revealing.reveal(tournament, small_number(request.POST["round"]))
        elif "everything" in request.POST:
            revealing.reveal(tournament)
        else:
            raise RefusedError(_("Choose what to reveal: a match, a round or everything."))
    return redirect(tournament)


@for_managers
@require_safe
@never_cache
def updates(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if _has_seen(request, tournament):
        return nothing_new()
    return HttpResponse(whole_overview(request, tournament))


@for_managers
@require_safe
@never_cache
def controls(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if _has_seen(request, tournament):
        return nothing_new()
    return render(request, "tournaments/organising/revealing.html", controls_context(tournament))


def whole_overview(request: HttpRequest, tournament: Tournament) -> str:
    selection = Selection.from_query(request.GET)
    return overview_html(with_hidden(tournament), _revision(tournament), selection, projector=False)


def controls_context(tournament: Tournament) -> dict[str, Any]:
    context = {
        "tournament": tournament,
        "whole": with_hidden(tournament),
        "revision": _revision(tournament),
    }
    if (match := revealing.next_to_reveal(tournament)) is None:
        return context
    entrants = by_seed(load_entrants(tournament))
    matches = reveal_order.next_round(tournament)
    context |= {
        "next": match,
        "players": [entrants[seed or 0].name for seed in (match.first_seed, match.second_seed)],
    }
    rest = list(matches.values_list("section", "state"))
    if len(rest) > 1 and all(state == Match.State.DONE for _section, state in rest):
        titles = (round_title(tournament, section, match.round) for section in dict(rest))
        context["round"] = ", ".join(titles)
    return context


def _revision(tournament: Tournament) -> int:
    return tournament.revision + tournament.hidden_revision


def _has_seen(request: HttpRequest, tournament: Tournament) -> bool:
    return request.GET.get("seen") == str(_revision(tournament))

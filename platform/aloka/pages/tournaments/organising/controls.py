"""An organiser starts, pauses, cancels or unrates a tournament."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from aloka.access import UserRequest
from aloka.pages.common.refusals import telling_refusal
from aloka.pages.tournaments.finding import for_managers
from aloka_tournaments.ladder import recounting
from aloka_tournaments.models import Tournament


@for_managers
@require_POST
def control(
    request: UserRequest, tournament: Tournament, service: Callable[[Tournament], object]
) -> HttpResponse:
    """Start, pause, resume or cancel. The page that follows shows the new status."""
    with telling_refusal(request):
        service(tournament)
    return redirect(tournament)


@for_managers
@require_POST
def set_rated(request: UserRequest, tournament: Tournament, rated: bool) -> HttpResponse:
    with telling_refusal(request):
        recounting.set_rated(tournament, rated)
    return redirect(tournament)

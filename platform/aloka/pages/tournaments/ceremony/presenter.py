"""A press of the presenter's key."""

import gzip

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from aloka.pages.common.numbers import small_number
from aloka.pages.tournaments.finding import for_managers
from aloka.pages.tournaments.paging import Selection
from aloka.pages.tournaments.results.overview import overview_snapshot
from aloka_tournaments.events.ceremony import presenting
from aloka_tournaments.models import Tournament
from aloka_tournaments.refusals import RefusedError


@require_POST
@for_managers
def press(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """It answers with the projector's new overview, so that the hall waits for no poll."""
    seen, goes_back = small_number(request.POST.get("seen")), request.POST.get("way") == "back"
    try:
        presenting.press(tournament, seen, goes_back=goes_back)
    except RefusedError as refusal:
        return HttpResponse(str(refusal), status=409, content_type="text/plain; charset=utf-8")
    tournament.refresh_from_db(fields=["revision"])
    selection = Selection.from_query(request.GET)
    overview = overview_snapshot(tournament.pk, tournament.revision, selection, projector=True)
    return HttpResponse(gzip.decompress(overview.value))

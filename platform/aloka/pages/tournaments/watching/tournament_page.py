"""A tournament's own page, and its view for a projector."""

import gzip
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from aloka import access, visited_tournaments
from aloka.pages.tournaments.exports.views import ogn_parts
from aloka.pages.tournaments.finding import find_tournament
from aloka.pages.tournaments.paging import Selection
from aloka.pages.tournaments.results.overview import LAG_SECONDS, overview_snapshot
from aloka.pages.tournaments.watching import shared_page
from aloka.pages.tournaments.watching.personal_panel import panel_context
from aloka.pages.tournaments.watching.qr_codes import qr_code
from aloka_tournaments.events.ceremony import presenting
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.models import Tournament


@require_safe
def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_tournament(request, pk)
    overview = _overview(request, found, projector=False)

    def context() -> dict[str, Any]:
        return panel_context(request, found) | {"ogn_parts": ogn_parts(found)}

    if shared_page.is_shared(request, found):
        return shared_page.render_shared(request, found, overview, context)
    response = render(request, shared_page.TEMPLATE, context() | {"overview": overview})
    if entries.takes_entries(found) and not access.manages_tournament(request.user, found):
        visited_tournaments.remember(request, response, pk)
    return response


@require_safe
def projector(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_tournament(request, pk)
    manages = access.manages_tournament(request.user, found)
    join_code = found.join_code if manages and found.admission == Tournament.Admission.CODE else ""
    is_open = found.status == Tournament.Status.OPEN
    context = {
        "tournament": found,
        "overview": _overview(request, found, projector=True),
        "presents": manages and presenting.can_present(found),
        "join_code": join_code if is_open else "",
        "qr_to_join": qr_code(request, found, join_code) if is_open else "",
        "qr_to_watch": qr_code(request, found),
    }
    return render(request, "tournaments/watching/projector.html", context)


def _overview(request: HttpRequest, shown: Tournament, *, projector: bool) -> str:
    selection = Selection.from_query(request.GET)
    # An organiser must see at once what he has just done.
    may_lag = shown.status == Tournament.Status.RUNNING and not access.manages_tournament(
        request.user, shown
    )
    lag = LAG_SECONDS if may_lag else 0
    overview = overview_snapshot(shown.pk, shown.revision, selection, projector=projector, lag=lag)
    return mark_safe(gzip.decompress(overview.value).decode())

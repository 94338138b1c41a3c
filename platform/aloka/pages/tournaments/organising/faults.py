"""An organiser reads the faults of a tournament, and retries the matches that they stopped."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from aloka.access import UserRequest
from aloka.pages.tournaments.entrants import by_seed, load_entrants
from aloka.pages.tournaments.finding import for_managers
from aloka.pages.tournaments.results.match_boxes import box_of, match_rows
from aloka_tournaments.events import life_cycle
from aloka_tournaments.models import Match, Tournament

FAULTS_ON_A_PAGE = 50


@for_managers
@require_safe
def faults(request: UserRequest, tournament: Tournament) -> HttpResponse:
    seeded = by_seed(load_entrants(tournament))
    stalled = match_rows(tournament.matches.filter(state=Match.State.STALLED))
    newest = Paginator(tournament.faults.order_by("-pk"), FAULTS_ON_A_PAGE)
    context = {
        "tournament": tournament,
        "stalled": [box_of(match, seeded) for match in stalled],
        "page": newest.get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/organising/faults.html", context)


@for_managers
@require_POST
def retry(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if count := life_cycle.retry(tournament):
        text = ngettext(
            "%(count)d match is queued again.", "%(count)d matches are queued again.", count
        )
        messages.success(request, text % {"count": count})
    else:
        messages.info(request, _("No match is held up, so there is nothing to retry."))
    return redirect(tournament)

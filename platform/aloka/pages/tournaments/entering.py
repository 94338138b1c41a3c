"""Authors enter their bots and withdraw them."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from aloka import access
from aloka.access import UserRequest
from aloka.arrival import arrival_of
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import telling_refusal
from aloka.pages.tournaments.finding import find_tournament
from aloka.visited_tournaments import tournament_url
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.refusals import RefusedError


@login_required
@require_POST
def enter(request: UserRequest, pk: int) -> HttpResponse:
    tournament = find_tournament(request, pk)
    code = request.POST.get("join_code", "")[:40]
    with telling_refusal(request):
        bot = access.own_bots(request.user).filter(pk=small_number(request.POST.get("bot"))).first()
        if bot is None:
            raise RefusedError(_("Choose one of your own bots to enter."))
        agrees = "share_source" in request.POST
        entries.enter(tournament, bot, code, at=arrival_of(request), shares_source=agrees)
        messages.success(request, _("%(bot)s is entered. Good luck!") % {"bot": bot})
    return redirect(tournament_url(tournament, code))


@login_required
@require_POST
def withdraw(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    tournament = find_tournament(request, pk)
    entry = get_object_or_404(tournament.entries, pk=entry_pk)
    by_organiser = access.moderates(request.user, tournament)
    if not (by_organiser or access.owns(request.user, entry.bot)):
        raise PermissionDenied
    with telling_refusal(request):
        was_challenger = entry == entries.challenger_of(entry.tournament)
        entries.withdraw(entry, by_organiser=by_organiser)
        messages.success(request, _("%(bot)s is withdrawn.") % {"bot": entry.bot})
        if was_challenger and by_organiser and (heir := entries.challenger_of(entry.tournament)):
            messages.warning(request, _("%(bot)s is now the challenger.") % {"bot": heir.bot})
    return redirect("tournament-entrants" if "managing" in request.POST else "tournament", pk)

"""What organisers do: set a tournament up, start it and look after it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.accounts.requests import UserRequest
from aloka.pages.tournaments.boxes import box_of, match_rows
from aloka.pages.tournaments.entrants import by_seed, load_entrants
from aloka.pages.tournaments.forms import EntrantsForm, NewTournamentForm, TermsForm
from aloka.pages.tournaments.picker import picker_context
from aloka.pages.tournaments.refusals import marking_refusal, telling_refusal
from aloka_engines.rulesets import RULESETS
from aloka_tournaments.models import Entry, Match, Tournament
from aloka_tournaments.services import entries, running, tournaments
from aloka_tournaments.services.tournaments import Terms

FAULTS_ON_A_PAGE = 50

View = Callable[..., HttpResponse]


def organiser_only(view: View) -> View:
    @wraps(view)
    def guarded(request: UserRequest, **arguments: Any) -> HttpResponse:
        if not access.organises(request.user):
            raise PermissionDenied
        return view(request, **arguments)

    return login_required(guarded)


@organiser_only
def create(request: UserRequest) -> HttpResponse:
    usual = Terms(name="")
    sent = request.POST.get("ruleset", "")
    picker = picker_context(sent if sent in RULESETS else usual.ruleset, request.POST)
    if _asks_for_picker(request):
        return render(request, "tournaments/picker.html", picker)
    form = NewTournamentForm(request.POST or None, initial=vars(usual))
    if form.is_valid():
        with marking_refusal(form):
            made = tournaments.create_tournament(request.user.pk, form.terms(), form.versions())
            return redirect(made)
    return render(request, "tournaments/form.html", picker | {"form": form})


@organiser_only
def edit(request: UserRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if tournament.status != Tournament.Status.OPEN:
        messages.error(request, _("This tournament is no longer open."))
        return redirect(tournament)
    form = TermsForm(request.POST or None, initial=vars(Terms.of(tournament)))
    if form.is_valid():
        with marking_refusal(form):
            tournaments.edit_tournament(tournament, form.terms())
            messages.success(request, _("The changes are saved."))
            return redirect(tournament)
    return render(request, "tournaments/form.html", {"form": form, "tournament": tournament})


@organiser_only
def entrants(request: UserRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    picker = picker_context(tournament.ruleset, request.POST, tournament)
    if _asks_for_picker(request):
        return render(request, "tournaments/picker.html", picker)
    form = EntrantsForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with marking_refusal(form):
            entries.add_versions(tournament, added := form.cleaned_data["entrants"])
            text = ngettext("%(count)d entrant added.", "%(count)d entrants added.", len(added))
            messages.success(request, text % {"count": len(added)})
            return redirect(tournament)
    context = {"form": form, "tournament": tournament, "entrants": load_entrants(tournament)}
    return render(request, "tournaments/entrants.html", picker | context)


@organiser_only
@require_POST
def control(request: UserRequest, pk: int, service: Callable[[Tournament], object]) -> HttpResponse:
    """Start, pause, resume or cancel. The page that follows shows the new status."""
    tournament = get_object_or_404(Tournament, pk=pk)
    with telling_refusal(request):
        service(tournament)
    return redirect(tournament)


@organiser_only
@require_POST
def retry(request: UserRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    if count := running.retry(tournament):
        text = ngettext(
            "%(count)d match is queued again.", "%(count)d matches are queued again.", count
        )
        messages.success(request, text % {"count": count})
    else:
        messages.info(request, _("No match is stopped, so there is nothing to retry."))
    return redirect(tournament)


@organiser_only
@require_POST
def run_again(request: UserRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    with telling_refusal(request):
        tournament = tournaments.copy_tournament(tournament, request.user.pk)
        messages.success(
            request, _("This is the new tournament. Change what you wish, then start it.")
        )
    return redirect(tournament)


@organiser_only
@require_POST
def disqualify(request: UserRequest, pk: int, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(Entry, tournament=pk, pk=entry_pk)
    with telling_refusal(request):
        running.disqualify(entry)
        messages.success(request, _("%(bot)s is disqualified.") % {"bot": entry.bot})
    return redirect("tournament", pk)


@organiser_only
@require_safe
def faults(request: UserRequest, pk: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=pk)
    seeded = by_seed(load_entrants(tournament))
    stalled = match_rows(tournament.matches.filter(state=Match.State.STALLED))
    newest = Paginator(tournament.faults.order_by("-pk"), FAULTS_ON_A_PAGE)
    context = {
        "tournament": tournament,
        "stalled": [box_of(match, seeded) for match in stalled],
        "page": newest.get_page(request.GET.get("page")),
    }
    return render(request, "tournaments/faults.html", context)


def _asks_for_picker(request: UserRequest) -> bool:
    """The page posts its form through htmx when the list of bots has to change."""
    return "HX-Request" in request.headers

"""An organiser creates a tournament, edits it, adds its entrants, or copies it to run again."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from aloka import access
from aloka.access import UserRequest
from aloka.pages.common.numbers import small_number
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.tournaments.entrants import load_entrants
from aloka.pages.tournaments.finding import find_tournament, for_managers
from aloka.pages.tournaments.organising.entrant_forms import EntrantsForm
from aloka.pages.tournaments.organising.entrant_picker import picker_context
from aloka.pages.tournaments.organising.forms import EditForm, NewTournamentForm, proposed_openings
from aloka_engines.rulesets.names import find_ruleset
from aloka_tournaments.arena.openings import BOOK, RANDOM
from aloka_tournaments.events import setting_up
from aloka_tournaments.events.entrants import deadlines, entries
from aloka_tournaments.events.terms import Terms
from aloka_tournaments.models import Club, Tournament


@login_required
def create(request: UserRequest) -> HttpResponse:
    previous = _previous_asked(request)
    club = previous.club if previous else _club_asked(request)
    if not access.manages(request.user, club.pk if club else None):
        raise PermissionDenied
    usual = Terms(name="", openings=proposed_openings(Terms.ruleset))
    initial = vars(usual)
    if previous:
        usual = _next_stage_terms(previous)
        initial = vars(usual) | {
            "previous": previous.pk,
            "proposed_for": f"{usual.ruleset} {usual.time_control}",
        }
    sent = request.POST.get("ruleset", "")
    picker = picker_context(request, find_ruleset(sent) or usual.ruleset, club)
    if _asks_for_picker(request):
        return render(request, "tournaments/organising/entrant_picker.html", picker)
    form = NewTournamentForm(request.POST or None, initial=initial, club=club)
    form.offer_previous(request.user, club)
    form.offer_versions(request.user)
    if form.is_valid():
        with marking_refusal(form):
            if not form.propose_unrated():
                made = setting_up.create_tournament(
                    request.user.pk, form.terms(), form.versions(), club=club
                )
                return redirect(made)
    return render(
        request, "tournaments/organising/form.html", picker | {"form": form, "club": club}
    )


@for_managers
def edit(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if tournament.status != Tournament.Status.OPEN:
        messages.error(request, _("This tournament is no longer open."))
        return redirect(tournament)
    form = EditForm(request.POST or None, tournament)
    form.offer_previous(request.user, tournament.club)
    if form.is_valid():
        with marking_refusal(form):
            if not form.propose_unrated():
                admit_late = form.cleaned_data["admit_late"]
                setting_up.edit_tournament(tournament, form.terms(), admit_late=admit_late)
                messages.success(request, _("The changes are saved."))
                return redirect(tournament)
    context = {
        "form": form,
        "tournament": tournament,
        "asks_about_versions": tournament.is_past_deadline
        and tournament.entries.filter(follows_bot=True).exists(),
        "late_uploads": deadlines.late_uploads(tournament),
    }
    return render(request, "tournaments/organising/form.html", context)


@for_managers
def entrants(request: UserRequest, tournament: Tournament) -> HttpResponse:
    picker = picker_context(request, tournament.ruleset, tournament.club, tournament)
    if _asks_for_picker(request):
        return render(request, "tournaments/organising/entrant_picker.html", picker)
    form = EntrantsForm(request.POST if request.method == "POST" else None)
    form.offer_versions(request.user)
    if form.is_valid():
        with marking_refusal(form):
            entries.add_versions(tournament, added := form.cleaned_data["entrants"])
            text = ngettext("%(count)d entrant added.", "%(count)d entrants added.", len(added))
            messages.success(request, text % {"count": len(added)})
            return redirect(tournament)
    context = {"form": form, "tournament": tournament, "entrants": load_entrants(tournament)}
    return render(request, "tournaments/organising/entrants.html", picker | context)


@for_managers
@require_POST
def run_again(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if not access.manages(request.user, tournament.club_id):  # Its helpers make no new event.
        raise PermissionDenied
    with telling_refusal(request):
        same = request.POST.get("versions") == "same"
        required_sources = tournament.requires_sources and not tournament.previous_id
        tournament = setting_up.copy_tournament(tournament, request.user.pk, same_versions=same)
        messages.success(
            request, _("This is the new tournament. Change what you wish, then start it.")
        )
        if required_sources:
            text = _(
                "It does not require sources, because its authors agreed only for the old one."
            )
            if tournament.requires_sources:
                text = _(
                    "It requires sources, so authors must enter their bots again, and agree again."
                )
            messages.warning(request, text)
    return redirect(tournament)


def _club_asked(request: UserRequest) -> Club | None:
    if "club" not in request.GET:
        return None
    return get_object_or_404(access.clubs(request.user), pk=small_number(request.GET["club"]))


def _previous_asked(request: UserRequest) -> Tournament | None:
    if "previous" not in request.GET:
        return None
    return find_tournament(request, small_number(request.GET["previous"]))


def _next_stage_terms(previous: Tournament) -> Terms:
    """A proposal: a knockout on the same conditions, for at most half of the field."""
    size = previous.size or previous.advance or previous.entries.count()
    return Terms(
        name="",
        ruleset=previous.ruleset,
        format="single-elimination",
        time_control=previous.time_control,
        games_per_match=previous.games_per_match,
        openings=BOOK if previous.openings == BOOK else RANDOM,
        opening_plies=previous.opening_plies,
        fresh=previous.fresh,
        rated=previous.rated,
        requires_sources=previous.requires_sources,
        advance=2 ** max(size.bit_length() - 2, 1) if size else None,
    )


def _asks_for_picker(request: UserRequest) -> bool:
    """The page posts its form through htmx when the list of bots has to change."""
    return "HX-Request" in request.headers

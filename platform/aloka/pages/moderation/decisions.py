"""Disqualifying and reinstating. Each has a page that first says what will follow."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from aloka.access import UserRequest
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka.pages.moderation.consequences import consequences_of
from aloka.pages.moderation.forms import ReasonForm
from aloka.pages.moderation.rights import for_moderators, moderated_later_entries
from aloka_tournaments.events.entrants import disqualifying, reinstating
from aloka_tournaments.models import Entry, Tournament

MOST_MOVES_SHOWN = 12


@for_moderators
@require_http_methods(["GET", "HEAD", "POST"])
def disqualify(request: UserRequest, tournament: Tournament, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_pk)
    with telling_refusal(request):
        # Release 1.0.0 posted here with no form.
        if request.method == "POST" and "reason" not in request.POST:
            disqualifying.disqualify(entry, by=request.user.pk)
            messages.success(request, _("%(bot)s is disqualified.") % {"bot": entry.name})
        else:
            disqualifying.check_can_disqualify(entry)
            return _ask(request, entry, is_return=False)
    return redirect(tournament)


@for_moderators
@require_http_methods(["GET", "HEAD", "POST"])
def reinstate(request: UserRequest, tournament: Tournament, entry_pk: int) -> HttpResponse:
    entry = get_object_or_404(tournament.entries, pk=entry_pk)
    with telling_refusal(request):
        reinstating.check_can_reinstate(entry)
        return _ask(request, entry, is_return=True)
    return redirect(tournament)


def _ask(request: UserRequest, entry: Entry, *, is_return: bool) -> HttpResponse:
    status = Entry.Status.DISQUALIFIED if is_return else Entry.Status.ENTERED
    later = moderated_later_entries(request.user, entry, status)
    form = ReasonForm(request.POST if request.method == "POST" else None)
    chosen = [each for each in later if str(each.pk) in request.POST.getlist("also")]
    if form.is_valid():
        with marking_refusal(form):
            decide = reinstating.reinstate if is_return else disqualifying.disqualify
            decide(entry, form.cleaned_data["reason"], by=request.user.pk, also_in=chosen)
            done = _("%(bot)s is reinstated.") if is_return else _("%(bot)s is disqualified.")
            messages.success(request, done % {"bot": entry.name})
            return redirect(entry.tournament)
        entry.refresh_from_db()
    consequences = consequences_of(entry)
    moves = consequences.moves
    context = {
        "tournament": entry.tournament,
        "entry": entry,
        "is_return": is_return,
        "form": form,
        "consequences": consequences,
        "moves": [
            move for n, move in enumerate(moves) if n < MOST_MOVES_SHOWN or move.entry == entry
        ],
        "later": [(each, consequences_of(each)) for each in later],
        "chosen": chosen,
    }
    return render(request, "moderation/decision.html", context)

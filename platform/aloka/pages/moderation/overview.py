"""A tournament's public log, and its managers' page of entrants, hidden texts and helpers."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest
from aloka.pages.clubs.people import user_to_add
from aloka.pages.common.refusals import marking_refusal
from aloka.pages.moderation import log_lines, rights
from aloka.pages.moderation.forms import PART_LABELS, HelperForm
from aloka.pages.tournaments.entrants import load_entrants
from aloka.pages.tournaments.finding import find_tournament, for_managers
from aloka_tournaments.models import HiddenText, Tournament
from aloka_tournaments.moderation import helpers

LINES_ON_A_PAGE = 50


@require_safe
def log(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = find_tournament(request, pk)
    lines = Paginator(log_lines.lines_of(tournament), LINES_ON_A_PAGE)
    page = lines.get_page(request.GET.get("page"))
    context = {
        "tournament": tournament,
        "section": "log",
        "moderates": access.moderates(request.user, tournament),
        "page": page,
        "lines": list(map(log_lines.reader_of(request.user, tournament), page)),
    }
    return render(request, "moderation/log.html", context)


@for_managers
@require_safe
def moderation(request: UserRequest, tournament: Tournament) -> HttpResponse:
    return _render(request, tournament, HelperForm())


@for_managers
@require_POST
def add_helper(request: UserRequest, tournament: Tournament) -> HttpResponse:
    if not access.manages(request.user, tournament.club_id):
        raise PermissionDenied
    form = HelperForm(request.POST)
    if form.is_valid():
        with marking_refusal(form):
            user = user_to_add(form.cleaned_data["user"])
            helpers.add_helper(tournament, user.pk, request.user.pk)
            messages.success(request, _("%(name)s is a helper.") % {"name": user.username})
            return redirect("tournament-moderation", tournament.pk)
    return _render(request, tournament, form)


@for_managers
@require_POST
def remove_helper(request: UserRequest, tournament: Tournament, user_pk: int) -> HttpResponse:
    """A helper may step down."""
    is_own = user_pk == request.user.pk
    if not (is_own or access.manages(request.user, tournament.club_id)):
        raise PermissionDenied
    helpers.remove_helper(tournament, user_pk, request.user.pk)
    return redirect("tournament" if is_own else "tournament-moderation", tournament.pk)


def _render(request: UserRequest, tournament: Tournament, form: HelperForm) -> HttpResponse:
    moderates = access.moderates(request.user, tournament)
    texts = rights.showable_texts(request.user, tournament) if moderates else ()
    context = {
        "tournament": tournament,
        "section": "moderation",
        "moderates": moderates,
        "entrants": load_entrants(tournament),
        "texts": [(text, PART_LABELS[HiddenText.Part(text.part)]) for text in texts],
        "helpers": [
            (helper, not access.moderates(helper, tournament))
            for helper in tournament.helpers.order_by("username")
        ],
        "form": form if access.manages(request.user, tournament.club_id) else None,
    }
    return render(request, "moderation/moderation.html", context)

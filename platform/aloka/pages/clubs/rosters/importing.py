"""Upload a roster, see what was understood, correct it, and save."""

from dataclasses import asdict

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from aloka.pages.clubs.frame import club_context, find_club
from aloka.pages.clubs.rosters.forms import LayoutForm, UploadForm
from aloka.pages.common.refusals import marking_refusal, telling_refusal
from aloka_tournaments.clubs.life_cycle import check_open
from aloka_tournaments.clubs.rosters import importing, invitations
from aloka_tournaments.clubs.rosters.layout import Layout, choose_table, guess_layout
from aloka_tournaments.clubs.rosters.tables import MOST_MB, Table, read_tables
from aloka_tournaments.models import Club


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def upload(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with marking_refusal(form):
            check_open(club)
            tables = read_tables(form.cleaned_data["file"])
            sheet = choose_table(tables)
            return _preview(request, club, tables, sheet, guess_layout(tables[sheet]))
    context = {"form": form, "megabytes": MOST_MB, "awaited": invitations.awaited(club).count()}
    return render(
        request, "clubs/rosters/upload.html", club_context(request, club, "roster") | context
    )


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def review(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    try:
        shown = signing.loads(request.POST.get("shown", ""), salt=_salt(club))
    except signing.BadSignature:
        return redirect("club-roster", club.pk)
    tables = [Table(**table) for table in shown["tables"]]
    sheet, layout = shown["sheet"], Layout(**shown["layout"])
    form = LayoutForm(tables, sheet, layout, request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose from the columns that are listed."))
    elif form.chosen() != (sheet, layout):
        sheet, layout = form.chosen()
        if "save" in request.POST:
            messages.warning(request, _("You changed the columns. Check the result, then save."))
    elif "save" in request.POST:
        with telling_refusal(request):
            plan = importing.import_table(club, tables[sheet], layout)
            saved = _("The roster is saved. Added: %(added)d. Updated: %(updated)d.")
            messages.success(request, saved % {"added": plan.added, "updated": plan.updated})
            return redirect("club-invitations", club.pk)
    return _preview(request, club, tables, sheet, layout)


def _preview(
    request: HttpRequest, club: Club, tables: list[Table], sheet: int, layout: Layout
) -> HttpResponse:
    # The page carries the table, so that the site keeps nothing of a file that is never saved.
    shown = {"tables": list(map(vars, tables)), "sheet": sheet, "layout": asdict(layout)}
    context = {
        "form": LayoutForm(tables, sheet, layout),
        "plan": importing.plan_import(club, tables[sheet], layout),
        "shown": signing.dumps(shown, salt=_salt(club), compress=True),
    }
    return render(
        request, "clubs/rosters/review.html", club_context(request, club, "roster") | context
    )


def _salt(club: Club) -> str:
    return f"roster:{club.pk}"

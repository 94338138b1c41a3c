"""Who has not joined yet, and the two ways to reach them: e-mail and paper."""

import segno
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from aloka.pages.clubs.frame import club_context, find_club
from aloka.pages.common.refusals import telling_refusal
from aloka.pages.common.site_address import site_address
from aloka_tournaments.clubs.rosters import invitations

_SLIPS_AT_ONCE = 200


@login_required
@require_safe
@never_cache
def overview(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    found = invitations.invitations_of(club)
    context = {
        "invitations": sorted(found, key=lambda each: each.status not in ("refused", "given_up")),
        "unsent": sum(each.can_be_mailed for each in found),
        "has_refusals": any(each.status == "refused" for each in found),
        "sends_mail": settings.ALOKA_SENDS_MAIL,
        "site": site_address(request),
    }
    template = "clubs/rosters/invitations.html"
    return render(request, template, club_context(request, club, "roster") | context)


@login_required
@require_safe
@never_cache
def sheet(request: HttpRequest, pk: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    wanted = request.GET.get("member")
    found = [
        each
        for each in invitations.invitations_of(club)
        if each.member.invitation and wanted in (None, str(each.member.pk))
    ]
    page = Paginator(found, _SLIPS_AT_ONCE).get_page(request.GET.get("page"))
    links = ((each.member, site_address(request) + each.path) for each in page)
    slips = [{"member": member, "link": link, "qr": _qr_code(link)} for member, link in links]
    context = {"slips": slips, "page": page}
    return render(
        request, "clubs/rosters/sheet.html", club_context(request, club, "roster") | context
    )


@login_required
@require_POST
def mail(request: HttpRequest, pk: int, member: int | None = None) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    with telling_refusal(request):
        count = invitations.mail_invitations(club, member, refused="refused" in request.POST)
        sentence = ngettext(
            "%(count)d e-mail will be sent.", "%(count)d e-mails will be sent.", count
        )
        messages.success(request, sentence % {"count": count})
    return redirect("club-invitations", club.pk)


@login_required
@require_POST
def renew(request: HttpRequest, pk: int, member: int) -> HttpResponse:
    club = find_club(request, pk, staff_only=True)
    place = get_object_or_404(club.members, pk=member)
    with telling_refusal(request):
        invitations.renew(club, place.pk)
        sentence = _("%(name)s has a new link. The old one no longer works.")
        messages.success(request, sentence % {"name": place})
    return redirect("club-invitations", club.pk)


def _qr_code(link: str) -> str:
    # Any mask can be read, and trying all eight takes most of the time.
    return segno.make_qr(link, error="m", mask=0).svg_data_uri(light="white", omitsize=True)

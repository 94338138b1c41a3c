"""The page of a join link or an invitation. Only POST joins, since mail scanners follow links."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from aloka import access
from aloka.accounts.invitations import remember_club_link
from aloka_tournaments.clubs import joining
from aloka_tournaments.refusals import RefusedError


@login_not_required
@never_cache
def join(request: HttpRequest, code: str) -> HttpResponse:
    offer = joining.find_offer(code)
    if offer is None:
        return render(request, "clubs/link_unusable.html", status=404)
    if request.user.pk is None:
        remember_club_link(request, code)
        return render(request, "clubs/join.html", {"club": offer.club})
    me = access.membership(request.user, offer.club.pk)
    if me and offer.place is None:
        return redirect(offer.club)
    context: dict[str, object] = {"club": offer.club, "place": offer.place, "me": me}
    try:
        if offer.place:
            joining.check_may_claim(offer.place, me)
        if request.method == "POST":
            joining.join(request.user.pk, code)
            messages.success(request, _("Welcome. You are now a member."))
            return redirect(offer.club)
    except RefusedError as refusal:
        context["refusal"] = str(refusal)
    return render(request, "clubs/join.html", context)

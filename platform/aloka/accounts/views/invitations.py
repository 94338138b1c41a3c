"""Organisers make invitations, and visitors follow them."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from aloka.accounts.forms import InvitationForm
from aloka.accounts.invitations import accept_invitation
from aloka.accounts.models import Invitation
from aloka.pages.common.organiser_only import organiser_only
from aloka.pages.common.site_address import site_address


@organiser_only
@never_cache
def invitations(request: HttpRequest) -> HttpResponse:
    form = InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        return redirect("invitations")
    context = {
        "form": form,
        "invitations": Invitation.objects.usable().order_by("-id"),
        "signup": settings.ALOKA_SIGNUP,
        "address": site_address(request),
    }
    return render(request, "account/invitations.html", context)


@organiser_only
@require_POST
def revoke_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=invitation_id).delete()
    messages.success(request, _("The invitation no longer works."))
    return redirect("invitations")


@login_not_required
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    if accept_invitation(request, code) or settings.ALOKA_SIGNUP != "invitation":
        return redirect("account_signup")
    return render(request, "account/signup_closed.html", {"is_spent": True}, status=404)

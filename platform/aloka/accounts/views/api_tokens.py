"""Making and revoking one's API tokens."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from aloka.access import UserRequest
from aloka.accounts.api_tokens import issue_token
from aloka.accounts.forms import TokenForm
from aloka.pages.common.site_address import site_address


@login_required
@never_cache
def tokens(request: UserRequest) -> HttpResponse:
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid() and request.user.api_tokens.count() >= settings.ALOKA_MAX_TOKENS:
        refusal = _("An account may have at most %(limit)d tokens. Revoke one first.")
        form.add_error(None, refusal % {"limit": settings.ALOKA_MAX_TOKENS})
    new_token = None
    if form.is_valid():
        # No redirect follows: the token would have to be stored to survive it.
        new_token = issue_token(request.user, form.cleaned_data["name"])
        form = TokenForm()
    context = {
        "form": form,
        "new_token": new_token,
        "tokens": request.user.api_tokens.order_by("-id"),
        "address": site_address(request),
    }
    return render(request, "account/tokens.html", context)


@login_required
@require_POST
def revoke_token(request: UserRequest, token_id: int) -> HttpResponse:
    get_object_or_404(request.user.api_tokens, pk=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")

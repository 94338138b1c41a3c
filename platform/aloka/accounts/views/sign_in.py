"""Going to a provider and coming back, to log in or to connect it to one's account."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from allauth.socialaccount import views as allauth_views
from allauth.socialaccount.adapter import get_adapter
from allauth.socialaccount.helpers import render_authentication_error
from allauth.socialaccount.models import SocialApp
from allauth.socialaccount.providers.base import AuthProcess, ProviderException
from django.contrib import messages
from django.contrib.auth.decorators import login_not_required, login_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from aloka.access import UserRequest
from aloka.accounts.login_limits import refuse_past_limit
from aloka.accounts.models import User
from aloka.accounts.recent_login import ask_to_log_in_again
from aloka.accounts.sign_in.offered import Offer, offers, working_connections


@login_not_required
@require_POST
def sign_in(request: HttpRequest, slug: str) -> HttpResponse:
    return _leave(request, _offer(slug), AuthProcess.LOGIN)


@login_required
@require_POST
def connect(request: UserRequest, slug: str) -> HttpResponse:
    offer = _offer(slug)
    question = ask_to_log_in_again(request, reverse("account"))
    return question or _leave(request, offer, AuthProcess.CONNECT)


@login_required
@require_POST
def disconnect(request: UserRequest, slug: str) -> HttpResponse:
    offer = _offer(slug)
    if question := ask_to_log_in_again(request, reverse("account")):
        return question
    with transaction.atomic():
        # Locked, or two requests could each remove the way in that the other relies on.
        user = User.objects.select_for_update().get(pk=request.user.pk)
        connections = working_connections(user)
        if user.has_usable_password() or connections.exclude(provider=offer.address).exists():
            connections.filter(provider=offer.address).delete()
            messages.success(request, _("%(name)s is disconnected.") % {"name": offer.name})
        else:
            messages.error(request, _("This is your only way to log in. Set a password first."))
    return redirect("account")


@login_not_required
@require_GET
@never_cache
def callback(request: HttpRequest, slug: str) -> Any:
    provider = get_adapter().get_provider(request, _offer(slug).slug)
    from allauth.socialaccount.providers.oauth2.views import OAuth2CallbackView

    try:
        return OAuth2CallbackView.adapter_view(provider.get_oauth2_adapter(request))(request)
    except ProviderException as error:  # allauth does not expect one while it finds the endpoints.
        return render_authentication_error(
            request, provider, exception=error, extra_context={"state": {}}
        )


@login_not_required
def choose_name(request: HttpRequest) -> Any:
    try:
        return allauth_views.signup(request)
    except SocialApp.DoesNotExist:  # The provider has been turned off meanwhile.
        return redirect("account_login")


def _offer(slug: str) -> Offer:
    if slug not in offers():
        raise Http404
    return offers()[slug]


def _leave(request: HttpRequest, offer: Offer, process: str) -> HttpResponse:
    refuse_past_limit(request, "login")
    provider = get_adapter().get_provider(request, offer.slug)
    next_url = get_next_redirect_url(request)
    try:
        url = provider.redirect(request, process, next_url)["Location"]
    except ProviderException as error:
        page: HttpResponse = render_authentication_error(
            request, provider, exception=error, extra_context={"state": {"next": next_url}}
        )
        return page
    # Not a redirect: browsers hold each one that follows a form to `form-action`, and nobody can
    # list the hosts that a university's login passes through.
    response = render(request, "socialaccount/leaving.html", {"name": offer.name, "url": url})
    response["Refresh"] = f"0; url={url}"
    return response

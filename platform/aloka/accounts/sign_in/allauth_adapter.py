"""Holds a sign-in through a provider to the site's rules for names, invitations and limits."""

import logging
from typing import Any

from allauth.account.adapter import get_adapter as get_account_adapter
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.models import SocialLogin
from allauth.socialaccount.providers.base import AuthError
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.shortcuts import render
from django.urls import reverse

from aloka.accounts.allauth_adapter import make_account
from aloka.accounts.invitations import may_sign_up
from aloka.accounts.models import User
from aloka.accounts.sign_in.offered import offers
from aloka.accounts.sign_in.providers import PROVIDERS, NoAnswerError

logger = logging.getLogger(__name__)

_STATUSES = {"expired": 400, "refused": 403, "silent": 503, "broken": 503}


class SignInAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def get_provider(self, request: HttpRequest, provider: str, client_id: Any = None) -> Any:
        # Not through allauth's registry, which would import the providers at every start.
        app = self.get_app(request, provider)
        return PROVIDERS[app.provider](request, app=app)

    def pre_social_login(self, request: HttpRequest, sociallogin: SocialLogin) -> None:
        # allauth would keep them in the session, while the person chooses a name.
        sociallogin.token = None
        sociallogin.state.pop("id_token", None)
        if request.user.is_anonymous:
            request.session.set_expiry(0)  # Nobody ticked "Stay logged in on this computer".

    def is_open_for_signup(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        return may_sign_up(request, offers()[sociallogin.provider.id].signup)

    def is_auto_signup_allowed(self, request: HttpRequest, sociallogin: SocialLogin) -> bool:
        try:
            name = get_account_adapter(request).clean_username(sociallogin.user.username)
        except ValidationError:
            return False
        sociallogin.user.username = name
        # Names are public, and a university may give an e-mail address or a student id as one.
        return "@" not in name and not name.isdigit()

    def save_user(self, request: HttpRequest, sociallogin: SocialLogin, form: Any = None) -> User:
        user: User = sociallogin.user
        if form:
            user.username = form.cleaned_data["username"]
        policy = offers()[sociallogin.provider.id].signup
        make_account(request, lambda: sociallogin.save(request), policy)
        return user

    def get_connect_redirect_url(self, request: HttpRequest, socialaccount: Any) -> str:
        return reverse("account")

    def on_authentication_error(
        self,
        request: HttpRequest,
        provider: Any,
        error: str | None = None,
        exception: Exception | None = None,
        extra_context: dict[str, Any] | None = None,
    ) -> None:
        state = (extra_context or {}).get("state")
        if state is None and "error" not in request.GET:  # Some refuse without the state.
            trouble = "expired"
        elif exception is None:
            trouble = "refused"
        else:
            trouble = "silent" if isinstance(exception, NoAnswerError) else "broken"
        if state is not None and error != AuthError.CANCELLED:
            cause = str(exception or request.GET.get("error", "no code"))
            logger.warning("Cannot sign in through %s: %.300r", provider.sub_id, cause)
        context = {"trouble": trouble, "name": provider.app.name, "next": (state or {}).get("next")}
        raise ImmediateHttpResponse(
            render(request, "socialaccount/failed.html", context, status=_STATUSES[trouble])
        )

"""Where the site departs from django-allauth's ways."""

import logging
from collections.abc import Callable
from typing import Any

from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from aloka import visited_tournaments
from aloka.accounts.invitations import back_to_club_link, may_sign_up, use_invitation
from aloka.accounts.login_limits import LoginLimitsAdapter, refuse_past_limit
from aloka.accounts.models import User
from aloka.accounts.recent_login import note_login
from aloka.accounts.usernames import clean_name, users_named

logger = logging.getLogger(__name__)


class AccountAdapter(LoginLimitsAdapter):
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return may_sign_up(request)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        name = clean_name(username)
        if not shallow and users_named(name):
            raise self.validation_error("username_taken")
        return str(super().clean_username(name, shallow=True))

    def save_user(
        self, request: HttpRequest, user: User, form: BaseForm, commit: bool = True
    ) -> User:
        super().save_user(request, user, form, commit=False)
        make_account(request, user.save, settings.ALOKA_SIGNUP)
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        super().login(request, user)
        note_login(request)

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return _way_back(request) or reverse("my-bots")

    def get_login_redirect_url(self, request: HttpRequest) -> str:
        return _way_back(request) or str(super().get_login_redirect_url(request))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        path = reverse("account_reset_password_from_key", args=key.split("-", 1))
        return f"{settings.ALOKA_URL}{path}"

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Cannot send mail through ALOKA_EMAIL_URL: %s", error)
            messages.error(
                self.request,
                _("The e-mail could not be sent. Try later, or ask the site's owner for a link."),
            )
            raise ImmediateHttpResponse(redirect("account_reset_password")) from error


def make_account(request: HttpRequest, save: Callable[[], None], policy: str) -> None:
    """Save a new user within the limits, and at the cost of an invitation if `policy` asks one."""
    refuse_past_limit(request, "account_made")
    try:
        with transaction.atomic():
            if use_invitation(request, policy):
                save()
                return
    except IntegrityError:  # The name was free a moment ago, as after a double click.
        messages.error(request, AccountAdapter.error_messages["username_taken"])
    raise ImmediateHttpResponse(redirect("account_signup"))


def _way_back(request: HttpRequest) -> str | None:
    return back_to_club_link(request) or visited_tournaments.way_back(request)

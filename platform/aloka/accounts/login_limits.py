"""Blocks an account, or an address, after too many failed logins.

django-allauth does the counting, with the numbers in `settings/accounts.py`. This says what it
counts by.
"""

from copy import copy

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.core.exceptions import ImmediateHttpResponse
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy

from aloka.accounts.client_address import client_address
from aloka_engines.spelling import fold_name


def refuse_past_limit(request: HttpRequest, action: str, *, counts: bool = True) -> None:
    # A provider's callback makes an account on a GET, which allauth would not count.
    posted = copy(request)
    posted.method = "POST"
    if not ratelimit.consume(posted, action=action, dry_run=not counts):
        raise ImmediateHttpResponse(ratelimit.respond_429(request))


def too_many_requests(request: HttpRequest) -> HttpResponse:
    """allauth also refuses when it cannot count, and a cache in the database hides why."""
    _raise_any_outage()
    return render(request, "429.html", status=429)


def _raise_any_outage() -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")


class LoginLimitsAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "too_many_login_attempts": gettext_lazy(
            "Too many wrong passwords for this account. Try again in five minutes."
        ),
    }

    def pre_authenticate(self, request: HttpRequest, **credentials: str) -> None:
        _raise_any_outage()  # allauth counts a password as wrong until it has been checked.
        refuse_past_limit(request, "login_failed_at_address", counts=False)
        super().pre_authenticate(request, **credentials)

    def authentication_failed(self, request: HttpRequest, **credentials: str) -> None:
        ratelimit.consume(request, action="login_failed_at_address")

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own key holds the Host header, which a guesser could change at every try.
        return fold_name(credentials.get("username", ""))

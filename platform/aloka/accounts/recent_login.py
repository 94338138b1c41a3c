"""A recent login stands in for the password, for what a passer-by at a computer must not do."""

import time

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from aloka.access import UserRequest
from aloka.accounts.sign_in.offered import working_connections

RECENT_SECONDS = 600
_SESSION_KEY = "logged_in_at"


def note_login(request: HttpRequest) -> None:
    request.session[_SESSION_KEY] = time.time()


def ask_to_log_in_again(request: UserRequest, back_to: str) -> HttpResponse | None:
    """None if there is no need, or if the user would have no way back in."""
    user = request.user
    if time.time() - request.session.get(_SESSION_KEY, 0) < RECENT_SECONDS:
        return None
    if not user.has_usable_password() and not working_connections(user).exists():
        return None
    context = {"login_url": redirect_to_login(back_to)["Location"]}
    return render(request, "account/log_in_again.html", context)


def check_user_without_password(request: UserRequest) -> HttpResponse | None:
    if request.user.has_usable_password():
        return None
    return ask_to_log_in_again(request, request.path)

"""Requests from somebody who has logged in."""

from django.http import HttpRequest

from aloka.accounts.models import User


class UserRequest(HttpRequest):
    """The type of the request behind `login_required`."""

    user: User

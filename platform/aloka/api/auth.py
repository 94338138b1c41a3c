"""Who is calling. A route finds the caller with `caller`."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import user_passes_test
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError
from ninja.security import HttpBearer

from aloka import access
from aloka.access import Visitor
from aloka.accounts.api_tokens import use_token
from aloka.accounts.models import User


class TokenAuth(HttpBearer):
    """For writes. A session is not enough, so no other site can make a browser write."""

    def __call__(self, request: HttpRequest) -> Visitor:
        user: User | None = super().__call__(request)
        if user is None:
            raise HttpError(401, _("Send an API token as “Authorization: Bearer TOKEN”."))
        return user

    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = use_token(token.strip())
        if user is None:
            raise HttpError(401, _("This API token is unknown, or has been revoked."))
        return user


class OrganiserAuth(TokenAuth):
    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = super().authenticate(request, token)
        if not access.organises(user):
            raise HttpError(403, _("Only an organiser can do this."))
        return user


class ManagerAuth(TokenAuth):
    """An organiser, or the staff of some club. The route must still ask what they manage."""

    def authenticate(self, request: HttpRequest, token: str) -> User:
        user = super().authenticate(request, token)
        if not access.manages_anything(user):
            raise HttpError(403, _("Only an organiser can do this."))
        return user


class ReaderAuth(TokenAuth):
    """For reads: a token, a session, or nothing at all unless the site is private."""

    def __call__(self, request: HttpRequest) -> Visitor:
        has_token = request.headers.get("Authorization", "").lower().startswith("bearer")
        if not has_token and (request.user.is_authenticated or not settings.ALOKA_PRIVATE):
            return request.user
        return super().__call__(request)


def caller(request: HttpRequest) -> Visitor:
    visitor: Visitor = request.auth  # type: ignore[attr-defined]
    return visitor


def token_holder(request: HttpRequest) -> User:
    user = caller(request)
    assert isinstance(user, User)
    return user


private_docs: Callable[[Any], Any] = user_passes_test(
    lambda user: user.is_authenticated or not settings.ALOKA_PRIVATE
)

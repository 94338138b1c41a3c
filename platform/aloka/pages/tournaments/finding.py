"""The tournament that an address names, if the reader may see it or manage it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from aloka import access
from aloka.access import UserRequest
from aloka_tournaments.models import Tournament


def find_tournament(request: HttpRequest, pk: int) -> Tournament:
    return get_object_or_404(access.tournaments(request.user).select_related("club"), pk=pk)


def find_as_seen(request: HttpRequest, pk: int) -> Tournament:
    """For its managers, with its hidden results."""
    return access.as_seen_by(request.user, find_tournament(request, pk))


def for_managers(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the tournament in place of its id."""

    @wraps(view)
    def guarded(request: UserRequest, pk: int, **arguments: Any) -> HttpResponse:
        tournament = find_tournament(request, pk)
        if not access.manages_tournament(request.user, tournament):
            raise PermissionDenied
        return view(request, tournament, **arguments)

    return login_required(guarded)

"""The page of a running tournament, drawn once for all the visitors who arrive together.

`benchmarks/spectators.py` needs this: 50 arrive each second, and a shared page costs a third.
"""

import secrets
from collections.abc import Callable
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.utils.html import escape
from django.utils.translation import get_language

from aloka.pages.common.site_address import site_address
from aloka.pages.common.snapshot_cache import snapshot
from aloka_tournaments.models import Tournament

TEMPLATE = "tournaments/watching/tournament.html"

# Around the overview, little changes while a tournament runs.
_LAG_SECONDS = 5
# Random, so that no name or description can hold them.
_OVERVIEW, _TOKEN, _ADDRESS = (secrets.token_hex(16) for _ in range(3))


def is_shared(request: HttpRequest, tournament: Tournament) -> bool:
    is_plain = not (
        request.META.get("QUERY_STRING") or request.user.is_authenticated or get_messages(request)
    )
    # The page links back to its own address, which another visitor must not choose for us.
    is_plain &= request.path == tournament.get_absolute_url()
    return is_plain and tournament.status == Tournament.Status.RUNNING


def render_shared(
    request: HttpRequest,
    tournament: Tournament,
    overview: str,
    context: Callable[[], dict[str, Any]],
) -> HttpResponse:
    def draw() -> str:
        gaps = {"overview": _OVERVIEW, "csrf_token": _TOKEN, "site_address": _ADDRESS}
        return render_to_string(TEMPLATE, context() | gaps, request)

    theme = request.COOKIES.get("theme")
    key = f"page:{tournament.pk}:{get_language()}:{theme if theme in ('dark', 'light') else ''}"
    page = snapshot(key, tournament.revision, draw, lag=_LAG_SECONDS).value
    # The address may come from the Host header, which another visitor must not choose for us.
    page = page.replace(_ADDRESS, escape(site_address(request)))
    return HttpResponse(page.replace(_TOKEN, get_token(request)).replace(_OVERVIEW, overview))

"""The tournaments that a browser came to enter, with their join codes.

A cookie keeps them through logging in, signing up and uploading, whichever links are followed.
It grants nothing: the code is checked when a bot enters.
"""

from collections.abc import Callable
from datetime import timedelta
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from aloka import access
from aloka.pages.common.numbers import small_number
from aloka_tournaments.events.entrants import entries
from aloka_tournaments.models import Tournament

View = Callable[[HttpRequest], HttpResponse]

_COOKIE = "tournaments"
_KEPT_FOR = timedelta(hours=12)
_MOST_KEPT = 5
_CODE_LENGTH = 40


def keep_join_codes(get_response: View) -> View:
    """A middleware, because a private site asks for a login before the page's view runs."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        route = request.resolver_match
        if route and route.url_name == "tournament" and request.GET.get("code"):
            remember(request, response, route.kwargs["pk"], request.GET["code"])
        return response

    return middleware


def remember(request: HttpRequest, response: HttpResponse, pk: int, code: str = "") -> None:
    codes = _codes(request)
    earlier_code = codes.pop(pk, "")
    newest_first = [(pk, code[:_CODE_LENGTH] or earlier_code), *codes.items()]
    response.set_cookie(
        _COOKIE,
        urlencode({str(each): typed for each, typed in newest_first[:_MOST_KEPT]}),
        max_age=_KEPT_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )


def visited(request: HttpRequest) -> list[Tournament]:
    """The latest visit first."""
    codes = _codes(request)
    found = access.tournaments(request.user).in_bulk(codes)
    return [found[pk] for pk in codes if pk in found]


def code_for(request: HttpRequest, tournament: Tournament) -> str:
    """As the visitor gave it, right or wrong."""
    return (request.GET.get("code") or _codes(request).get(tournament.pk, ""))[:_CODE_LENGTH]


def way_back(request: HttpRequest) -> str | None:
    """The page of the tournament that the visitor came for, while it takes entries."""
    tournament = next(filter(entries.takes_entries, visited(request)), None)
    # Not `code_for`: in a provider's callback, `?code=` is the provider's.
    return tournament_url(tournament, _codes(request)[tournament.pk]) if tournament else None


def tournament_url(tournament: Tournament, code: str) -> str:
    """With a code, the page has it filled in."""
    return tournament.get_absolute_url() + (f"?{urlencode({'code': code})}" if code else "")


def _codes(request: HttpRequest) -> dict[int, str]:
    pairs = parse_qsl(request.COOKIES.get(_COOKIE, ""), keep_blank_values=True)
    return {small_number(pk): code for pk, code in pairs[:_MOST_KEPT]}

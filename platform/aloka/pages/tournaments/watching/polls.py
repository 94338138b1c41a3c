"""What spectators ask for again and again.

A poll of what everybody may see touches neither the session nor the user.
"""

import gzip

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.common.numbers import small_number
from aloka.pages.tournaments.finding import find_tournament
from aloka.pages.tournaments.paging import Selection
from aloka.pages.tournaments.results.overview import LAG_SECONDS, overview_snapshot

REVISIONS_HEADER = "Aloka-Revisions"
"""That of what is sent, then the latest."""

_HEADERS = {"Cache-Control": "no-store", "Content-Security-Policy": "default-src 'none'"}


@require_safe
def updates(request: HttpRequest, pk: int, projector: bool = False) -> HttpResponse:
    public = access.tournaments(None).filter(pk=pk).only("revision").first()
    revision = (public or find_tournament(request, pk)).revision
    if _seen(request) == revision:
        return nothing_new()
    selection = Selection.from_query(request.GET)
    overview = overview_snapshot(pk, revision, selection, projector=projector, lag=LAG_SECONDS)
    return answer(request, overview.value, shown=overview.revision, latest=revision)


def answer(request: HttpRequest, packed: bytes, *, shown: int, latest: int) -> HttpResponse:
    """Sends compressed HTML, unless the reader has seen it."""
    if not has_news(_seen(request), shown, latest):
        return nothing_new()
    headers = _HEADERS | {REVISIONS_HEADER: f"{shown} {latest}"}
    if "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        packing = {"Content-Encoding": "gzip", "Content-Length": str(len(packed))}
        return HttpResponse(packed, headers=headers | packing)
    return HttpResponse(gzip.decompress(packed), headers=headers)


def has_news(seen: int, shown: int, latest: int) -> bool:
    """Another process may have sent a later overview than ours, and a restore goes back in time."""
    return not shown <= seen <= latest


def nothing_new() -> HttpResponse:
    return HttpResponse(status=204, headers=_HEADERS)


def _seen(request: HttpRequest) -> int:
    return small_number(request.GET["seen"]) if "seen" in request.GET else -1

"""A tournament and a replay, for a frame on another site."""

import gzip

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language

from aloka import access
from aloka.pages.board.viewer import frame_asked, showcase_context, stored_frames
from aloka.pages.common.snapshot_cache import Snapshot, snapshot
from aloka.pages.replay.views import find_game
from aloka.pages.sharing.framing import embedded
from aloka.pages.tournaments.paging import Selection
from aloka.pages.tournaments.results import overview
from aloka.pages.tournaments.watching import polls
from aloka_tournaments.models import Tournament


@embedded
def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(access.tournaments(None), pk=pk)
    results = mark_safe(gzip.decompress(_results(request, found).value).decode())
    return render(request, "sharing/tournament.html", {"tournament": found, "results": results})


@embedded
def updates(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(access.tournaments(None), pk=pk)
    if request.GET.get("seen") == str(found.revision):
        return polls.nothing_new()
    results = _results(request, found)
    return polls.answer(request, results.value, shown=results.revision, latest=found.revision)


@embedded
def game(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_game(None, pk)
    start = frame_asked(request, stored_frames(found))
    return render(request, "sharing/game.html", showcase_context(found, start))


def _results(request: HttpRequest, shown: Tournament) -> Snapshot[bytes]:
    """Drawn once for all, like the overview: the other site may have far more readers than ours."""
    selection = Selection.from_query(request.GET)
    wants_standings = request.GET.get("view", "").strip().lower() == "standings"

    def make() -> bytes:
        context = overview.overview_context(shown, selection, projector=False)
        context |= {"revision": shown.revision, "wants_standings": wants_standings}
        html = render_to_string("sharing/results.html", context)
        return gzip.compress(html.encode(), compresslevel=5)

    key = f"embed:{shown.pk}:{get_language()}:{wants_standings}:{selection.query()}"
    lag = overview.LAG_SECONDS if shown.status == Tournament.Status.RUNNING else 0
    return snapshot(key, shown.revision, make, lag=lag)

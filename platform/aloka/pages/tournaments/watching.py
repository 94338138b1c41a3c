"""The pages on which anyone follows a tournament."""

import gzip
import unicodedata
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.tournaments import tables, visitors_page
from aloka.pages.tournaments.board import LAG_SECONDS, board_snapshot
from aloka.pages.tournaments.boxes import box_of, match_rows
from aloka.pages.tournaments.entrants import by_seed, load_entrants
from aloka.pages.tournaments.exports import ogn_parts
from aloka.pages.tournaments.labels import round_title
from aloka.pages.tournaments.panel import panel_context
from aloka.pages.tournaments.selection import Selection
from aloka_tournaments.models import Tournament

MATCHES_ON_A_PAGE = 96


@require_safe
def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=pk)
    board = _board(request, found, projector=False)

    def context() -> dict[str, Any]:
        return panel_context(request, found) | {"ogn_parts": ogn_parts(found)}

    if visitors_page.is_shared(request, found):
        return visitors_page.shared_page(request, found, board, context)
    return render(request, visitors_page.TEMPLATE, context() | {"board": board})


@require_safe
def projector(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=pk)
    context = {"tournament": found, "board": _board(request, found, projector=True)}
    return render(request, "tournaments/projector.html", context)


@require_safe
def entrant(request: HttpRequest, pk: int, entry_pk: int) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=pk)
    entrants = load_entrants(found)
    shown = next((each for each in entrants if each.entry_id == entry_pk), None)
    if shown is None:
        raise Http404
    context: dict[str, object] = {"tournament": found, "entrant": shown}
    if shown.seed is not None:
        seeded = by_seed(entrants)
        own = found.matches.filter(first_seed=shown.seed).union(
            found.matches.filter(second_seed=shown.seed)
        )
        paginator = Paginator(sorted(match_rows(own)), MATCHES_ON_A_PAGE)
        page = paginator.get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "matches": [
                (round_title(found, match.section, match.round), [box_of(match, seeded)])
                for match in page
            ],
            "standing": dict(tables.ranked(found, seeded))[shown],
        }
    return render(request, "tournaments/entrant.html", context)


@require_safe
def find(request: HttpRequest, pk: int) -> HttpResponse:
    found = get_object_or_404(Tournament, pk=pk)
    sought = request.GET.get("name", "").strip()
    plain = _plain(sought)
    near = [each for each in load_entrants(found) if plain in _plain(f"{each.name} {each.owner}")]
    best = [each for each in near if _plain(each.name) == plain] or near
    if len(best) == 1:
        return redirect(best[0].url)
    context = {"tournament": found, "entrants": near, "sought": sought}
    return render(request, "tournaments/found.html", context)


def _board(request: HttpRequest, shown: Tournament, *, projector: bool) -> str:
    selection = Selection.from_query(request.GET)
    # An organiser must see at once what he has just done.
    may_lag = shown.status == Tournament.Status.RUNNING and not access.organises(request.user)
    lag = LAG_SECONDS if may_lag else 0
    board = board_snapshot(shown.pk, shown.revision, selection, projector=projector, lag=lag)
    return mark_safe(gzip.decompress(board.value).decode())


def _plain(text: str) -> str:
    """Without case or accents, which nobody types on a phone."""
    letters = unicodedata.normalize("NFD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

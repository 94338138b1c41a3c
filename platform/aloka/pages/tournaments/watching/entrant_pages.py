"""One entrant's page, and finding an entrant by its name."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from aloka.pages.tournaments.entrants import by_seed, load_entrants
from aloka.pages.tournaments.finding import find_as_seen, find_tournament
from aloka.pages.tournaments.format_names import round_title
from aloka.pages.tournaments.results import standings
from aloka.pages.tournaments.results.match_boxes import box_of, match_rows
from aloka_engines.spelling import fold_accents

MATCHES_ON_A_PAGE = 96


@require_safe
def entrant(request: HttpRequest, pk: int, entry_pk: int) -> HttpResponse:
    found = find_as_seen(request, pk)
    entrants = load_entrants(found)
    shown = next((each for each in entrants if each.entry_id == entry_pk), None)
    if shown is None:
        raise Http404
    context: dict[str, object] = {
        "tournament": found,
        "entrant": shown,
    }
    if shown.seed is not None:
        seeded = by_seed(entrants)
        own = found.shown_matches.filter(first_seed=shown.seed).union(
            found.shown_matches.filter(second_seed=shown.seed)
        )
        paginator = Paginator(sorted(match_rows(own)), MATCHES_ON_A_PAGE)
        page = paginator.get_page(request.GET.get("page"))
        context |= {
            "page": page,
            "matches": [
                (round_title(found, match.section, match.round), [box_of(match, seeded)])
                for match in page
            ],
            "standing": dict(standings.ranked(found, seeded))[shown],
        }
    return render(request, "tournaments/watching/entrant.html", context)


@require_safe
def find(request: HttpRequest, pk: int) -> HttpResponse:
    found = find_tournament(request, pk)
    sought = request.GET.get("name", "").strip()
    plain = fold_accents(sought)
    near = [
        each for each in load_entrants(found) if plain in fold_accents(f"{each.name} {each.owner}")
    ]
    best = [each for each in near if fold_accents(each.name) == plain] or near
    if len(best) == 1:
        return redirect(best[0].url)
    context = {"tournament": found, "entrants": near, "sought": sought}
    return render(request, "tournaments/watching/entrant_search.html", context)

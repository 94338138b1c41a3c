"""The sources and the similarity report of a tournament that requires sources."""

from django.http import Http404, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.views.decorators.http import require_safe

from aloka.access import UserRequest
from aloka.pages.moderation.rights import for_moderators
from aloka.pages.similarity import answers
from aloka_tournaments.comparisons.reports import current_report
from aloka_tournaments.comparisons.works import Work, entered_works, house_works
from aloka_tournaments.models import Tournament


@for_moderators
@require_safe
def sources(request: UserRequest, tournament: Tournament) -> HttpResponse:
    context = _context(tournament, "sources")
    context["download_url"] = reverse("tournament-sources-zip", args=[tournament.pk])
    return answers.sources(request, _works(tournament), context)


@for_moderators
@require_safe
def download(request: UserRequest, tournament: Tournament) -> HttpResponseBase:
    return answers.download(request, _works(tournament), tournament.name)


@for_moderators
@require_safe
def source(request: UserRequest, tournament: Tournament, version: int) -> HttpResponse:
    for work in _works(tournament):
        if work.version.pk == version:
            return answers.source(request, work, _context(tournament, "sources"))
    raise Http404


@for_moderators
@require_safe
def report(request: UserRequest, tournament: Tournament) -> HttpResponse:
    works = [*_works(tournament), *house_works()]
    made = current_report(works, tournament=tournament)
    return answers.pairs(request, works, made, _context(tournament, "similarity"))


@for_moderators
@require_safe
def pair(request: UserRequest, tournament: Tournament, first: int, second: int) -> HttpResponse:
    works = [*_works(tournament), *house_works()]
    made = current_report(works, tournament=tournament)
    return answers.pair(request, works, made, (first, second), _context(tournament, "similarity"))


def _works(tournament: Tournament) -> list[Work]:
    if not tournament.requires_sources:
        raise Http404
    return entered_works(tournament)


def _context(tournament: Tournament, section: str) -> answers.Context:
    return {
        "tournament": tournament,
        "section": section,
        "moderates": True,
        "frame": "similarity/in_tournament.html",
        "sources_url": reverse("tournament-sources", args=[tournament.pk]),
        "report_url": reverse("tournament-similarity", args=[tournament.pk]),
    }

"""The pairs of an assignment's submissions, or of a tournament's entrants, that are alike."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Query, Router, Schema

from aloka import access
from aloka.api.auth import caller
from aloka.api.errors import find_or_404
from aloka.api.moderation import find_moderated
from aloka.api.paging import MOST_ITEMS, Paging
from aloka_tournaments.comparisons import reports
from aloka_tournaments.comparisons.works import Work, entered_works, house_works, works_to_compare
from aloka_tournaments.models import Job, SimilarityReport
from aloka_tournaments.refusals import RefusedError

router = Router(tags=["Clubs"])


class AlikePairOut(Schema):
    versions: list[int | None] = Field(
        description="Two ids. The second is null if it is of a class that you do not teach."
    )
    score: float = Field(description="From 0 to 1. It is no probability of copying.")
    names: list[str]
    against: Literal["submission", "earlier", "house"] = Field(description="What the second is.")


class SimilarityOut(Schema):
    status: Literal["waiting", "done"]
    detail: str = Field(description="While it waits: what holds it up, if anything does")
    items: list[AlikePairOut]
    count: int


@router.get("assignments/{int:id}/similarity", response=SimilarityOut)
def get_similarity(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """For the club's staff. The most alike first.

    The first request after the submissions have changed starts the comparison. The list is empty
    while `status` is `waiting`: ask again in a second.
    """
    taught = access.managed_clubs(caller(request))
    assignment = find_or_404(access.assignments(caller(request)).filter(club__in=taught), id)
    works = works_to_compare(assignment, taught)
    return _page(reports.current_report(works, assignment=assignment), works, paging)


@router.get("tournaments/{int:id}/similarity", response=SimilarityOut, tags=["Tournaments"])
def get_tournament_similarity(request: HttpRequest, id: int, paging: Query[Paging]) -> object:
    """The same, for the managers of a tournament that requires sources, after the deadline."""
    tournament = find_moderated(request, id)
    if not tournament.requires_sources:
        raise RefusedError(_("This tournament does not require sources."))
    if not tournament.frozen_at:
        raise RefusedError(_("The sources can be read once entries have closed."))
    works = [*entered_works(tournament), *house_works()]
    return _page(reports.current_report(works, tournament=tournament), works, paging)


def _page(report: SimilarityReport, works: list[Work], paging: Paging) -> dict[str, object]:
    is_done = report.state == Job.State.DONE
    pairs = reports.pairs_of(report, works) if is_done else []
    return {
        "status": "done" if is_done else "waiting",
        "detail": reports.hold_up(report),
        "items": list(map(_describe, pairs[paging.offset :][: min(paging.limit, MOST_ITEMS)])),
        "count": len(pairs),
    }


def _describe(pair: reports.AlikePair) -> dict[str, object]:
    works = (pair.first, pair.second)
    return {
        "versions": [work.version.pk if work.is_readable else None for work in works],
        "score": pair.score,
        "names": [work.name for work in works],
        "against": pair.second.origin or "submission",
    }

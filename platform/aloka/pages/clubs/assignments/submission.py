"""One submission: each check, the games that it lost, and where they turned."""

from dataclasses import dataclass
from typing import NamedTuple

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka import access
from aloka.access import UserRequest, Visitor
from aloka.pages.board.review import Review, review
from aloka.pages.board.verdicts import player_names
from aloka.pages.clubs.assignments.finding import assignment_context
from aloka_engines.records.record import FORFEITS
from aloka_tournaments.analysis import requests
from aloka_tournaments.bots import levels
from aloka_tournaments.clubs.assignments.grades import CheckScore, Gradebook, Scorecard
from aloka_tournaments.models import Game

_LOSSES_LISTED = 5
_LOSSES_ANALYSED = 2
"""For each check, without being asked. The others can be analysed from their own pages."""


class Loss(NamedTuple):
    game: Game
    review: Review | None
    is_waiting: bool


@dataclass(frozen=True)
class Report:
    score: CheckScore
    is_seen: bool
    """False for the games of a bot that is no longer the reader's."""
    lost: int
    losses: list[Loss]


@login_required
@require_safe
@never_cache
def submission(request: UserRequest, pk: int) -> HttpResponse:
    seen = access.submissions(request.user).select_related("assignment__club", "sender__user")
    submission = get_object_or_404(seen.select_related("version__bot"), pk=pk)
    book = Gradebook(submission.assignment)
    (work,) = book.works([submission])
    cards = [card for card in (work.final, work.practice) if card and _is_shown(card, work.current)]
    sections = [
        (card, [_report(request.user, card, each) for each in card.checks]) for card in cards
    ]
    reports = [report for _card, reports in sections for report in reports]
    is_analysing = any(loss.is_waiting for report in reports for loss in report.losses)
    # A page that is replaced loses the reader's focus, so a poll with no news changes nothing.
    shown = "-".join(
        [work.current.stage, str(int(work.current.is_final))]
        + [f"{each.score.stage}{each.score.games_played}" for each in reports]
        + [str(sum(loss.is_waiting for each in reports for loss in each.losses))]
    )
    is_poll = "HX-Request" in request.headers
    if is_poll and request.GET.get("seen") == shown:
        return HttpResponse(status=204)
    version = submission.version
    context = assignment_context(request, submission.assignment, "") | {
        "submission": submission,
        "book": book,
        "work": work,
        "sections": sections,
        "shown": shown,
        "is_changing": work.current.is_under_way or is_analysing,
        "closing": book.register.closing_of(submission),
        "may_read_log": not version.bot.is_deleted
        and access.may_read_logs(request.user, version.bot),
        "credited": submission.members.select_related("user").order_by("pk"),
    }
    template = "submission_state.html" if is_poll else "submission.html"
    return render(request, f"clubs/assignments/{template}", context)


def _is_shown(card: Scorecard, current: Scorecard) -> bool:
    return card is current or any(each.result for each in card.checks)


def _report(user: Visitor, card: Scorecard, score: CheckScore) -> Report:
    match = score.match
    if match is None or not access.matches(user).filter(pk=match.pk).exists():
        return Report(score, False, 0, [])
    lost = match.games.filter(
        Q(south=match.first_id, result="N") | Q(north=match.first_id, result="S")
    )
    games = list(lost.select_related("south_bot", "north_bot").order_by("number")[:_LOSSES_LISTED])
    if card.counts and match.ruleset in levels.RULESETS:
        # A forfeit has its cause in the log.
        for game in [game for game in games if game.reason not in FORFEITS][:_LOSSES_ANALYSED]:
            requests.request_analysis(game, None)
    return Report(score, True, lost.count(), [_loss(game) for game in games])


def _loss(game: Game) -> Loss:
    if requests.is_waiting(game):
        return Loss(game, None, True)
    analysis = requests.stored_analysis(game)
    names = player_names(game.south_bot.name, game.north_bot.name)
    return Loss(game, review(analysis, game.record(), names) if analysis else None, False)

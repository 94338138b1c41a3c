import logging
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest, visible_versions
from aloka.accounts.models import User
from aloka.pages.bots.challenges import ChallengeForm, recent_challenges
from aloka.pages.bots.costly_moves import costly_moves
from aloka.pages.bots.head_to_head import scores_by_opponent, total_score, with_bots
from aloka.pages.bots.rating_chart import rating_chart
from aloka.pages.bots.versions import page_of_versions, source_download
from aloka.pages.challenges.summaries import attach_tests
from aloka.pages.common.refusals import marking_refusal
from aloka.pages.games.search import GameFilter, find_games
from aloka.pages.play.opponents import opponent_for
from aloka.pages.ratings.ranking import rank_of
from aloka_sandbox.errors import SandboxFaultError
from aloka_tournaments.bots import levels
from aloka_tournaments.clubs import sharing
from aloka_tournaments.ladder.time_controls import ladder_time
from aloka_tournaments.matches import challenges
from aloka_tournaments.models import Bot, Version

logger = logging.getLogger(__name__)

_GLIMPSE = 8
_PAGE_SIZE = 50


@require_safe
def bot_page(request: HttpRequest, bot_id: int) -> HttpResponse:
    return _render_bot(request, _find_bot(request, bot_id))


@require_safe
def versions(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = _find_bot(request, bot_id)
    context = _about(request, bot) | {"page": page_of_versions(request, bot, _PAGE_SIZE)}
    return render(request, "bots/versions.html", context)


@require_safe
def opponents(request: HttpRequest, bot_id: int) -> HttpResponse:
    bot = _find_bot(request, bot_id)
    page = Paginator(scores_by_opponent(bot), _PAGE_SIZE).get_page(request.GET.get("page"))
    context = _about(request, bot) | {"page": page, "opponents": with_bots(page)}
    return render(request, "bots/opponents.html", context)


@require_safe
def source(request: HttpRequest, bot_id: int, number: int) -> HttpResponseBase:
    bot = _find_bot(request, bot_id)
    if not access.may_read_source(request.user, bot):
        raise PermissionDenied
    version = get_object_or_404(access.readable_versions(request.user, bot), number=number)
    try:
        return source_download(version)
    except SandboxFaultError as fault:
        logger.error("%s", fault)
        return render(request, "bots/source_unreadable.html", status=503)


@login_required
@require_POST
def challenge(request: UserRequest, bot_id: int) -> HttpResponse:
    bot, user = _find_bot(request, bot_id), request.user
    form = ChallengeForm(user, bot, request.POST)
    if form.is_valid():
        games = form.cleaned_data["games"]
        with marking_refusal(form):
            match = challenges.challenge(
                user.pk, *form.versions(), games, exempt=access.is_unlimited(user)
            )
            return redirect(match)
    return _render_bot(request, bot, form)


def _find_bot(request: HttpRequest, bot_id: int) -> Bot:
    bots = access.bots(request.user).select_related("owner", "club", "active_version__rating")
    return get_object_or_404(bots.defer("active_version__log"), pk=bot_id)


def _about(request: HttpRequest, bot: Bot) -> dict[str, Any]:
    return {
        "bot": bot,
        "owns": access.owns(request.user, bot),
        "may_read_logs": access.may_read_logs(request.user, bot) and not bot.is_deleted,
        "may_read_source": access.may_read_source(request.user, bot),
    }


def _render_bot(request: HttpRequest, bot: Bot, form: ChallengeForm | None = None) -> HttpResponse:
    rating = getattr(bot.active_version, "rating", None)
    scores = scores_by_opponent(bot)
    newest = list(visible_versions(request.user, bot)[: _GLIMPSE + 1])
    shown = newest[:_GLIMPSE]
    # However many candidates came after it, the one that plays stays in view.
    if bot.active_version and bot.active_version not in shown:
        shown[-1:] = [bot.active_version]
    attach_tests(request.user, shown)
    context = _about(request, bot) | {
        "rating": rating,
        "rank": rank_of(bot, rating) if rating else None,
        "chart": rating_chart(bot, rating),
        "score": total_score(scores),
        "opponents": with_bots(scores[:_GLIMPSE]),
        "has_more_opponents": len(scores) > _GLIMPSE,
        "versions": shown,
        "has_ready_version": any(version.status == Version.Status.READY for version in newest),
        "has_more_versions": len(newest) > _GLIMPSE,
        "games": find_games(
            access.games(request.user), GameFilter(bot=bot.pk), size=_GLIMPSE
        ).games,
        "measured_elo": levels.measured_strength(bot.name, bot.ruleset),
        "opponent_on_board": opponent_for(bot),
        "has_ladder": settings.ALOKA_LADDER,
        "challenge_time": ladder_time(bot.ruleset),
    }
    if access.sees_teams(request.user, bot.club_id):
        context["team"] = sharing.team_names(bot.club_id).get(bot.pk)
    if isinstance(request.user, User):
        context["form"] = form or ChallengeForm(request.user, bot)
        context["challenges"] = recent_challenges(request.user, bot)
    if context["owns"]:
        context["costly"] = costly_moves(request.user, bot)
    return render(request, "bots/bot.html", context)

"""The moves that cost a bot most in its recent losses, for its owner to reproduce."""

from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from django.contrib.auth.decorators import login_required
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from aloka import access
from aloka.access import UserRequest, Visitor
from aloka.pages.board.review import review
from aloka.pages.board.verdicts import player_names
from aloka.pages.common.refusals import telling_refusal
from aloka.pages.common.run_commands import run_command
from aloka.pages.games.search import GameFilter, find_games
from aloka.pages.my_bots.managing import own_bot
from aloka.pages.replay.downloads import input_to_move
from aloka.pages.replay.views import find_game
from aloka_engines.rulesets.state import OPPONENT
from aloka_tournaments.analysis import requests
from aloka_tournaments.champion.analysis import Analysis, JudgedMove
from aloka_tournaments.models import Bot, Game, Version

_LOSSES = 10
_MOVES = 5
# A forfeit has its cause in the log, and is not worth a part of the owner's limit.
_ON_THE_BOARD = ("rules", "resign", "adjudicated")


class _Slip(NamedTuple):
    cost: float
    game_id: int
    number: int
    analysis: Analysis


@dataclass(frozen=True)
class CostlyMove:
    game: Game
    number: int
    """Counted from 1, as in the replay."""
    judged: JudgedMove
    words: dict[str, Any]
    version: Version
    opponent: Bot
    input: str | None
    """None once the game's logs have been dropped."""

    @property
    def command(self) -> str:
        return run_command(self.version)


def costly_moves(user: Visitor, bot: Bot) -> dict[str, Any]:
    """For `bots/costly_moves.html`."""
    seen = access.games(user)
    asked = _asked_losses(seen, bot)
    # In this order, or an analysis that ends between the two questions would seem absent.
    waiting = [game for game in asked if requests.is_waiting(game)]
    analyses = {
        game: analysis
        for game in asked
        if game not in waiting and (analysis := requests.stored_analysis(game))
    }
    return {
        "analysed": len(analyses),
        "waiting": len(waiting),
        "asked": len(asked),
        "unasked": sum(game not in asked for game in _recent_losses(seen, bot)),
        "hold_up": requests.hold_up(waiting[0]) if waiting else "",
        # The template calls it, so a poll with no news does not.
        "moves": partial(_costliest, user, analyses),
    }


@login_required
@require_safe
@never_cache
def card(request: UserRequest, bot_id: int) -> HttpResponse:
    """A poll sends what its card shows. With no news, what the owner has opened stays open."""
    bot = own_bot(request, bot_id)
    costly = costly_moves(request.user, bot)
    if all(request.GET.get(name) == str(costly[name]) for name in ("waiting", "hold_up")):
        return HttpResponse(status=204)
    return render(request, "bots/costly_moves.html", {"bot": bot, "costly": costly})


@login_required
@require_POST
def analyse_losses(request: UserRequest, bot_id: int) -> HttpResponse:
    """The newest first, as far as the owner's limit allows."""
    bot = own_bot(request, bot_id)
    page = reverse("bot", args=[bot.pk])
    with telling_refusal(request):
        for game in _recent_losses(access.games(request.user), bot):
            requests.request_analysis(game, request.user)
        page += "#costly-moves"
    return redirect(page)


def _recent_losses(seen: QuerySet[Game], bot: Bot) -> list[Game]:
    filters = (GameFilter(bot=bot.pk, result="loss", reason=reason) for reason in _ON_THE_BOARD)
    games = [game for wanted in filters for game in find_games(seen, wanted, size=_LOSSES).games]
    return sorted(games, key=attrgetter("pk"), reverse=True)[:_LOSSES]


def _asked_losses(seen: QuerySet[Game], bot: Bot) -> list[Game]:
    """They stay on the page when the ladder brings newer losses, which it may do in seconds."""
    lost = Q(south_bot=bot, result="N") | Q(north_bot=bot, result="S")
    games = seen.filter(lost, reason__in=_ON_THE_BOARD, analysis__isnull=False)
    return list(games.only("result").order_by("-pk")[:_LOSSES])


def _costliest(user: Visitor, analyses: dict[Game, Analysis]) -> list[CostlyMove]:
    # By the moves up to it, since a bot with no luck in it makes the same slip again and again.
    slips: dict[tuple[str, ...], _Slip] = {}
    for game, analysis in analyses.items():
        moves = tuple(judged.move for judged in analysis.moves)
        for number, judged in enumerate(analysis.moves, 1):
            if judged.mark and judged.seat == OPPONENT[game.result]:
                slips.setdefault(moves[:number], _Slip(judged.loss, game.pk, number, analysis))
    worst = sorted(slips.values(), key=attrgetter("cost"), reverse=True)
    return [_describe(user, slip) for slip in worst[:_MOVES]]


def _describe(user: Visitor, slip: _Slip) -> CostlyMove:
    game, judged = find_game(user, slip.game_id), slip.analysis.moves[slip.number - 1]
    names = player_names(game.south_bot.name, game.north_bot.name)
    words = review(slip.analysis, game.record(), names).judgements[slip.number]
    own, other = (game.south, game.north) if judged.seat == "S" else (game.north, game.south)
    log = game.logs.filter(seat=judged.seat).first()
    sent = input_to_move(game, log, slip.number) if log else None
    return CostlyMove(game, slip.number, judged, words, own, other.bot, sent)

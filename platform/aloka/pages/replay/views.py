from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from aloka import access
from aloka.access import Visitor
from aloka.pages.board.review_card import answer_card, card_context
from aloka.pages.board.verdicts import player_names, verdict
from aloka.pages.board.viewer import frame_asked, stored_frames, viewer_context
from aloka.pages.common.run_commands import run_command
from aloka_engines import get_ruleset
from aloka_engines.referee.verdicts import name_the_seat
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.models import Game, Match


def find_game(user: Visitor, pk: int) -> Game:
    games = access.games(user).select_related(
        "match__tournament", "south", "north", "south_bot", "north_bot"
    )
    game = get_object_or_404(games.defer("south__log", "north__log"), pk=pk)
    kept_names.name_games([game])
    game.south.bot, game.north.bot = game.south_bot, game.north_bot
    return game


@require_safe
def game(request: HttpRequest, pk: int) -> HttpResponse:
    game = find_game(request.user, pk)
    frames = stored_frames(game)
    neighbours = game.match.games.filter(number__in=(game.number - 1, game.number + 1))
    ids = dict(neighbours.values_list("number", "pk"))
    names = player_names(game.south_bot.name, game.north_bot.name)
    record = game.record()
    context = {
        **viewer_context(game.ruleset, frames, frame_asked(request, frames)),
        "game": game,
        "match": game.match,
        "south": game.south,
        "north": game.north,
        "verdict": verdict(record, names),
        "position": record.start,
        "card": card_context(game, record, names, reverse("game-analysis", args=[pk])),
        "detail": name_the_seat(record.detail, game.south_bot.name, game.north_bot.name),
        "previous_id": ids.get(game.number - 1),
        "next_id": ids.get(game.number + 1),
        "match_goes_on": game.match.state in Match.IN_FLIGHT,
        "has_ogn": get_ruleset(game.ruleset).board == "oware",
        "private_seats": _private_seats(request, game),
    }
    return render(request, "replay/game.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def analysis(request: HttpRequest, pk: int) -> HttpResponse:
    game = find_game(request.user, pk)
    names = player_names(game.south_bot.name, game.north_bot.name)
    return answer_card(request, game, game.record(), names)


def _private_seats(request: HttpRequest, game: Game) -> list[dict[str, Any]]:
    bots = {"S": game.south_bot, "N": game.north_bot}
    seats = [seat for seat, bot in bots.items() if access.may_read_logs(request.user, bot)]
    logs = {log.seat: log for log in game.logs.filter(seat__in=seats).defer("compressed_input")}
    commands = {"S": run_command(game.south), "N": run_command(game.north)}
    return [
        {"seat": seat, "bot": bots[seat], "log": logs.get(seat), "command": commands[seat]}
        for seat in seats
    ]

from collections.abc import Callable
from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from aloka import access
from aloka.accounts.client_address import client_address
from aloka.pages.board import feed
from aloka.pages.board.frames import game_frames
from aloka.pages.board.viewer import viewer_context
from aloka.pages.common.game_terms import ruleset_cards
from aloka.pages.play.forms import SEAT_CHOICES, NewGameForm
from aloka.pages.play.game_status import record_of, status_of
from aloka.pages.play.opponents import (
    LEVELS,
    OPPONENTS,
    SIMPLE_BOTS,
    level_above,
    opponent_of,
    own_versions,
)
from aloka_engines.rulesets.names import find_ruleset
from aloka_tournaments.bots import levels
from aloka_tournaments.jobs import queues
from aloka_tournaments.matches import human_games
from aloka_tournaments.models import HumanGame
from aloka_tournaments.refusals import RefusedError, TooOftenError

_DEFAULTS = {"ruleset": "awale", "opponent": "level-1", "seat": "S"}
_UNFINISHED_SHOWN = 5


@require_http_methods(["GET", "HEAD", "POST"])
def new_game(request: HttpRequest) -> HttpResponse:
    form, status = (
        NewGameForm(request.user, request.POST if request.method == "POST" else None),
        200,
    )
    if form.is_valid():
        choice, player_id = form.cleaned_data, request.user.pk
        try:
            return redirect(
                human_games.begin(
                    choice["version"],
                    choice["seat"],
                    choice["time_control"],
                    player_id=player_id,
                    client=f"user {player_id}" if player_id else client_address(request),
                )
            )
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
            status = 429 if isinstance(refusal, TooOftenError) else 200

    asked = request.POST or request.GET
    chosen = {name: asked.get(name) or default for name, default in _DEFAULTS.items()}
    chosen["ruleset"] = find_ruleset(chosen["ruleset"]) or _DEFAULTS["ruleset"]
    if chosen["opponent"] not in OPPONENTS:
        chosen["opponent"] = _DEFAULTS["opponent"]
    lacks_compiler = levels.lacks_compiler()
    if lacks_compiler and chosen["opponent"] in LEVELS:
        chosen["opponent"] = next(iter(SIMPLE_BOTS))
    unfinished = HumanGame.objects.none()
    if request.user.is_authenticated:
        unfinished = access.human_games(request.user).filter(player=request.user.pk, result="")
    context = {
        "form": form,
        "chosen": chosen,
        "rulesets": ruleset_cards(),
        "levels": LEVELS,
        "simple_bots": SIMPLE_BOTS,
        "missing_compiler": levels.missing_compiler() if lacks_compiler else "",
        "seats": SEAT_CHOICES,
        "own_versions": own_versions(request.user).exclude(active_for=None).order_by("bot__name"),
        "unfinished": unfinished.select_related("version__bot").order_by("-created_at")[
            :_UNFINISHED_SHOWN
        ],
    }
    return render(request, "play/new_game.html", context, status=status)


@require_safe
@never_cache
def game(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = find_game(request, pk)
    context = {
        **viewer_context(game.ruleset, game_frames(record_of(game)), len(game.moves)),
        "game": game,
        "north" if game.seat == "S" else "south": game.version,
        "flipped": game.seat == "N",
        "cursor": feed.cursor_of(game.moves),
        "status": status_of(game),
        "opponent": opponent_of(game),
        "level_above": level_above(game),
        "measured_elo": levels.measured_strength(game.version.bot.name, game.ruleset),
        "missing_compiler": levels.missing_compiler(),
    }
    return render(request, "play/game.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def moves(request: HttpRequest, pk: UUID) -> JsonResponse:
    game = find_game(request, pk)
    if request.method != "POST":
        return _news(game, request.GET.get("cursor", ""))
    move = request.POST.get("move", "")
    return _act(request, game, lambda game, seen: human_games.play_move(game, move, seen))


@require_POST
def hint(request: HttpRequest, pk: UUID) -> JsonResponse:
    return _act(request, find_game(request, pk), human_games.ask_for_hint)


@require_POST
def take_back(request: HttpRequest, pk: UUID) -> JsonResponse:
    return _act(request, find_game(request, pk), human_games.take_back)


@require_POST
def resign(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = find_game(request, pk)
    with suppress(RefusedError):  # It ended meanwhile, as its page will show.
        human_games.resign(game)
    return redirect(game)


@require_POST
def retry(request: HttpRequest, pk: UUID) -> HttpResponse:
    game = find_game(request, pk)
    queues.retry(HumanGame.objects.filter(pk=game.pk))
    return redirect(game)


def find_game(request: HttpRequest, pk: UUID) -> HumanGame:
    games = access.human_games(request.user)
    return get_object_or_404(games.select_related("version__bot").defer("version__log"), pk=pk)


def _act(
    request: HttpRequest, game: HumanGame, action: Callable[[HumanGame, int], HumanGame]
) -> JsonResponse:
    """`action` is told how many moves the page has seen, so that a stale page changes nothing."""
    cursor = request.POST.get("cursor", "")
    seen = feed.moves_held(cursor, game.moves)
    try:
        game = action(game, -1 if seen is None else seen)
    except RefusedError as refusal:
        status = 429 if isinstance(refusal, TooOftenError) else 409
        return _news(game, cursor, refusal=str(refusal), status=status)
    if seen is not None and len(game.moves) < seen:
        return _news(game, feed.cursor_of(game.moves), kept=len(game.moves))
    return _news(game, cursor)


def _news(game: HumanGame, cursor: str, *, status: int = 200, **more: object) -> JsonResponse:
    news = feed.news(record_of(game), cursor) | status_of(game) | {"refusal": ""} | more
    return JsonResponse(news, status=status)

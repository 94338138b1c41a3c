"""One game as a file, and what a bot was sent during it."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.board.viewer import stored_frames
from aloka.pages.common.attachments import attachment
from aloka.pages.common.numbers import small_number
from aloka.pages.replay.views import find_game
from aloka_engines import get_ruleset
from aloka_engines.dialects import get_dialect
from aloka_engines.records.json_lines import write_json_line
from aloka_engines.records.ogn import write_ogn
from aloka_tournaments.models import Game, GameLog

_PLAIN_TEXT = "text/plain; charset=utf-8"


@require_safe
def json_lines(request: HttpRequest, pk: int) -> HttpResponse:
    line = write_json_line(find_game(request.user, pk).record())
    return attachment(line, f"game-{pk}.jsonl", "application/jsonl")


@require_safe
def ogn(request: HttpRequest, pk: int) -> HttpResponse:
    game = find_game(request.user, pk)
    if get_ruleset(game.ruleset).board != "oware":
        raise Http404
    tournament = game.match.tournament
    text = write_ogn(
        game.record(),
        event=tournament.name if tournament else game.match.kind.capitalize(),
        site=request.get_host(),
        date=game.played_at.date(),
        round=game.match.round or "?",
    )
    return attachment(text, f"game-{pk}.ogn", _PLAIN_TEXT)


@require_safe
@never_cache
def bot_input(request: HttpRequest, pk: int, seat: str) -> HttpResponse:
    """All of it, or with `?move=` the part up to the request for that move."""
    game = find_game(request.user, pk)
    log = get_object_or_404(game.logs.select_related("bot"), seat=seat)
    if not access.may_read_logs(request.user, log.bot):
        raise PermissionDenied
    if "move" not in request.GET:
        return attachment(log.input, f"game-{pk}-{seat}.txt", _PLAIN_TEXT)
    number = small_number(request.GET["move"])
    if number not in _moves_asked(game, seat):
        refusal = _("This bot did not choose that move of the game.")
        return HttpResponse(refusal, status=404, content_type=_PLAIN_TEXT)
    sent = input_to_move(game, log, number)
    return attachment(sent, f"game-{pk}-{seat}-move-{number}.txt", _PLAIN_TEXT)


def input_to_move(game: Game, log: GameLog, number: int) -> str:
    """`number` counts the game's moves from 1, and names one that the log's bot chose."""
    version = game.south if log.seat == "S" else game.north
    turn = _moves_asked(game, log.seat).index(number) + 1
    return get_dialect(version.dialect).input_to_turn(log.input.decode(), turn)


def _moves_asked(game: Game, seat: str) -> list[int]:
    return [
        number
        for number, frame in enumerate(stored_frames(game))
        if frame.get("seat") == seat and "opening" not in frame
    ]

"""The picture that goes with a link: which position stands for a game, a match or a tournament."""

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from aloka import access
from aloka.pages.board.frames import Frame, still_frame
from aloka.pages.board.picture import board_png
from aloka.pages.board.viewer import frame_asked, stored_frames
from aloka.pages.learn.examples import EXAMPLES
from aloka.pages.tournaments.finding import find_tournament
from aloka_engines.rulesets import RULESETS, get_ruleset
from aloka_tournaments.models import Game
from aloka_tournaments.models.ordering import by_id_within

# For the reader's browser alone: a proxy must not keep what only some people may see.
_HEADERS = {"Cache-Control": "private, max-age=600"}


@require_safe
def of_game(request: HttpRequest, pk: int) -> HttpResponse:
    game = get_object_or_404(access.games(request.user), pk=pk)
    frames = stored_frames(game)
    if "move" in request.GET:
        return _picture(game.ruleset, frames[frame_asked(request, frames)])
    # The last move of a game often sweeps the board.
    with_seeds = [frame for frame in frames if any(frame["pits"])]
    return _picture(game.ruleset, (with_seeds or frames)[-1])


@require_safe
def of_match(request: HttpRequest, pk: int) -> HttpResponse:
    match = get_object_or_404(access.matches(request.user), pk=pk)
    return _of_latest(match.ruleset, access.games(None).filter(match=pk).order_by("number"))


@require_safe
def of_tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = find_tournament(request, pk)
    return _of_latest(tournament.ruleset, by_id_within(access.games(None), "tournament_id", pk))


@require_safe
def of_ruleset(request: HttpRequest, ruleset: str) -> HttpResponse:
    if ruleset not in RULESETS:
        raise Http404
    return _picture(ruleset, _first_position(ruleset))


def _of_latest(ruleset: str, games: QuerySet[Game]) -> HttpResponse:
    """In the middle of that game, where the board is still full and no longer regular."""
    frames = stored_frames(game) if (game := games.last()) else []
    played = [frame for frame in frames if "move" in frame and "setUp" not in frame]
    return _picture(ruleset, played[len(played) // 2] if played else _first_position(ruleset))


def _first_position(ruleset: str) -> Frame:
    """A Mweso board is empty until it is set up, so it is shown with the usual set-up."""
    rules = get_ruleset(ruleset)
    start = rules.start()
    return still_frame(rules.start(EXAMPLES["lap"].position) if start.setting_up else start)


def _picture(ruleset: str, frame: Frame) -> HttpResponse:
    png = board_png(get_ruleset(ruleset).board, tuple(frame["pits"]), tuple(frame["scores"]))
    return HttpResponse(png, content_type="image/png", headers=_HEADERS)

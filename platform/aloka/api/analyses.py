"""The champion's opinion of a game."""

from typing import Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema
from ninja.errors import HttpError

from aloka import access
from aloka.api.auth import TokenAuth, caller, token_holder
from aloka.api.errors import find_or_404
from aloka_tournaments.analysis import requests
from aloka_tournaments.models import Game

router = Router(tags=["Games"])


class JudgedMoveOut(Schema):
    move: str
    seat: str = Field(description="The mover: S or N")
    best: str
    chance: float = Field(description="South's expected score after the move, from 0 to 1")
    mark: Literal["inaccuracy", "mistake", "blunder"] | None
    best_chance: float = Field(description="South's expected score after the best move")
    line: list[str] = Field(description="The best move, and what follows it")


class AnalysisOut(Schema):
    status: Literal["waiting", "done"]
    detail: str = Field("", description="While it waits: what holds it up, if anything does")
    moves: list[JudgedMoveOut] = []
    accuracy: dict[str, float | None] = Field({}, description="Of S and N, from 0 to 100")
    start_chance: float = 0.5
    turning_point: int | None = Field(None, description="An index in `moves`")


@router.get("games/{int:id}/analysis", response=AnalysisOut, exclude_unset=True)
def get_analysis(request: HttpRequest, id: int) -> object:
    return _progress(find_or_404(access.games(caller(request)), id))


@router.post("games/{int:id}/analysis", response=AnalysisOut, exclude_unset=True, auth=TokenAuth())
def request_analysis(request: HttpRequest, id: int) -> object:
    """A game is analysed once. Asking again gives the same answer as `GET`."""
    game = find_or_404(access.games(caller(request)), id)
    requests.request_analysis(game, token_holder(request))
    return _progress(game)


def _progress(game: Game) -> dict[str, object]:
    # In this order, or an analysis that ends between the two questions would seem absent.
    if requests.is_waiting(game):
        return {"status": "waiting", "detail": requests.hold_up(game)}
    if analysis := requests.stored_analysis(game):
        return {"status": "done", **analysis.to_dict()}
    absent = _("Nobody has asked for an analysis of game %(id)d. POST to this route to ask.")
    raise HttpError(404, absent % {"id": game.pk})

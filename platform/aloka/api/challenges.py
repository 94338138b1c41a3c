"""Unrated matches that authors ask for, and tests."""

from dataclasses import astuple
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status
from ninja.errors import HttpError
from pydantic import BeforeValidator

from aloka import access
from aloka.api.auth import TokenAuth, caller, token_holder
from aloka.api.errors import find_or_404
from aloka.api.paging import Id
from aloka.pages.challenges.summaries import promotion_sentence, verdict_of
from aloka_engines.spelling import LONGEST_VALUE
from aloka_tournaments.matches import challenges
from aloka_tournaments.matches.totals import totals_of
from aloka_tournaments.models import Match
from aloka_tournaments.ratings.comparison import Sprt, published_figures

router = Router(tags=["Challenges"])


def _read_bounds(value: object) -> object:
    """Text works too, as `aloka match --sprt` reads it."""
    return list(astuple(Sprt.parse(value[:LONGEST_VALUE]))) if isinstance(value, str) else value


class ChallengeIn(Schema):
    model_config = {"extra": "forbid"}

    version: Id = Field(description="One of yours. Points and Elo are from its side.")
    opponent: Id
    games: int | None = Field(None, description="An even number. With `sprt`, the most to play.")
    time_control: str | None = Field(None, description="By default, the ladder's.")
    openings: str | None = Field(None, description="random or book. By default, the ladder's.")
    adjudicate: bool = False
    sprt: Annotated[list[float] | None, BeforeValidator(_read_bounds)] = Field(
        None, description="Two bounds in Elo, such as [0, 10]."
    )
    promote: bool = Field(False, description="Make `version` the active one if it wins.")


class EloOut(Schema):
    gap: float
    low: float
    high: float
    superiority: float
    rough: bool


class SprtOut(Schema):
    llr: float
    verdict: Literal["H0", "H1"] | None


class ChallengeOut(Schema):
    id: int = Field(description="That of its match, for `GET games?match=`.")
    status: Literal["running", "finished", "stopped"]
    version: int
    opponent: int
    games: int = Field(description="Played so far.")
    most_games: int
    time_control: str
    openings: str
    adjudicate: bool
    points: list[float]
    forfeits: list[int] = Field(description="Of the version, and of the opponent.")
    repeats: int = Field(description="Games that repeat earlier ones. `elo` and `sprt` omit them.")
    starved: int
    seed: int
    elo: EloOut
    sprt: SprtOut | None
    promoted: bool
    detail: str = Field(description="The verdict and the promotion, in plain words.")
    url: str


@router.post("challenges", response={201: ChallengeOut}, auth=TokenAuth())
def create_challenge(request: HttpRequest, body: ChallengeIn) -> object:
    """Ask for the challenge until it is no longer `running`."""
    user = token_holder(request)
    versions = access.versions(user).select_related("bot")
    version, opponent = (find_or_404(versions, pk) for pk in (body.version, body.opponent))
    if version.bot.owner_id != user.pk and not access.owns(user, version.bot):
        raise HttpError(403, _("`version` must be one of your own versions."))
    bounds = None if body.sprt is None else ",".join(map(str, body.sprt))
    match = challenges.challenge(
        user.pk,
        version,
        opponent,
        body.games,
        exempt=access.is_unlimited(user),
        time_control=body.time_control,
        openings=body.openings,
        adjudicate=body.adjudicate,
        sprt=bounds,
        promote=body.promote,
    )
    return Status(201, _describe(request, match))


@router.get("challenges/{int:id}", response=ChallengeOut)
def get_challenge(request: HttpRequest, id: int) -> object:
    return _describe(request, _find(request, id))


@router.post("challenges/{int:id}/stop", response=ChallengeOut, auth=TokenAuth())
def stop_challenge(request: HttpRequest, id: int) -> object:
    """For whoever made it, and for organisers. One that is over stays as it is."""
    match = _find(request, id)
    if not access.may_stop(token_holder(request), match):
        raise HttpError(403, _("Only whoever made a challenge, or an organiser, can stop it."))
    challenges.stop(match)
    return _describe(request, _find(request, id))


def _find(request: HttpRequest, pk: int) -> Match:
    found = access.matches(caller(request)).filter(kind=Match.Kind.CHALLENGE, pk=pk)
    found = found.select_related("first__bot", "second__bot").defer("first__log", "second__log")
    if (match := found.first()) is None:
        raise HttpError(404, _("There is no challenge %(id)d.") % {"id": pk})
    return match


def _describe(request: HttpRequest, match: Match) -> dict[str, object]:
    totals, verdict = totals_of(match), verdict_of(match)
    if match.state in Match.UNFINISHED:
        status, verdict = "running", None
    else:
        is_whole = match.state == Match.State.DONE and not match.is_walkover
        status = "finished" if is_whole else "stopped"
    sentences = (verdict.sentence if verdict else "", promotion_sentence(match))
    return {
        "id": match.pk,
        "status": status,
        "version": match.first_id,
        "opponent": match.second_id,
        "games": match.games_played,
        "most_games": 2 * match.pairs,
        "time_control": match.time_control,
        "openings": match.openings,
        "adjudicate": match.adjudicate,
        "points": totals.points,
        "forfeits": totals.forfeits,
        "repeats": totals.repeats,
        "starved": totals.starved,
        "seed": match.seed,
        **published_figures(totals.counts, match.sprt),
        "promoted": match.promotion == Match.Promotion.PROMOTED,
        "detail": " ".join(filter(None, sentences)),
        "url": request.build_absolute_uri(match.get_absolute_url()),
    }

"""Elo ratings."""

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from aloka.api.clubs import find_club
from aloka.api.paging import Id, Page, Paging, page_of
from aloka.pages.ratings.ranking import rank_bots
from aloka_tournaments import input_checks
from aloka_tournaments.models import Rating
from aloka_tournaments.models.clubs import private_id
from aloka_tournaments.models.scale_names import scale_name

router = Router(tags=["Ratings"])


class RatingFilter(Paging):
    ruleset: str = "awale"
    all: bool = Field(False, description="Also older versions, and retired and deleted bots.")
    club: Id | None = Field(None, description="A club's id: the ratings of its bots.")


class RatingOut(Schema):
    version: int
    bot: str
    bot_id: int
    elo: float
    margin: float = Field(description="Half the width of the 95% interval.")
    games: int = Field(description="Rated games, identical ones counted once.")
    provisional: bool
    rank: int | None = Field(
        description="As on the ratings page. Null for a provisional rating, a house bot, "
        "a retired bot and an older version."
    )


@router.get("ratings", response=Page[RatingOut])
def list_ratings(request: HttpRequest, query: Query[RatingFilter]) -> object:
    """Each bot's active version, the strongest first."""
    ruleset = input_checks.clean_ruleset(query.ruleset)
    club = None if query.club is None else find_club(request, query.club)
    scale = scale_name(ruleset, private_id(club))
    ratings = Rating.objects.filter(ruleset=scale).order_by("-elo", "pk")
    if club:
        ratings = ratings.filter(version__bot__club=club)
    if not query.all:
        ratings = ratings.filter(version__active_for__is_retired=False)
    ranks = {place.version_id: place.rank for place in rank_bots(scale, club_id=query.club)}
    return page_of(
        ratings.select_related("version__bot").defer("version__log"),
        query,
        lambda rating: _describe(rating) | {"rank": ranks.get(rating.version_id)},
    )


def _describe(rating: Rating) -> dict[str, object]:
    return {
        "version": rating.version_id,
        "bot": rating.version.bot.name,
        "bot_id": rating.version.bot_id,
        "elo": round(rating.elo, 2),
        "margin": round(rating.margin, 2),
        "games": rating.games,
        "provisional": rating.is_provisional,
    }

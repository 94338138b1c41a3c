"""The ranking of a scale: people's bots whose rating has settled, best first.

House bots stand among them as landmarks, with no rank. Unsettled bots are listed apart.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, groupby
from typing import NamedTuple

from django.db.models import F, Q, QuerySet

from aloka.pages.ratings.axis import Axis
from aloka_engines.spelling import fold_accents
from aloka_tournaments.ladder.scales import bots_on
from aloka_tournaments.models import Bot, Rating

_ELO = "active_version__rating__elo"
_IS_PROVISIONAL = "active_version__rating__is_provisional"


class Place(NamedTuple):
    """As little as ranking and searching need: a ranking may hold thousands of bots."""

    rank: int | None
    bot_id: int
    version_id: int
    name: str
    owner: str | None
    is_house: bool
    elo: float | None
    margin: float | None
    is_provisional: bool | None

    @property
    def is_settled(self) -> bool:
        return self.elo is not None and not self.is_provisional


Line = tuple[Place, ...]
"""One person's bot, or all the house bots that lie between two of those."""


@dataclass(frozen=True)
class Bar:
    """In hundredths of the axis."""

    start: float
    width: float
    middle: float


@dataclass(frozen=True)
class Row:
    rank: int | None
    bot: Bot
    rating: Rating | None
    bar: Bar | None


@dataclass(frozen=True)
class Landmarks:
    house_bots: Line


@dataclass(frozen=True)
class Table:
    rows: list[Row | Landmarks]
    ticks: list[tuple[int, float]]


def rank_bots(
    scale: str, *, most: int | None = None, house: bool = True, club_id: int | None = None
) -> list[Place]:
    """The settled bots, then the provisional ones, then those that have not played.

    `club_id` narrows a public scale to the bots of a public club.
    """
    bots = _listed_bots(scale) if house else _listed_bots(scale).filter(is_house=False)
    if club_id is not None:
        bots = bots.filter(Q(club=club_id) | Q(is_house=True))
    rows = bots.order_by(F(_IS_PROVISIONAL).asc(nulls_last=True), F(_ELO).desc(), "pk").values_list(
        *("pk", "active_version", "name", "owner__username", "is_house"),
        *(_ELO, "active_version__rating__margin", _IS_PROVISIONAL),
    )
    ranks = count(1)
    return [
        place._replace(rank=next(ranks)) if place.is_settled and not place.is_house else place
        for place in (Place(None, *row) for row in rows[:most])
    ]


def rank_of(bot: Bot, rating: Rating) -> int | None:
    if bot.is_house or bot.is_retired or rating.is_provisional:
        return None
    ahead = Q(**{f"{_ELO}__gt": rating.elo}) | Q(**{_ELO: rating.elo}, pk__lt=bot.pk)
    rivals = _listed_bots(bot.scale).filter(is_house=False, **{_IS_PROVISIONAL: False})
    return rivals.filter(ahead).count() + 1


def search(places: list[Place], query: str) -> list[Place]:
    """Each word must be in the bot's name or its owner's, whatever its case and accents.

    A house bot that has not played is listed only for somebody who looks for it.
    """
    words = fold_accents(query).split()
    if not words:
        return [place for place in places if place.elo is not None or not place.is_house]
    texts = (fold_accents(f"{place.name} {place.owner or ''}") for place in places)
    return [p for p, text in zip(places, texts, strict=True) if all(w in text for w in words)]


def lines_of(places: list[Place]) -> list[Line]:
    """Unsettled house bots mark no place, so they share the last line."""
    in_order = sorted(places, key=lambda place: place.is_house and not place.is_settled)
    runs = groupby(in_order, lambda place: (place.is_settled, place.is_house or -place.bot_id))
    return [tuple(run) for _, run in runs]


def table_of(lines: Iterable[Line], *, settled: bool) -> Table | None:
    """Each table has its own axis, so that a wild guess does not squeeze the ranking."""
    chosen = [line for line in lines if line[0].is_settled == settled]
    people = [line[0] for line in chosen if not line[0].is_house]
    estimates = [(place.elo, place.margin or 0) for place in people if place.elo is not None]
    axis = Axis.around(estimates) if estimates else None
    bots = (
        Bot.objects.select_related("owner", "active_version__rating")
        .defer("active_version__log")
        .in_bulk([place.bot_id for place in people])
    )

    def row(place: Place) -> Row:
        bot = bots[place.bot_id]
        rating = getattr(bot.active_version, "rating", None)
        return Row(place.rank, bot, rating, _bar(rating, axis) if rating and axis else None)

    rows = [Landmarks(line) if line[0].is_house else row(line[0]) for line in chosen]
    return Table(rows, axis.ticks() if axis else []) if rows else None


def _listed_bots(scale: str) -> QuerySet[Bot]:
    return bots_on(scale).filter(active_version__isnull=False, is_retired=False, is_deleted=False)


def _bar(rating: Rating, axis: Axis) -> Bar:
    start, end = axis.place(rating.elo - rating.margin), axis.place(rating.elo + rating.margin)
    return Bar(start, round(end - start, 2), axis.place(rating.elo))

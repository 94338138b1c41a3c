"""The points of the rating charts. They are drawn again when other games come to count."""

import math
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from django.db.models import Max, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from aloka_tournaments.bots import house
from aloka_tournaments.ladder.scales import bots_on
from aloka_tournaments.models import Game, Rating, RatingPoint, Version
from aloka_tournaments.models.ordering import by_id_within
from aloka_tournaments.models.scale_names import split_scale

# A history grows with the logarithm of the games, and so stays a few hundred points.
_GROWTH_BETWEEN_POINTS = 1.05
# Each costs a fit.
_MOST_MOMENTS = 32
_GAMES_IN_A_BATCH = 5000


def is_point_due(games: int, charted_games: int) -> bool:
    return games >= charted_games * _GROWTH_BETWEEN_POINTS


def points_since(scale: str, since: datetime) -> list[RatingPoint]:
    """What the charts would have shown since then, with the games that count today."""
    # numpy and scipy would double the memory of the processes that never fit.
    from aloka_tournaments.ratings.fit import fit_ratings

    moments = list(_points(scale).filter(at__gte=since).values_list("at", flat=True))
    step = math.ceil(len(moments) / _MOST_MOMENTS) or 1
    earlier = _points(scale).filter(at__lt=since)
    charted = dict(earlier.values_list("version").annotate(Max("games")))
    anchor, points = house.anchor_id(split_scale(scale)[0]), []
    own = set(Version.objects.filter(bot__in=bots_on(scale)).values_list("pk", flat=True))
    for moment, rows in _tallies_at(scale, sorted(moments, reverse=True)[::step][::-1]):
        for version, (elo, margin, games, *_) in fit_ratings(rows, anchor=anchor).estimates.items():
            if version in own and is_point_due(games, charted.get(version, 0)):
                charted[version] = games
                points.append(
                    RatingPoint(version_id=version, at=moment, elo=elo, margin=margin, games=games)
                )
    return points


def replace_since(scale: str, since: datetime, points: list[RatingPoint]) -> None:
    _points(scale).filter(at__gte=since).delete()
    RatingPoint.objects.bulk_create(points)
    last = RatingPoint.objects.filter(version=OuterRef("version")).order_by("-pk").values("games")
    Rating.objects.filter(ruleset=scale).update(charted_games=Coalesce(Subquery(last[:1]), 0))


def _points(scale: str) -> QuerySet[RatingPoint]:
    return RatingPoint.objects.filter(version__bot__in=bots_on(scale))


def _tallies_at(
    scale: str, moments: list[datetime]
) -> Iterator[tuple[datetime, list[tuple[int, int, int, int, int]]]]:
    """A moment with no game since the one before it is left out."""
    totals: Counter[tuple[int, int, str]] = Counter()
    games = _counted_games(scale)
    game = next(games, None) if moments else None
    for moment in moments:
        if game is None or game[0] > moment:
            continue
        while game and game[0] <= moment:
            totals[game[1:]] += 1
            game = next(games, None)
        seats = {key[:2] for key in totals}
        rows = [
            (*each, totals[*each, "S"], totals[*each, "draw"], totals[*each, "N"]) for each in seats
        ]
        yield moment, rows


def _counted_games(scale: str) -> Iterator[tuple[datetime, int, int, str]]:
    """The oldest first, in batches, so that no cursor stays open during a fit."""
    ruleset, club_id = split_scale(scale)
    counted = Game.objects.filter(private_club=club_id).exclude(fingerprint=None)
    counted = by_id_within(counted, "ruleset", ruleset)
    rows, after = counted.values_list("pk", "played_at", "south", "north", "result"), 0
    while batch := list(rows.filter(pk__gt=after)[:_GAMES_IN_A_BATCH]):
        yield from (row[1:] for row in batch)
        after = batch[-1][0]

"""The totals of rated games that a refit reads. A repeated game counts once."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db.models import BooleanField, ExpressionWrapper, F, Q

from aloka_tournaments.models import Game, Match, Tally, Version
from aloka_tournaments.models.scale_names import split_scale

_TALLY_COLUMNS = {"S": "south_wins", "draw": "draws", "N": "north_wins"}
_IS_RATED = ExpressionWrapper(
    Q(starved=False) & (Q(tournament__rated=True) | Q(match__kind=Match.Kind.LADDER)),
    BooleanField(),
)

Counts = defaultdict[tuple[int, int], Counter[str]]


def is_rated_in(private_club_id: int | None, first: Version, second: Version) -> bool:
    """A club does not rate two guests against each other. So a couple has only one scale."""
    return private_club_id is None or private_club_id in (first.bot.club_id, second.bot.club_id)


def count_games(scale: str, games: Sequence[Game]) -> None:
    """Count each game that repeats no earlier one, and give it its fingerprint."""
    earlier = Game.objects.filter(fingerprint__in=[_fingerprint(game) for game in games])
    seen = set(earlier.values_list("fingerprint", flat=True))
    counts: Counts = defaultdict(Counter)
    for game in games:
        _count(game, seen, counts)

    for (south, north), count in counts.items():
        added = {column: F(column) + number for column, number in count.items()}
        if not Tally.objects.filter(south=south, north=north).update(**added):
            Tally.objects.create(ruleset=scale, south_id=south, north_id=north, **count)


def recount(scale: str, couples: Iterable[tuple[Version, Version]]) -> None:
    """Make the tallies of these couples again, from all their games. The scale must be locked.

    Only games of one couple can repeat each other, so this also settles which of them count.
    """
    counts: Counts = defaultdict(Counter)
    seen: set[UUID | None] = set()
    dropped, unsettled = [], []
    club_id = split_scale(scale)[1]
    couples = [couple for couple in couples if is_rated_in(club_id, *couple)]
    # A plain query for each seating: asked for many at once, SQLite reads every game of the site.
    for south, north in {seats for couple in couples for seats in (couple, couple[::-1])}:
        Tally.objects.filter(south=south, north=north).delete()
        games = Game.objects.filter(
            south_bot=south.bot_id, north_bot=north.bot_id, south=south, north=north
        ).filter(private_club=club_id)
        for pk, result, fingerprint, is_rated in games.values_list(
            "pk", "result", "fingerprint", _IS_RATED
        ):
            if is_rated and fingerprint:
                seen.add(fingerprint)
                counts[south.pk, north.pk][_TALLY_COLUMNS[result]] += 1
            elif is_rated:
                unsettled.append(pk)
            elif fingerprint:
                dropped.append(Game(pk=pk, fingerprint=None))

    others = Game.objects.only("south", "north", "result", "moves").in_bulk(unsettled).values()
    added = [game for game in others if _count(game, seen, counts)]
    for changed in (dropped, added):  # In this order, since a fingerprint may pass to another game.
        Game.objects.bulk_update(changed, ["fingerprint"], batch_size=100)
    Tally.objects.bulk_create(
        Tally(ruleset=scale, south_id=south, north_id=north, **count)
        for (south, north), count in counts.items()
    )


def _count(game: Game, seen: set[UUID | None], counts: Counts) -> bool:
    """False for a repeat."""
    fingerprint, count = _fingerprint(game), counts[game.south_id, game.north_id]
    if fingerprint in seen:
        count["repeats"] += 1
        return False
    seen.add(fingerprint)
    game.fingerprint = fingerprint
    count[_TALLY_COLUMNS[game.result]] += 1
    return True


def _fingerprint(game: Game) -> UUID:
    # The same moves can end either way by a forfeit, and which came first must not matter.
    identity = f"{game.south_id} {game.north_id} {game.result} {game.moves}"
    return UUID(bytes=hashlib.blake2b(identity.encode(), digest_size=16).digest())

"""The totals of rated games that a refit reads. A repeated game counts once."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import BooleanField, ExpressionWrapper, Q, QuerySet

from aloka_tournaments.models import Game, Match, Tally, Version
from aloka_tournaments.models.rows import for_each_row
from aloka_tournaments.models.scale_names import split_scale

_TALLY_COLUMNS = {"S": "south_wins", "draw": "draws", "N": "north_wins"}
_COUNTS = (*_TALLY_COLUMNS.values(), "repeats")
_IS_RATED = ExpressionWrapper(
    Q(starved=False, is_void=False)
    & (Q(tournament__rated=True) | Q(match__kind=Match.Kind.LADDER)),
    BooleanField(),
)
ADD_TO_TALLY = (
    f"INSERT INTO {{table}} AS tally (ruleset, south_id, north_id, {', '.join(_COUNTS)}) "
    "VALUES (%s, %s, %s, %s, %s, %s, %s) ON CONFLICT (south_id, north_id) DO UPDATE SET "
    + ", ".join(f"{name} = tally.{name} + excluded.{name}" for name in _COUNTS)
)
_MARK_COUNTED = "UPDATE {table} SET is_new = FALSE, fingerprint = %s WHERE id = %s"
_READ_AT_ONCE = 500

Counts = defaultdict[tuple[int, int], Counter[str]]


class Played(NamedTuple):
    """What counting needs of a game."""

    pk: int
    south: int
    north: int
    result: str
    moves: str
    kind: str
    is_rated: bool | None
    south_club: int | None
    north_club: int | None

    def fingerprint(self) -> UUID:
        # The same moves can end either way by a forfeit, and which came first must not matter.
        identity = f"{self.south} {self.north} {self.result} {self.moves}"
        return UUID(bytes=hashlib.blake2b(identity.encode(), digest_size=16).digest())


def read(games: QuerySet[Game]) -> list[Played]:
    columns = ("pk", "south", "north", "result", "moves", "match__kind")
    rows = games.values_list(*columns, _IS_RATED, "south_bot__club", "north_bot__club")
    return list(map(Played._make, rows))


def add(scale: str, games: Sequence[Played]) -> None:
    """Count new games. The scale must be locked."""
    club_id = split_scale(scale)[1]
    rated = {
        game: game.fingerprint()
        for game in games
        if game.is_rated and _is_rated_in(club_id, game.south_club, game.north_club)
    }
    earlier = Game.objects.filter(fingerprint__in=rated.values())
    seen = set(earlier.values_list("fingerprint", flat=True))
    counts: Counts = defaultdict(Counter)
    firsts = {game: mark for game, mark in rated.items() if _count(game, mark, seen, counts)}
    _mark_counted({game.pk: firsts.get(game) for game in games})
    _add_counts(scale, counts)


def recount(scale: str, couples: Iterable[tuple[Version, Version]]) -> None:
    """Make the tallies of these couples again, from all their games. The scale must be locked.

    Only games of one couple can repeat each other, so this also settles which of them count.
    """
    counts: Counts = defaultdict(Counter)
    seen: set[UUID | None] = set()
    dropped, unsettled = [], []
    club_id = split_scale(scale)[1]
    couples = [each for each in couples if _is_rated_in(club_id, *(v.bot.club_id for v in each))]
    # A plain query for each seating: asked for many at once, SQLite reads every game of the site.
    for south, north in {seats for couple in couples for seats in (couple, couple[::-1])}:
        Tally.objects.filter(south=south, north=north).delete()
        games = Game.objects.filter(
            south_bot=south.bot_id, north_bot=north.bot_id, south=south, north=north
        ).filter(private_club=club_id, is_new=False)
        for pk, result, fingerprint, is_rated in games.values_list(
            "pk", "result", "fingerprint", _IS_RATED
        ):
            if is_rated and fingerprint:
                seen.add(fingerprint)
                counts[south.pk, north.pk][_TALLY_COLUMNS[result]] += 1
            elif is_rated:
                unsettled.append(pk)
            elif fingerprint:
                dropped.append(pk)

    _mark_counted(dict.fromkeys(dropped))  # First, since a fingerprint may pass to another game.
    for start in range(0, len(unsettled), _READ_AT_ONCE):
        others = read(Game.objects.filter(pk__in=unsettled[start : start + _READ_AT_ONCE]))
        marks = {game: game.fingerprint() for game in others}
        _mark_counted({g.pk: mark for g, mark in marks.items() if _count(g, mark, seen, counts)})
    _add_counts(scale, counts)


def _is_rated_in(private_club_id: int | None, *clubs_of_bots: int | None) -> bool:
    """A club does not rate two guests against each other. So a couple has only one scale."""
    return private_club_id is None or private_club_id in clubs_of_bots


def _count(game: Played, fingerprint: UUID, seen: set[UUID | None], counts: Counts) -> bool:
    """False for a repeat."""
    is_first = fingerprint not in seen
    seen.add(fingerprint)
    counts[game.south, game.north][_TALLY_COLUMNS[game.result] if is_first else "repeats"] += 1
    return is_first


def _mark_counted(fingerprints: dict[int, UUID | None]) -> None:
    stored = Game._meta.get_field("fingerprint").get_db_prep_value
    rows = ((stored(fingerprint, connection), pk) for pk, fingerprint in fingerprints.items())
    for_each_row(_MARK_COUNTED, Game, rows)


def _add_counts(scale: str, counts: Counts) -> None:
    rows = ((scale, *seats, *(count[name] for name in _COUNTS)) for seats, count in counts.items())
    for_each_row(ADD_TO_TALLY, Tally, rows)

"""Takes new games into their scale's count, its tallies and its versions' ladder games.

Those rows are shared by all games of a ruleset, so a result is stored without them. The sweep and
each refit count what has come since, many games at once. A hidden game waits for its reveal.
"""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import BigIntegerField, Count, QuerySet, Value

from aloka_tournaments.ladder import tallies
from aloka_tournaments.ladder.scales import add_to_game_count, lock_scale, record_change
from aloka_tournaments.models import Game, Match, Scale, Version
from aloka_tournaments.models.rows import for_each_row
from aloka_tournaments.models.scale_names import scale_name, split_scale

GAMES_IN_A_BATCH = 500

_NEW = Game.objects.filter(is_new=True, is_hidden=False)
_ADD_LADDER_GAMES = "UPDATE {table} SET ladder_games = ladder_games + %s WHERE id = %s"


def games_by_scale() -> Counter[str]:
    """All stored games that are not hidden and not an assignment's, the newest included."""
    # One query, so that a game that is being counted is taken exactly once.
    counted = Scale.objects.values_list("ruleset", Value(None, BigIntegerField()), "games")
    new = _NEW.values_list("ruleset", "private_club").annotate(Count("pk"))
    totals: Counter[str] = Counter()
    for ruleset, club, games in new.union(counted, all=True):
        totals[scale_name(ruleset, club)] += games
    return totals


def scales_behind() -> list[str]:
    return [scale_name(*row) for row in _NEW.values_list("ruleset", "private_club").distinct()]


def catch_up(scale: str, seconds: float) -> None:
    """Count for about this long, at most."""
    ruleset, club_id = split_scale(scale)
    new = _NEW.filter(ruleset=ruleset, private_club=club_id)
    end = time.monotonic() + seconds
    while new.exists() and _count_batch(scale, new) == GAMES_IN_A_BATCH and time.monotonic() < end:
        pass


@transaction.atomic
def _count_batch(scale: str, new: QuerySet[Game]) -> int:
    # First the lock: nobody else then counts these games, or changes whether they are rated.
    lock_scale(scale)
    games = tallies.read(new.order_by("pk")[:GAMES_IN_A_BATCH])
    tallies.add(scale, games)
    _add_ladder_games(scale, games, 1)
    # A ladder's pair that was not rated has still left a gap in its plan.
    if any(game.is_rated or game.kind == Match.Kind.LADDER for game in games):
        record_change(scale, new_games=len(games))
    else:
        add_to_game_count(scale, len(games))
    return len(games)


@transaction.atomic
def void_games(games: QuerySet[Game]) -> None:
    """They stay on the site, as if they had never been rated. Pass a few hundred at most."""
    for scale, ids in _lock_scales(games):
        rows = Game.objects.filter(pk__in=ids)
        counted = tallies.read(rows.filter(is_new=False))
        rows.update(is_void=True)
        _add_ladder_games(scale, counted, -1)
        _recount(scale, counted)


@transaction.atomic
def remove_games(games: QuerySet[Game]) -> None:
    """As if they had never been stored. The caller rewinds their matches."""
    for scale, ids in _lock_scales(games):
        rows = Game.objects.filter(pk__in=ids)
        counted = tallies.read(rows.filter(is_new=False))
        rows.delete()
        _add_ladder_games(scale, counted, -1)
        _recount(scale, counted)
        record_change(scale, new_games=-sum(game.kind != Match.Kind.CHECK for game in counted))


def _lock_scales(games: QuerySet[Game]) -> list[tuple[str, list[int]]]:
    ids = defaultdict(list)
    for pk, ruleset, club in games.values_list("pk", "ruleset", "private_club"):
        ids[scale_name(ruleset, club)].append(pk)
    for scale in sorted(ids):
        record_change(scale)
    return sorted(ids.items())


def _recount(scale: str, games: Iterable[tallies.Played]) -> None:
    couples = {(game.south, game.north) for game in games if game.is_rated}
    versions = Version.objects.select_related("bot").only("bot__club")
    by_id = versions.in_bulk({pk for couple in couples for pk in couple})
    tallies.recount(scale, [(by_id[south], by_id[north]) for south, north in couples])


def _add_ladder_games(scale: str, games: Iterable[tallies.Played], sign: int) -> None:
    """A guest in a private club spends none of its own ladder's budget there."""
    played = Counter(
        version
        for game in games
        if game.kind == Match.Kind.LADDER and game.is_rated
        for version in (game.south, game.north)
    )
    if not played:
        return
    versions = Version.objects.filter(pk__in=played)
    club_id = split_scale(scale)[1]
    at_home = (
        versions.filter(bot__club=club_id)
        if club_id
        else versions.exclude(bot__club__is_private=True)
    )
    ids = at_home.order_by("pk").values_list("pk", flat=True)
    for_each_row(_ADD_LADDER_GAMES, Version, ((sign * played[pk], pk) for pk in ids))

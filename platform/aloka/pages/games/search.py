"""Finds the first games that pass a filter, in a time that does not grow with their number.

No index gives "this bot in either seat, with any result" in the order of ids. So a filter is
split into ranges that fix every column of an index but the id, and their first rows are merged.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from django.db import connection
from django.db.models import Q, QuerySet

from aloka.pages.common.game_terms import REASONS, RESULTS
from aloka_engines.rulesets import RULESETS
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.models import Game

Range = dict[str, int | str]

_RESULT_AS_SOUTH = {"win": "S", "draw": "draw", "loss": "N"}
_RESULT_AS_NORTH = {"win": "N", "draw": "draw", "loss": "S"}
_SHOWN = (
    *("ruleset", "result", "reason", "south_score", "north_score", "played_at"),
    *("south__number", "north__number", "south_bot__name", "north_bot__name", "tournament__name"),
    *("match__kind", "tournament__rated", "is_hidden"),
)


@dataclass(frozen=True)
class GameFilter:
    bot: int | None = None
    opponent: int | None = None
    """Only with `bot`."""
    ruleset: str = ""
    """Only without `bot`, which has its own."""
    result: str = ""
    """S, N or draw. With `bot`, also win or loss."""
    reason: str = ""
    version: int | None = None
    """Only with `bot`, whose version it is. Its wins and losses then count, not the bot's."""


@dataclass(frozen=True)
class GamePage:
    games: list[Game]
    """Newest first."""
    has_newer: bool
    has_older: bool


def find_games(
    seen: QuerySet[Game],
    wanted: GameFilter,
    *,
    size: int = 30,
    before: int | None = None,
    after: int | None = None,
) -> GamePage:
    """The games next to the id `before` or `after`, or the newest. `seen` is from `access`."""
    ids = _first_ids(seen, list(_ranges(wanted)), size + 1, before, after)
    has_more = len(ids) > size
    games = (
        Game.objects.filter(pk__in=ids[:size])
        .select_related("south", "north", "south_bot", "north_bot", "tournament", "match")
        .only(*_SHOWN)
    )
    newest_first = sorted(games, key=lambda game: -game.pk)
    kept_names.name_games(newest_first)
    return GamePage(
        newest_first,
        has_newer=before is not None if after is None else has_more,
        has_older=has_more if after is None else True,
    )


def oldest_ids(
    seen: QuerySet[Game], wanted: GameFilter, *, after: int, skip: int, count: int
) -> list[int]:
    return _first_ids(seen, list(_ranges(wanted)), count, None, after, skip)


def played_by(wanted: GameFilter) -> Q:
    """A filter that has a bot, for games that are narrowed in some other way too."""
    south, north = _seats(wanted)
    return Q(**south) | Q(**north)


def count_played(seen: QuerySet[Game], wanted: GameFilter) -> int:
    """For a filter that has a bot. Unlike one count of `played_by`, this reads only indexes."""
    south, north = (Q(**seat) for seat in _seats(wanted))
    count = seen.filter(south).count() + seen.filter(north).count()
    if wanted.result not in ("win", "loss"):
        both = Q(south_bot=wanted.bot, north_bot=wanted.bot)
        count -= seen.filter(both, south, north).count()
    return count


def _seats(wanted: GameFilter) -> Iterator[Range]:
    """As South, then as North. A game between two of its versions is a bot's win and its loss."""
    assert wanted.bot is not None
    for own, other, results in (
        ("south", "north", _RESULT_AS_SOUTH),
        ("north", "south", _RESULT_AS_NORTH),
    ):
        seat: Range = (
            {f"{own}_id": wanted.version} if wanted.version else {f"{own}_bot_id": wanted.bot}
        )
        if wanted.opponent is not None:
            seat[f"{other}_bot_id"] = wanted.opponent
        if wanted.result:
            seat["result"] = results.get(wanted.result, wanted.result)
        if wanted.reason:
            seat["reason"] = wanted.reason
        yield seat


def _ranges(wanted: GameFilter) -> Iterator[Range]:
    if wanted.bot is not None:
        for seat in _seats(wanted):
            result, reason = (str(seat.pop(column, "")) for column in ("result", "reason"))
            yield from _outcomes(seat, result, reason)
    elif wanted.result or wanted.reason:
        for ruleset in [wanted.ruleset] if wanted.ruleset else RULESETS:
            yield from _outcomes({"ruleset": ruleset}, wanted.result, wanted.reason)
    else:
        yield {"ruleset": wanted.ruleset} if wanted.ruleset else {}


def _outcomes(fixed: Range, result: str, reason: str) -> Iterator[Range]:
    for outcome in product([result] if result else RESULTS, [reason] if reason else REASONS):
        yield {**fixed, "result": outcome[0], "reason": outcome[1]}


def _first_ids(
    seen: QuerySet[Game],
    ranges: list[Range],
    count: int,
    before: int | None,
    after: int | None,
    skip: int = 0,
) -> list[int]:
    # Django cannot limit the parts of a union on SQLite, so this is SQL. Values stay parameters.
    way = "DESC" if after is None else "ASC"
    bound, edge = ("id < %s", before) if after is None and before else ("id > %s", after or 0)
    is_seen, its_values = (
        seen.query.get_compiler(connection=connection).compile(seen.query.where)
        if seen.query.where
        else ("1 = 1", ())
    )
    parts: list[str] = []
    values: list[int | str] = []
    for number, columns in enumerate(ranges):
        tests, order = [f"{column} = %s" for column in columns], f"id {way}"
        values += columns.values()
        if columns and connection.vendor == "postgresql":
            # Asked for the order of ids, it would walk all games in the hope of an early find.
            # Only the right index has this longer order, which `=` would let it shorten again.
            last = list(columns)[-1]
            tests[-1], order = f"{last} BETWEEN %s AND %s", f"{last} {way}, {order}"
            values.append(columns[last])
        values += [edge, *its_values]
        parts.append(
            f"SELECT id FROM (SELECT id FROM {Game._meta.db_table} "
            f"WHERE {' AND '.join([*tests, bound, is_seen])} "
            f"ORDER BY {order} LIMIT {skip + count:d}) AS p{number}"
        )
    with connection.cursor() as cursor:
        page = f"ORDER BY id {way} LIMIT {count:d} OFFSET {skip:d}"
        cursor.execute(f"{' UNION '.join(parts)} {page}", values)
        return [game_id for (game_id,) in cursor.fetchall()]

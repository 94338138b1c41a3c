"""How long a tournament will take."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import ceil, isclose, log2
from statistics import fmean
from typing import NamedTuple

from django.core.cache import cache

from aloka_engines.rulesets import get_ruleset
from aloka_tournaments.arena.limits import stored_time_control
from aloka_tournaments.events import format_values
from aloka_tournaments.events.revisions import raise_revision
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.faults import contained
from aloka_tournaments.matches.live_positions import live_game
from aloka_tournaments.models import Entry, Game, Match, Tournament
from aloka_tournaments.models.ordering import by_id_within

SAMPLE_GAMES = 50

_TYPICAL_PLIES = {"oware": 110, "mweso": 60}
_PLIES_ON_A_NEW_BOARD = 100
_OVERHEAD_SECONDS = 0.05
_ANNOUNCED_SECONDS = 3600


class _Timing(NamedTuple):
    """Of one game, finished or not."""

    south_id: int | None
    north_id: int | None
    opening_plies: int
    times_ms: Sequence[float]


class _Pace:
    """How long the entrants think. Before their first moves, as long as they may."""

    def __init__(self, tournament: Tournament, live: list[_Timing]) -> None:
        stored = list(_latest_games(tournament))
        typical = _TYPICAL_PLIES.get(get_ruleset(tournament.ruleset).board, _PLIES_ON_A_NEW_BOARD)
        self.plies = fmean(len(game.times_ms) for game in stored) if stored else typical
        times: dict[int | None, list[float]] = defaultdict(list)
        for south, north, opening, times_ms in stored + live:
            for ply in range(opening, len(times_ms)):
                times[north if ply % 2 else south].append(times_ms[ply])
        self._move_ms = {version: fmean(each) for version, each in times.items()}

        control = stored_time_control(tournament.time_control)
        self._allowed_ms: float = control.base_ms
        if control.increment_ms is not None:
            self._allowed_ms = 2 * control.base_ms / max(self.plies, 1) + control.increment_ms
        self._usual_ms = fmean(self._move_ms.values() or [self._allowed_ms])

    def game_seconds(self, versions: Sequence[int | None] = ()) -> float:
        """Between these versions, or between any two."""
        each = [self._move_ms.get(version, self._usual_ms) for version in versions or [None]]
        return self.plies * min(fmean(each), self._allowed_ms) / 1000 + _OVERHEAD_SECONDS


def seconds_left(tournament: Tournament) -> float | None:
    """With all cores to itself."""
    if tournament.is_over or (tournament.keeps_secrets and not tournament.shows_hidden):
        return None
    format = FORMATS[tournament.format]
    size = tournament.size or tournament.entries.filter(status=Entry.Status.ENTERED).count()
    if size < 2:
        return None
    planned = tournament.matches_planned or format.match_count(
        format_values.plan_field(tournament, size)
    )
    matches_left = max(planned - tournament.matches_played, 1)
    columns = ("state", "first_id", "second_id", "pairs", "pairs_played")
    paired = list(
        tournament.matches.filter(state__in=Match.UNFINISHED).only(*columns, "tournament")
    )
    live = {match.pk: game for match in paired if (game := _game_in_play(match))}
    pace = _Pace(tournament, [timing for _number, timing in live.values()])

    def match_seconds(match: Match) -> float:
        played: float = match.games_played
        if match.pk in live:
            number, timing = live[match.pk]
            played = number - 1 + len(timing.times_ms) / max(pace.plies, len(timing.times_ms) + 1)
        # A level match of a knockout goes on, one pair at a time.
        games = 2 * max(match.pairs, match.pairs_played + 1)
        return max(games - played, 0) * pace.game_seconds((match.first_id, match.second_id))

    known = [match_seconds(match) for match in paired]
    still_in = [version for match in paired for version in (match.first_id, match.second_id)]
    later_games = max(matches_left - len(paired), 0) * tournament.games_per_match
    work = sum(known) + later_games * pace.game_seconds(still_in if format.knockout else ())
    # A match has one core, and a round of a knockout waits for the one before it.
    at_once = matches_left / ceil(log2(matches_left + 1)) if format.knockout else matches_left
    cores = max(min(workers.capacity().slots, at_once), 1)
    return max([work / cores, *known])


def announce_changes() -> None:
    """Have a tournament's page drawn again when its estimate moves between two results."""
    for tournament in Tournament.objects.filter(status=Tournament.Status.RUNNING, hidden=False):
        with contained(f"estimate of tournament {tournament.pk}", tournament.pk):
            key, seconds = f"estimate:{tournament.pk}", seconds_left(tournament) or 0
            minutes = round(seconds / 60) if seconds >= 60 else 0
            announced = cache.get(key)
            if announced is None or not isclose(minutes, announced, rel_tol=0.02):
                raise_revision(tournament.pk)
                cache.set(key, minutes, _ANNOUNCED_SECONDS)


def _latest_games(tournament: Tournament) -> Iterator[_Timing]:
    newest_first = by_id_within(Game.objects.all(), "tournament_id", tournament.pk).reverse()
    for south, north, opening, times in newest_first.values_list(*_Timing._fields)[:SAMPLE_GAMES]:
        yield _Timing(south, north, opening, [float(time) for time in times.split()])


def _game_in_play(match: Match) -> tuple[int, _Timing] | None:
    """Its number in the match, and its moves so far."""
    game = live_game(match.pk) if match.state == Match.State.RUNNING else None
    if game is None or game["number"] <= match.games_played:
        return None
    south, north = (match.first_id, match.second_id)[:: 1 if game["first_is_south"] else -1]
    record = game["record"]
    return game["number"], _Timing(south, north, record["opening_plies"], record["times_ms"])

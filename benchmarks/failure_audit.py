"""What must hold of a site's results, whatever has happened to it."""

from collections import Counter, defaultdict
from contextlib import suppress

from aloka_engines.records import GameRecord
from aloka_engines.referee.pairs import plan_pair
from aloka_engines.time_control import TimeControl
from tests.support.recomputation import api_differences
from tests.support.servers import wait_for

_SOUTH_POINTS = {"S": 1, "draw": 0.5, "N": 0}


def audit(site):
    """Each check with what it found wrong, for a site whose events are all over."""
    return {
        "every game is recorded exactly once": [*unplanned_games(site), *_wrong_counters(site)],
        "every game follows the rules": list(_illegal_games(site)),
        "no bot forfeits": site.rows(
            "SELECT id, detail FROM tournaments_game WHERE reason != 'rules'"
        ),
        "ratings equal a recomputation": _wrong_ratings(site),
        "no fault is a bug": site.rows(
            "SELECT message FROM tournaments_fault WHERE message LIKE 'Internal error%'"
        ),
        "no key is suspended": site.rows(
            "SELECT name FROM tournaments_workerkey WHERE suspended_at IS NOT NULL"
        ),
        "no outcome is refused": site.rows(
            "SELECT message FROM tournaments_fault WHERE message LIKE 'The site refused%'"
        ),
        "the log has no traceback": ["Traceback"] * site.output.count("Traceback"),
    }


def unplanned_games(site):
    """A match's seed fixes the seed and the seats of each of its games."""
    games = defaultdict(list)
    for match, *game in site.rows(
        "SELECT match_id, seed, south_id, result FROM tournaments_game ORDER BY number"
    ):
        games[match].append(game)
    for match, seed, first, second, pairs, played, points, format in site.rows(
        "SELECT m.id, m.seed, first_id, second_id, pairs, pairs_played, first_points, format"
        " FROM tournaments_match m JOIN tournaments_tournament t ON t.id = tournament_id"
        " WHERE second_id IS NOT NULL"
    ):
        # Only a knockout plays on when it is level.
        due = max(pairs, played) if "elimination" in format else pairs
        planned = [
            (game.setup.seed, first if game.first_is_south else second)
            for pair in range(due)
            for game in plan_pair("awale", TimeControl(100, None), seed, pair, 0)
        ]
        if [(seed, south) for seed, south, _ in games[match]] != planned:
            yield f"match {match} has {len(games[match])} games, not the {len(planned)} planned"
        won = sum(
            _SOUTH_POINTS[result] if south == first else 1 - _SOUTH_POINTS[result]
            for _, south, result in games[match]
        )
        if won != points:
            yield f"match {match} gives {points} points for games worth {won}"


def _wrong_counters(site):
    with suppress(AssertionError):
        wait_for(lambda: not site.count("tournaments_game WHERE is_new"), "the sweep to count")
    by_event = Counter(
        event for (event,) in site.rows("SELECT tournament_id FROM tournaments_game")
    )
    if dict(site.rows("SELECT id, games_played FROM tournaments_tournament")) != by_event:
        yield "a tournament miscounts its games"
    for name, query in {
        "scale": "SELECT sum(games) FROM tournaments_scale",
        "tallies": "SELECT sum(south_wins + draws + north_wins + repeats) FROM tournaments_tally",
        "logs": "SELECT count(*) / 2.0 FROM tournaments_gamelog",
    }.items():
        if (counted := site.rows(query)[0][0]) != by_event.total():
            yield f"{counted} games by the {name}, and {by_event.total()} stored"


def _illegal_games(site):
    for game, moves, result in site.rows(
        "SELECT id, moves, result FROM tournaments_game WHERE reason = 'rules'"
    ):
        if GameRecord("awale", moves=moves.split()).states()[-1].result != result:
            yield f"game {game} does not end as recorded"


def _wrong_ratings(site):
    with suppress(AssertionError):
        wait_for(lambda: not site.count("tournaments_scale WHERE revision > rated_revision"), "Elo")
    return list(api_differences(site).items())

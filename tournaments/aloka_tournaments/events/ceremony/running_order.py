"""Which match a ceremony shows next, and which of its games.

The choice of a match rests only on earlier rounds, which the audience has seen by then.
"""

from collections import Counter
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from aloka_engines.records.record import FORFEITS
from aloka_tournaments.events.revealing import next_to_reveal
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Game, Match, Tournament

# Beyond these, a hall would wait too long for every match to have its turn.
MOST_OF_A_KNOCKOUT_ROUND = 4
MOST_OF_A_SMALL_EVENT = 8


class Act(NamedTuple):
    match: Match
    is_whole_round: bool


def next_act(tournament: Tournament) -> Act | None:
    """None if all is revealed, or if what comes next is still being played."""
    match = next_to_reveal(tournament)
    if match is None:
        return None
    if not goes_by_round(tournament, match):
        return Act(match, is_whole_round=False)
    unrevealed = round_of(match).filter(is_hidden=True)
    if unrevealed.filter(state__in=Match.UNFINISHED).exists():
        return None
    return Act(top_match(tournament, match.round, unrevealed) or match, is_whole_round=True)


def round_of(match: Match) -> QuerySet[Match]:
    """Without its byes."""
    matches = Match.objects.filter(
        tournament=match.tournament_id, section=match.section, round=match.round
    )
    return matches.filter(first__isnull=False, second__isnull=False).order_by("slot")


def goes_by_round(tournament: Tournament, match: Match) -> bool:
    if FORMATS[tournament.format].knockout:
        return round_of(match).count() > MOST_OF_A_KNOCKOUT_ROUND
    return tournament.matches_planned > MOST_OF_A_SMALL_EVENT and round_of(match).count() > 1


def top_match(tournament: Tournament, number: int, matches: QuerySet[Match]) -> Match | None:
    """That of the two with the most points before this round, and then with the best seeds."""
    earlier = tournament.matches.filter(round__lt=number).order_by()
    points: Counter[int | None] = Counter()
    for side in ("first", "second"):
        points.update(dict(earlier.values_list(f"{side}_seed").annotate(Sum(f"{side}_points"))))

    def merit(match: Match) -> tuple[float, int]:
        seeds = (match.first_seed or 0, match.second_seed or 0)
        return sum(points[seed] for seed in seeds), -sum(seeds)

    return max(matches.filter(pairs_played__gt=0), key=merit, default=None)


def deciding_game(match_id: int) -> Game | None:
    """The winner's last win, unless that was a forfeit and another was won on the board."""
    match = Match.objects.get(pk=match_id)
    if match.is_walkover:
        return None
    games = match.games.exclude(moves="").select_related("south__bot", "north__bot")

    def merit(row: tuple[int, str, str, int, int]) -> tuple[bool, bool, int]:
        number, result, reason, south, north = row
        winner = {"S": south, "N": north}.get(result)
        return winner == match.winner_id, reason not in FORFEITS, number

    rows = games.values_list("number", "result", "reason", "south", "north")
    best = max(rows, key=merit, default=None)
    return best and games.select_related("south_bot", "north_bot").get(number=best[0])

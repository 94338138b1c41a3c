"""Chooses the games that a tournament's board plays. A hidden match is never among them."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.functions import Length

from aloka.pages.tournaments.results.match_boxes import MatchRow, stage_of
from aloka.pages.tournaments.results.standings import Row
from aloka_engines.records.record import FORFEITS
from aloka_tournaments.models import Game, Tournament
from aloka_tournaments.models.ordering import by_id_within

MOST_GAMES = 6
_GAMES_TO_CHOOSE_FROM = 40
# Ten moves, as a game stores them.
_SHORTEST_TEXT = 19


class Featured(NamedTuple):
    match_id: int
    number: int

    def __str__(self) -> str:
        return f"match={self.match_id}&game={self.number}"


class _Candidate(NamedTuple):
    match_id: int
    number: int
    south_id: int
    north_id: int
    result: str
    reason: str
    south_score: int
    north_score: int
    text_length: int

    @property
    def gap(self) -> float:
        """From 0 for level scores, to 1 when one side has all the seeds."""
        total = self.south_score + self.north_score
        return abs(self.south_score - self.north_score) / total if total else 1


def is_dull(reason: str, text_length: int) -> bool:
    return reason in FORFEITS or text_length < _SHORTEST_TEXT


def featured(
    tournament: Tournament, everyone: Sequence[Row], in_flight: Sequence[MatchRow]
) -> list[Featured]:
    """The best first: the best-placed entrants' game in play, then good games that are over."""
    ranks = {row.entrant.seed: row.standing.rank for row in everyone}

    def dullness(match: MatchRow) -> tuple[bool, int]:
        return stage_of(match) != "playing", ranks[match.first_seed] + ranks[match.second_seed]

    stored = _good_games(tournament, everyone) if tournament.games_played else []
    best = None if tournament.hidden else min(in_flight, key=dullness, default=None)
    if best and (stage_of(best) == "playing" or not stored):
        return [Featured(best.id, 2 * best.pairs_played + 1), *stored]
    return stored


def _good_games(tournament: Tournament, everyone: Sequence[Row]) -> list[Featured]:
    """One of the leader's, then the closest of the latest games between well-placed entrants."""
    ranks = {row.entrant.version_id: row.standing.rank for row in everyone}
    withdrawn = {row.entrant.version_id for row in everyone if row.standing.withdrawn}

    def dullness(game: _Candidate) -> float:
        places = ranks[game.south_id] + ranks[game.north_id]
        return game.gap + places / (2 * len(everyone)) + (game.reason != "rules")

    latest = _candidates(by_id_within(Game.objects.all(), "tournament_id", tournament.pk).reverse())
    games = [*_leaders_game(tournament, everyone), *sorted(latest, key=dullness)]
    worthy = [
        game
        for game in games
        if not (
            is_dull(game.reason, game.text_length) or {game.south_id, game.north_id} & withdrawn
        )
    ]
    # A poor game is still better than no board.
    chosen = dict.fromkeys(Featured(game.match_id, game.number) for game in worthy or games[:1])
    return list(chosen)[:MOST_GAMES]


def _leaders_game(tournament: Tournament, everyone: Sequence[Row]) -> list[_Candidate]:
    """From the last match of the first two: a close game that the leader won on the board."""
    leader = everyone[0].entrant
    two = {row.entrant.seed for row in everyone[:2]}
    played = tournament.matches.filter(pairs_played__gt=0, is_hidden=False)
    rows = played.values_list("pk", "first_seed", "second_seed")
    # Each half has its index. The largest round robin has half a million matches.
    own = rows.filter(first_seed=leader.seed).union(rows.filter(second_seed=leader.seed))
    _is_of_the_two, match_id = max(((set(seeds) == two, pk) for pk, *seeds in own), default=(0, 0))

    def dullness(game: _Candidate) -> tuple[bool, bool, float]:
        winner = {"S": game.south_id, "N": game.north_id}.get(game.result)
        return game.reason != "rules", winner != leader.version_id, game.gap

    games = Game.objects.filter(match=match_id).order_by("-number")
    return sorted(_candidates(games), key=dullness)[:1]


def _candidates(games: QuerySet[Game]) -> list[_Candidate]:
    rows = games.filter(is_hidden=False).annotate(text_length=Length("moves"))
    return [
        _Candidate(*row) for row in rows.values_list(*_Candidate._fields)[:_GAMES_TO_CHOOSE_FROM]
    ]

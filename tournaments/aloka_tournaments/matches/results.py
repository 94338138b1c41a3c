"""Stores the pairs that a worker has played, with all that follows from them, or nothing.

A challenge's slices go through `challenge_results.py`.
"""

import logging
import zlib
from collections.abc import Sequence

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.events import format_values, next_matches
from aloka_tournaments.events.revisions import begin_change
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.ladder.tallies import count_games, is_rated_in
from aloka_tournaments.matches import check_turns, dispatch
from aloka_tournaments.matches.totals import first_points
from aloka_tournaments.models import Game, GameLog, Match, Tournament, Version
from aloka_tournaments.stored_text import storable

logger = logging.getLogger(__name__)


def store_games(claim: Claim[Match], played: Sequence[PlayedGame]) -> None:
    """`played` holds whole pairs. Raises `ClaimLostError` if the match is no longer ours."""
    match = claim.job
    assert match.first and match.second
    if match.kind == Match.Kind.CHECK:
        played = check_turns.fair_pairs(played)
    games = [draft_game(match, match.games_played + n, game) for n, game in enumerate(played, 1)]
    logs = [log for game, row in zip(played, games, strict=True) for log in draft_logs(game, row)]
    fair = [game for game in games if not game.starved]
    won = sum(first_points(match, game) for game in games)

    with transaction.atomic():
        tournament = begin_change(match.tournament_id) if match.tournament_id else None
        match.tournament = tournament  # Whether it is rated may have changed during play.
        _score(claim, tournament, len(games) // 2, (won, len(games) - won))
        if match.kind != Match.Kind.CHECK:  # Not even their number is for classmates to see.
            record_change(match.scale, new_games=len(games))
        if match.is_rated and is_rated_in(match.private_club_id, match.first, match.second):
            count_games(match.scale, fair)
        Game.objects.bulk_create(games)
        GameLog.objects.bulk_create(logs)
        if match.kind == Match.Kind.LADDER:
            at_home = [
                each for each in (match.first, match.second) if each.bot.scale == match.scale
            ]
            players = Version.objects.filter(pk__in=[each.pk for each in at_home])
            players.update(ladder_games=F("ladder_games") + len(fair))
        if tournament:
            tournament.games_played += len(games)
            if match.state == Match.State.DONE:
                tournament.matches_played += 1
                next_matches.advance(tournament)
            else:
                dispatch.dispatch_tournament(tournament, workers.capacity())
                tournament.save(update_fields=["games_played"])
    if not tournament:
        dispatch.dispatch_others(workers.capacity())
    logger.info("Played", extra={"match": match.pk, "games": len(games)})


def _score(
    claim: Claim[Match], tournament: Tournament | None, pairs: int, won: tuple[float, float]
) -> None:
    match = claim.job
    pairs += match.pairs_played
    points = (match.first_points + won[0], match.second_points + won[1])
    ending: dict[str, object] | None = None
    if pairs >= match.pairs and tournament:
        pairing = format_values.pairing_of(match)
        meeting = FORMATS[tournament.format].conclude(pairing, points, pairs - match.pairs)
        ending = next_matches.final_fields(match, meeting) if meeting else None
    elif pairs >= match.pairs:
        ending = {"winner_id": leader_of(match, points), "finished_at": timezone.now()}
    score = {"pairs_played": pairs, "first_points": points[0], "second_points": points[1]}
    claim.settle(Match.State.DONE if ending else Match.State.WAITING, **score | (ending or {}))


def leader_of(match: Match, points: tuple[float, float]) -> int | None:
    leader = match.first_id if points[0] > points[1] else match.second_id
    return None if points[0] == points[1] else leader


def draft_game(match: Match, number: int, played: PlayedGame) -> Game:
    record = played.record
    first, second = match.first, match.second
    assert first and second and record.result and record.reason and record.seed is not None
    south, north = (first, second) if played.first_is_south else (second, first)
    return Game(
        match_id=match.pk,
        number=number,
        tournament_id=match.tournament_id,
        private_club_id=match.private_club_id,
        graded_bot_id=match.graded_bot_id,
        is_hidden=match.is_hidden,
        south=south,
        north=north,
        south_bot_id=south.bot_id,
        north_bot_id=north.bot_id,
        ruleset=record.ruleset,
        seed=record.seed,
        time_control=match.time_control,
        moves=" ".join(record.moves),
        opening_plies=record.opening_plies,
        times_ms=" ".join(map(str, record.times_ms)),
        comments=storable("\n".join(record.comments).rstrip("\n")),
        result=record.result,
        reason=record.reason,
        detail=storable(record.detail),
        south_score=record.scores[0],
        north_score=record.scores[1],
        starved=record.starved,
    )


def draft_logs(played: PlayedGame, game: Game) -> list[GameLog]:
    return [
        GameLog(
            game=game,
            seat=seat,
            bot_id=bot_id,
            errors=storable(played.logs[seat]),
            compressed_input=zlib.compress(played.inputs[seat].encode(), 1),
        )
        for seat, bot_id in (("S", game.south_bot_id), ("N", game.north_bot_id))
    ]

"""Stores the pairs that a worker has played, under no lock but that of their match.

What follows from them is done afterwards, for many results at once if the site is busy: see
`events/news.py` and `ladder/counting.py`. A challenge's slices go through `challenge_results.py`.
"""

import logging
import zlib
from collections.abc import Sequence

from django.db import transaction
from django.utils import timezone

from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.events import format_values, next_matches
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.jobs.faults import contained
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.matches import batches, check_turns, dispatch
from aloka_tournaments.matches.totals import first_points
from aloka_tournaments.models import Game, GameLog, Match, MatchNews
from aloka_tournaments.models.rows import insert
from aloka_tournaments.stored_text import storable

logger = logging.getLogger(__name__)


def store_games(claim: Claim[Match], played: Sequence[PlayedGame]) -> None:
    """`played` holds whole pairs. Raises `ClaimLostError` if the match is no longer ours."""
    match = claim.job
    assert match.first and match.second
    if match.kind == Match.Kind.CHECK:
        played = check_turns.fair_pairs(played)
    games = draft_games(match, match.games_played + 1, played, match.worker_key_id)
    logs = [log for game, row in zip(played, games, strict=True) for log in draft_logs(game, row)]
    won = sum(first_points(match, game) for game in games)
    changes = _score(match, len(games) // 2, (won, len(games) - won))
    is_end = "finished_at" in changes

    with transaction.atomic():
        claim.settle(Match.State.DONE if is_end else Match.State.WAITING, **changes)
        insert_games(games, logs)
        if match.tournament_id:
            insert([MatchNews(tournament_id=match.tournament_id, games=len(games), is_end=is_end)])
    logger.info("Played", extra={"match": match.pk, "games": len(games)})
    follow_up(match)


def insert_games(games: Sequence[Game], logs: Sequence[GameLog]) -> None:
    insert(games)
    for log in logs:
        log.game_id = log.game.pk
    insert(logs)


def follow_up(match: Match) -> None:
    """The result is safe by now, and the sweep does whatever fails here."""
    with contained(f"dispatch after match {match.pk}", match.tournament_id):
        capacity = batches.recent_capacity()
        if not batches.is_due(capacity):
            return
        if match.tournament_id:
            next_matches.catch_up(
                match.tournament_id, capacity, wait=not batches.is_large(capacity)
            )
        else:
            dispatch.dispatch_others(capacity)


def _score(match: Match, pairs: int, won: tuple[float, float]) -> dict[str, object]:
    pairs += match.pairs_played
    points = (match.first_points + won[0], match.second_points + won[1])
    ending: dict[str, object] = {}
    if pairs >= match.pairs and match.tournament:
        pairing = format_values.pairing_of(match)
        meeting = FORMATS[match.tournament.format].conclude(pairing, points, pairs - match.pairs)
        ending = next_matches.final_fields(match, meeting) if meeting else {}
    elif pairs >= match.pairs:
        ending = {"winner_id": leader_of(match, points), "finished_at": timezone.now()}
    return {"pairs_played": pairs, "first_points": points[0], "second_points": points[1]} | ending


def leader_of(match: Match, points: tuple[float, float]) -> int | None:
    leader = match.first_id if points[0] > points[1] else match.second_id
    return None if points[0] == points[1] else leader


def draft_games(
    match: Match, first_number: int, played: Sequence[PlayedGame], key_id: int | None
) -> list[Game]:
    return [_draft_game(match, n, game, key_id) for n, game in enumerate(played, first_number)]


def _draft_game(match: Match, number: int, played: PlayedGame, key_id: int | None) -> Game:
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
        worker_key_id=key_id,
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
        # Not even the number of a check's games is for classmates to see.
        is_new=match.kind != Match.Kind.CHECK,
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

"""Plays the next slice of a match: one pair, or as many as fit in a few seconds."""

import logging
import time
from contextlib import closing

from aloka_engines.records import GameRecord
from aloka_engines.referee.pairs import plan_pair
from aloka_tournaments.arena.arena import MatchSettings, PlayedGame
from aloka_tournaments.arena.limits import stored_time_control
from aloka_tournaments.models import Match
from aloka_tournaments.services import jobs, live, matches, results, stopping
from aloka_tournaments.work.contestants import contestant_of, own_arena

logger = logging.getLogger(__name__)

_SLICE_SECONDS = 2.0
_MOST_GAMES_IN_A_SLICE = 200
_LOOK_UP_SECONDS = 0.3


def play(match_id: str, ticket: str) -> None:
    with jobs.claiming(Match, match_id, ticket) as claim:
        if claim is None or not matches.begin_slice(claim):
            return
        games = _Slice(claim).play()
        results.store_games(claim, games)
        logger.info("Played", extra={"match": claim.job.pk, "games": len(games)})


class _Slice:
    def __init__(self, claim: jobs.Claim[Match]) -> None:
        self._claim = claim
        self._games: list[PlayedGame] = []
        self._next_look = time.monotonic() + _LOOK_UP_SECONDS
        self._is_watchable = True

    def play(self) -> list[PlayedGame]:
        try:
            self._play_pairs()
        except jobs.StoppingError:
            if not self._games:
                raise
        return self._games

    def _play_pairs(self) -> None:
        match = self._claim.job
        assert match.first and match.second
        first, second = contestant_of(match.first), contestant_of(match.second)
        control = stored_time_control(match.time_control)
        settings = MatchSettings(
            match.ruleset, control, match.seed, match.opening_plies, match.fresh
        )
        numbers = range(match.pairs_played, max(match.pairs, match.pairs_played + 1))
        end = time.monotonic() + _SLICE_SECONDS
        pairs = own_arena().play(first, second, settings, numbers, on_move=self._on_move)
        with closing(pairs):
            for pair in pairs:
                if stopping.requested() and any(game.forfeiter for game in pair):
                    raise jobs.StoppingError  # What stops this worker may have hit the bot too.
                self._games += pair
                is_full = len(self._games) >= _MOST_GAMES_IN_A_SLICE
                if is_full or stopping.requested() or time.monotonic() >= end:
                    break

    def _on_move(self, record: GameRecord, first_is_south: bool) -> None:
        if time.monotonic() < self._next_look:
            return
        if self._claim.lost.is_set():
            raise jobs.ClaimLostError
        if stopping.is_overdue():
            raise jobs.StoppingError
        if self._is_watchable:
            match = self._claim.job
            self._is_watchable = live.publish(match.pk, self._as_live(record, first_is_south))
        self._next_look = time.monotonic() + _LOOK_UP_SECONDS

    def _as_live(self, record: GameRecord, first_is_south: bool) -> live.LiveGame:
        match = self._claim.job
        pair = match.pairs_played + len(self._games) // 2
        control = stored_time_control(match.time_control)
        opener = plan_pair(match.ruleset, control, match.seed, pair, 0)[0]
        number = 2 * pair + (1 if first_is_south == opener.first_is_south else 2)
        return {"number": number, "first_is_south": first_is_south, "record": record.to_dict()}

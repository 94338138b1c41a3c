"""Counts a challenge's slices in the order of their pairs, and ends it.

Short games end first, and they are more often forfeits or quick wins. To count pairs as they arrive
would bias a test. So a slice that ends early waits, and what lies past the verdict is dropped.
"""

import json
import logging
import math
import time
import zlib
from collections.abc import Sequence
from dataclasses import asdict

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from aloka_engines.records import GameRecord
from aloka_engines.records.record import FORFEITS
from aloka_tournaments.arena.table import PlayedGame
from aloka_tournaments.bots import managing
from aloka_tournaments.jobs.leases import Claim, ClaimLostError
from aloka_tournaments.ladder.scales import record_change
from aloka_tournaments.matches.results import (
    draft_games,
    draft_logs,
    follow_up,
    insert_games,
    leader_of,
)
from aloka_tournaments.matches.totals import Totals, counted_games, digest_of, totals_of
from aloka_tournaments.models import Game, GameLog, Match, SeenGame, Slice, Version
from aloka_tournaments.models.rows import insert
from aloka_tournaments.notifications import of_bots
from aloka_tournaments.orders.playing import MOST_PAIRS_IN_A_SLICE, SLICE_SECONDS
from aloka_tournaments.ratings.comparison import is_clear_lead

logger = logging.getLogger(__name__)

_LOGGED_FORFEITS = 20
_DIGESTS_AT_ONCE = 5000
# Short of the time at which a worker ends a slice, so that it seldom hands pairs back.
_AIMED_SECONDS = 0.75 * SLICE_SECONDS


def store(claim: Claim[Slice], played: Sequence[PlayedGame]) -> None:
    """`played` holds the slice's first pairs. Raises `ClaimLostError` if it is no longer ours."""
    piece, pairs = claim.job, len(played) // 2
    pace = pairs / max(time.monotonic() - claim.started, 0.001)
    end, planned_end = piece.first_pair + pairs, piece.end_pair
    packed = _pack(played, first_number=2 * piece.first_pair + 1)

    with transaction.atomic():
        match = Match.objects.select_for_update(no_key=True).get(pk=piece.match_id)
        if match.state not in Match.UNFINISHED:
            raise ClaimLostError
        claim.settle(Slice.State.DONE, end_pair=end, played=packed)
        if end < planned_end:
            match.slices.create(queue=piece.queue, first_pair=end, end_pair=planned_end)
        match.slice_pairs = min(math.ceil(pace * _AIMED_SECONDS), MOST_PAIRS_IN_A_SLICE)
        if piece.first_pair == match.pairs_played:
            _count_finished_slices(match)
            match.save()
        else:
            match.save(update_fields=["slice_pairs"])
    logger.info("Played", extra={"match": match.pk, "games": len(played)})
    follow_up(match)


def _count_finished_slices(match: Match) -> None:
    versions = Version.objects.defer("log").in_bulk([match.first_id, match.second_id])
    match.first, match.second = versions[match.first_id], versions[match.second_id]
    totals = totals_of(match)
    if match.totals is None and match.pairs_played:  # An earlier release began it.
        _note_seen(match, counted_games(match))

    pieces = _next_finished(match)
    played: list[PlayedGame] = []
    games: list[Game] = []
    for piece in pieces:
        own = _unpack(piece)
        games += draft_games(match, 2 * piece.first_pair + 1, own, piece.worker_key_id)
        played += own
    forfeits = sum(totals.forfeits)
    del games[totals.add(match, games, _note_seen(match, games)) :]
    logs: list[GameLog] = []
    for game, draft in zip(played, games, strict=False):
        forfeits += draft.reason in FORFEITS
        if _is_logged(draft.number, draft.reason, forfeits):
            logs += draft_logs(game, draft)
        else:
            draft.comments = ""
    match.slices.filter(first_pair__lte=pieces[-1].first_pair).delete()

    match.totals, match.pairs_played = asdict(totals), totals.pairs
    match.first_points, match.second_points = totals.points
    if totals.ends(match.sprt) or match.pairs_played >= match.pairs:
        _finish(match, totals)
    insert_games(games, logs)


def _next_finished(match: Match) -> list[Slice]:
    """Those that follow the counted pairs with no gap."""
    finished = match.slices.filter(state=Slice.State.DONE)
    ends, end = dict(finished.values_list("first_pair", "end_pair")), match.pairs_played
    while end in ends:
        end = ends[end]
    return list(finished.filter(first_pair__lt=end).order_by("first_pair"))


def _note_seen(match: Match, games: Sequence[Game]) -> set[int]:
    """Returns the digests that were there already."""
    digests = set(map(digest_of, games))
    seen: set[int] = set()
    for start in range(0, len(listed := list(digests)), _DIGESTS_AT_ONCE):
        earlier = SeenGame.objects.filter(digest__in=listed[start : start + _DIGESTS_AT_ONCE])
        seen.update(earlier.filter(match=match).values_list("digest", flat=True))
    insert([SeenGame(match=match, digest=new) for new in digests - seen])
    return seen


def _finish(match: Match, totals: Totals) -> None:
    test = match.sprt
    has_passed = test.verdict(totals.counts) == "H1" if test else is_clear_lead(totals.counts)
    leader = leader_of(match, totals.points)
    # A lead in points names no winner against a test's verdict.
    if test is None or (has_passed and leader == match.first_id):
        match.winner_id = leader
    if match.promotion == Match.Promotion.ASKED:
        match.promotion = _promote(match, totals, has_passed)
    match.state, match.finished_at = Match.State.DONE, timezone.now()
    match.token, match.due_at = "", None
    match.slices.all().delete()
    SeenGame.objects.filter(match=match).delete()
    if test:
        of_bots.test_ended(match, test.verdict(totals.counts))


def _promote(match: Match, totals: Totals, has_passed: bool) -> Match.Promotion:
    assert match.first
    if not has_passed:
        return Match.Promotion.NOT_BETTER
    if totals.forfeits[0]:
        return Match.Promotion.FORFEITED
    # A guest in a private club has a scale of its own. Both come before the change to the bot.
    for scale in sorted({managing.lock_bot(match.first.bot_id).scale, match.scale}):
        record_change(scale)
    if managing.promote(match.first, asked_at=match.created_at):
        return Match.Promotion.PROMOTED
    return Match.Promotion.OVERRULED


def _is_logged(number: int, reason: str | None, forfeits: int = 0) -> bool:
    """A long test keeps what its bots wrote for as many games as a challenge may have."""
    is_early = number <= settings.ALOKA_MAX_CHALLENGE_GAMES
    return is_early or (reason in FORFEITS and forfeits <= _LOGGED_FORFEITS)


def _pack(played: Sequence[PlayedGame], first_number: int) -> bytes:
    rows = [
        (game.record.to_dict(), game.first_is_south)
        + ((game.logs, game.inputs) if _is_logged(number, game.record.reason) else ({}, {}))
        for number, game in enumerate(played, first_number)
    ]
    return zlib.compress(json.dumps(rows).encode(), 1)


def _unpack(piece: Slice) -> list[PlayedGame]:
    assert piece.played is not None
    rows = json.loads(zlib.decompress(piece.played))
    return [PlayedGame(GameRecord(**record), *rest) for record, *rest in rows]

"""The orders to play a few pairs: a match's next ones, or a slice of a challenge."""

import time
from collections.abc import Iterable

from django.db.models import QuerySet

from aloka_engines.referee.lines import Line, shuffle_lines
from aloka_tournaments.arena.arena import MatchSettings
from aloka_tournaments.arena.limits import stored_time_control
from aloka_tournaments.arena.openings import RANDOM
from aloka_tournaments.bots.stored_sources import source_of
from aloka_tournaments.champion.books import book
from aloka_tournaments.events.revisions import raise_play_revision
from aloka_tournaments.jobs.leases import Claim
from aloka_tournaments.matches import batches, check_turns, dispatch
from aloka_tournaments.models import Match, MatchNews, OpeningList, Slice, Tournament, Version
from aloka_tournaments.models.rows import insert
from aloka_tournaments.orders.playing import PlayOrder

_SOON_SECONDS = 0.2
_last_announced = (0, 0.0)

_OF_A_PLAYER = (
    *("digest", "filename", "language", "entry", "dialect", "plan", "conditions"),
    *("bot__name", "bot__is_deleted", "bot__is_owner_erased"),
)
READ_WITH_A_MATCH = (
    *("tournament__status", "tournament__format"),
    *(f"{side}__{column}" for side in ("first", "second") for column in _OF_A_PLAYER),
)
"""All that drawing up its order and storing its games need."""


def draw_up(claim: Claim[Match]) -> PlayOrder | None:
    """None, with the claim given up, for a match that should not have been in the queue.

    A fault can queue one after its event was paused, and a refit as its bot is being deleted.
    An upgrade or a restore can queue a challenge, which is played in slices.
    """
    match = claim.job
    tournament = match.tournament
    if tournament:
        _announce(tournament)
    is_paused = tournament and tournament.status == Tournament.Status.PAUSED
    if is_paused or match.kind == Match.Kind.CHALLENGE:
        claim.settle(Match.State.WAITING)
        return None
    _load_players(match)
    if not tournament and _has_deleted_bot(match):
        claim.settle(Match.State.CANCELLED)
        return None
    # A level knockout match goes on past its plan, one pair at a time.
    return _order(match, match.pairs_played, max(match.pairs, match.pairs_played + 1))


def draw_up_slice(claim: Claim[Slice]) -> PlayOrder | None:
    """None for a challenge that was made as one of its bots was being deleted."""
    piece = claim.job
    _load_players(piece.match)
    if _has_deleted_bot(piece.match):
        dispatch.cancel(Match.objects.filter(pk=piece.match_id))
        return None
    return _order(piece.match, piece.first_pair, piece.end_pair)


def _announce(tournament: Tournament) -> None:
    """Its pages show which matches are being played."""
    global _last_announced
    if not batches.is_large(batches.recent_capacity()):
        raise_play_revision(tournament.pk)
    # Pages are drawn well after the news, so one row stands for the starts of the same moment.
    elif _last_announced != (moment := (tournament.pk, time.monotonic() // _SOON_SECONDS)):
        _last_announced = moment
        insert([MatchNews(tournament=tournament)])


def _load_players(match: Match) -> None:
    if Match.first.is_cached(match) and Match.second.is_cached(match):
        return
    versions = Version.objects.select_related("bot").defer("log")
    players = versions.in_bulk([match.first_id, match.second_id])
    match.first, match.second = players[match.first_id], players[match.second_id]


def _has_deleted_bot(match: Match) -> bool:
    if match.kind == Match.Kind.CHECK:  # What was handed in outlives its bot, but not its owner.
        assert match.first and match.second
        return match.first.bot.is_owner_erased or match.second.bot.is_deleted
    return any(player and player.bot.is_deleted for player in (match.first, match.second))


def _order(match: Match, first_pair: int, end_pair: int) -> PlayOrder:
    assert match.first and match.second
    lines = shuffle_lines(match.ruleset, _all_lines(match), match.seed, match.opening_plies)
    settings = MatchSettings(
        match.ruleset,
        stored_time_control(match.time_control),
        match.seed,
        match.opening_plies,
        match.fresh,
        lines[: max(match.pairs, end_pair)],
        adjudicate=match.adjudicate,
    )
    return PlayOrder(
        source_of(match.first),
        source_of(match.second),
        settings,
        end_pair,
        first_pair,
        is_casual=match.tournament_id is None,
    )


def _all_lines(match: Match) -> Iterable[Line]:
    if match.openings == RANDOM:
        return ()
    if match.tournament_id:
        return map(tuple, OpeningList.objects.get(tournament=match.tournament_id).lines)
    return book(match.ruleset)


def in_hand() -> QuerySet[Match]:
    """What waits on the ladder is only a plan. A check that is out of tries is the staff's."""
    matches = Match.objects.filter(state__in=Match.UNFINISHED)
    matches = matches.exclude(kind=Match.Kind.LADDER, state=Match.State.WAITING)
    matches = matches.exclude(check_turns.OUT_OF_TRIES)
    return matches.exclude(tournament__status=Tournament.Status.PAUSED)


def slices_in_hand() -> QuerySet[Slice]:
    return Slice.objects.filter(state__in=Slice.UNFINISHED)

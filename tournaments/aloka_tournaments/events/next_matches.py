"""Moves a tournament on: stores the matches that its format offers, and sees when it is over.

Except for `catch_up`, every function here expects the tournament to be locked. A match can end
meanwhile, since storing a result does not take that lock.
"""

import logging
from collections.abc import Sequence

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from aloka_engines.referee.chance import draw
from aloka_tournaments.events import format_values, news
from aloka_tournaments.events.entrants import kept_names
from aloka_tournaments.events.revisions import raise_unsaved_play_revision
from aloka_tournaments.events.standings import store_standings
from aloka_tournaments.formats import FORMATS, Field, Meeting, Pairing
from aloka_tournaments.formats.format import FixedFormat
from aloka_tournaments.jobs import workers
from aloka_tournaments.jobs.workers import Capacity
from aloka_tournaments.matches import dispatch, drafts
from aloka_tournaments.models import Match, MatchNews, Tournament, Version

logger = logging.getLogger(__name__)

_MOST_STORED_AT_ONCE = 2000


def advance(tournament: Tournament) -> None:
    news.take_in(tournament)
    _advance(tournament, workers.capacity())
    tournament.save()


def behind() -> QuerySet[Tournament]:
    """Those for which `catch_up` may have something to do."""
    with_news = MatchNews.objects.values("tournament")
    return Tournament.objects.filter(Q(status=Tournament.Status.RUNNING) | Q(pk__in=with_news))


@transaction.atomic
def catch_up(tournament_id: int, capacity: Capacity, *, wait: bool = False) -> None:
    """Take in the news and fill the window. If somebody else has the lock, only with `wait`."""
    row = Tournament.objects.filter(pk=tournament_id)
    for tournament in row.select_for_update(skip_locked=not wait, no_key=True):
        before = vars(tournament).copy()
        if news.take_in(tournament) and tournament.is_under_way:
            _advance(tournament, capacity)
        elif tournament.status == Tournament.Status.RUNNING and capacity.slots:
            _refill(tournament, capacity)
        if changed := [name for name, value in before.items() if vars(tournament)[name] != value]:
            tournament.save(update_fields=changed)


def _advance(tournament: Tournament, capacity: Capacity) -> None:
    format = FORMATS[tournament.format]
    unfinished = tournament.matches.filter(state__in=Match.UNFINISHED)
    if isinstance(format, FixedFormat):
        _store_rounds(tournament, format, capacity)
    elif format.pace == "by-match" or not unfinished.exists():
        _store_next(tournament)

    unrevealed = tournament.matches.filter(is_hidden=True)
    # In this order: a match that has just ended has left news, and may lead to other matches.
    if (
        unfinished.exists()
        or tournament.news.filter(is_end=True).exists()
        or (tournament.hidden and unrevealed.exists())
    ):
        tournament.matches_planned = max(tournament.matches_planned, tournament.matches_played + 1)
        dispatch.dispatch_tournament(tournament, capacity)
    else:
        tournament.matches_planned = tournament.matches_played
        close(tournament, Tournament.Status.FINISHED)


def _refill(tournament: Tournament, capacity: Capacity) -> None:
    format, rounds_before = FORMATS[tournament.format], tournament.rounds_made
    if isinstance(format, FixedFormat):
        _store_rounds(tournament, format, capacity)
    if tournament.rounds_made != rounds_before:
        raise_unsaved_play_revision(tournament)
    dispatch.dispatch_tournament(tournament, capacity)


def close(tournament: Tournament, status: Tournament.Status) -> None:
    news.take_in(tournament)
    store_standings(tournament)
    kept_names.keep(tournament)
    tournament.status = status
    tournament.finished_at = timezone.now()
    logger.info("Tournament over", extra={"tournament": tournament.pk, "status": status.value})


def final_fields(match: Match, meeting: Meeting) -> dict[str, object]:
    """The fields that make `match` a finished one."""
    assert meeting.points is not None
    winners = {match.second_seed: match.second_id, match.first_seed: match.first_id, None: None}
    return {
        "first_points": meeting.points[0],
        "second_points": meeting.points[1],
        "winner_id": winners[meeting.winner],
        "finished_at": timezone.now(),
    }


def _store_rounds(tournament: Tournament, format: FixedFormat, capacity: Capacity) -> None:
    """A large round robin has half a million matches: store rounds only as they are needed.

    Matches in a language that no worker has are passed over, and hold up no later round.
    """
    waiting = tournament.matches.filter(state=Match.State.WAITING)
    playable = waiting.filter(queue__in=capacity.queues) if capacity.slots else waiting
    ahead, stored = max(dispatch.window(capacity), 1), 0
    rounds = format.round_count(format_values.plan_field(tournament, tournament.size))
    while tournament.rounds_made < rounds and playable[:ahead].count() < ahead:
        if stored >= _MOST_STORED_AT_ONCE and waiting.exists():
            return  # The sweep goes on, and the lock is free in between.
        tournament.rounds_made += 1
        field = format_values.field_of(tournament)
        stored += len(
            store_pairings(tournament, field, format.round_pairings(field, tournament.rounds_made))
        )


def _store_next(tournament: Tournament) -> None:
    field = format_values.field_of(tournament)
    meetings = format_values.meetings_of(tournament, hidden=True)
    while pairings := FORMATS[tournament.format].next_pairings(field, meetings):
        stored = store_pairings(tournament, field, pairings)
        if not any(meeting.finished for meeting in stored):
            break
        meetings += stored  # A bye or a walkover may have settled who meets next.


def store_pairings(
    tournament: Tournament, field: Field, pairings: Sequence[Pairing]
) -> list[Meeting]:
    seeds = {seed for pairing in pairings for seed in (pairing.first, pairing.second)} - {None}
    entries = tournament.entries.filter(seed__in=seeds).select_related("version")
    versions = {e.seed: e.version for e in entries.defer("version__log") if e.version}
    format = FORMATS[tournament.format]
    meetings = [format.walkover(field, pairing) or Meeting(pairing) for pairing in pairings]
    drafts = [_draft(tournament, meeting, versions) for meeting in meetings]
    Match.objects.bulk_create(drafts)
    tournament.matches_played += sum(match.is_walkover and not match.is_hidden for match in drafts)
    return meetings


def _draft(tournament: Tournament, meeting: Meeting, versions: dict[int | None, Version]) -> Match:
    pairing = meeting.pairing
    first, second = versions[pairing.first], versions.get(pairing.second)
    match = drafts.draft_match(
        first,
        second or first,
        tournament.ruleset,
        tournament.opening_plies,
        tournament.openings,
        kind=Match.Kind.TOURNAMENT,
        tournament=tournament,
        private_club_id=tournament.private_club_id,
        is_hidden=tournament.hidden,
        section=pairing.section,
        round=pairing.round,
        slot=pairing.slot,
        first_seed=pairing.first,
        second_seed=pairing.second,
        time_control=tournament.time_control,
        fresh=tournament.fresh,
        seed=draw("match", tournament.seed, *pairing.place),
        pairs=tournament.games_per_match // 2,
    )
    match.second = second
    if meeting.finished:
        match.state, match.is_walkover = Match.State.DONE, second is not None
        for name, value in final_fields(match, meeting).items():
            setattr(match, name, value)
    return match

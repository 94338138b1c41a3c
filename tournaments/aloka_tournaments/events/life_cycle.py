"""Pausing, resuming and cancelling a tournament, and retrying its stalled matches."""

from django.db import transaction
from django.utils.translation import gettext as _

from aloka_tournaments.events import next_matches
from aloka_tournaments.events.revisions import begin_change, raise_play_revision, raise_revision
from aloka_tournaments.jobs import queues
from aloka_tournaments.matches import dispatch
from aloka_tournaments.models import Match, Tournament
from aloka_tournaments.refusals import RefusedError


@transaction.atomic
def pause(tournament: Tournament) -> Tournament:
    """Pairs that are being played are finished and count."""
    tournament = begin_change(tournament.pk)
    if tournament.status != Tournament.Status.RUNNING:
        raise RefusedError(_("Only a running tournament can be paused."))
    queued = tournament.matches.filter(state=Match.State.QUEUED)
    queued.update(state=Match.State.WAITING, token="", due_at=None)
    tournament.status = Tournament.Status.PAUSED
    tournament.save()
    return tournament


@transaction.atomic
def resume(tournament: Tournament) -> Tournament:
    tournament = begin_change(tournament.pk)
    if tournament.status != Tournament.Status.PAUSED:
        raise RefusedError(_("Only a paused tournament can be resumed."))
    tournament.status = Tournament.Status.RUNNING
    next_matches.advance(tournament)
    return tournament


@transaction.atomic
def cancel(tournament: Tournament) -> Tournament:
    """Games already played stay, and stay rated. Those that are hidden stay hidden, for good."""
    raise_revision(tournament.previous_id)  # Its page shows who goes on to this one.
    tournament = begin_change(tournament.pk)
    if tournament.is_over:
        raise RefusedError(_("This tournament is already over."))
    dispatch.cancel(tournament.matches.all())
    next_matches.close(tournament, Tournament.Status.CANCELLED)
    tournament.save()
    return tournament


def retry(tournament: Tournament) -> int:
    """Queue again the matches that faults have stopped, and say how many."""
    count = queues.retry(tournament.matches.all())
    raise_play_revision(tournament.pk)
    return count

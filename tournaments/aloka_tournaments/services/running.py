"""Starting a tournament, and what its organiser can do while it runs."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Entry, Match, Tournament, Version
from aloka_tournaments.ratings.scale import PRIOR_MEAN
from aloka_tournaments.services import advancing, entries, jobs, matches, progress
from aloka_tournaments.services.errors import RefusedError
from aloka_tournaments.services.revisions import announce, lock_tournament

_LONGEST_WAIT_FOR_BUILDS = timedelta(minutes=10)


@transaction.atomic
def start(tournament: Tournament) -> Tournament:
    tournament = entries.lock_open(tournament)
    entries.freeze(tournament)
    entered = tournament.entries.filter(status=Entry.Status.ENTERED)
    entered.exclude(version__status=Version.Status.READY).update(status=Entry.Status.NO_VERSION)
    field = list(entered.select_related("version__rating").order_by("pk"))
    if len(field) < 2:
        raise RefusedError(
            _("A tournament needs at least 2 entrants with a working version, and has %(count)d.")
            % {"count": len(field)}
        )

    format = FORMATS[tournament.format]
    if format.seeded_by_rating:
        field.sort(key=_elo, reverse=True)
    elif tournament.entries.earliest("pk") != field[0]:
        raise RefusedError(_("The first entrant, who meets all others, has no working version."))
    for seed, entry in enumerate(field):
        entry.seed = seed
    Entry.objects.bulk_update(field, ["seed"], batch_size=200)

    tournament.status = Tournament.Status.RUNNING
    tournament.started_at = timezone.now()
    tournament.size = len(field)
    tournament.matches_planned = format.match_count(progress.field_of(tournament))
    advancing.advance(tournament)
    return tournament


def meet_deadlines() -> None:
    now = timezone.now()
    due = Tournament.objects.filter(
        status=Tournament.Status.OPEN, frozen_at=None, deadline__lte=now
    )
    for tournament in due:
        assert tournament.deadline is not None
        # What was uploaded in time counts, however long the queue of builds.
        building = Version.objects.filter(
            bot__entries__tournament=tournament,
            state__in=Version.IN_FLIGHT,
            created_at__lt=tournament.deadline,
        )
        if now < tournament.deadline + _LONGEST_WAIT_FOR_BUILDS and building.exists():
            continue
        with transaction.atomic():
            tournament = lock_tournament(tournament.pk)
            if due.filter(pk=tournament.pk).exists():
                entries.freeze(tournament)
                if tournament.starts_at_deadline:
                    with suppress(RefusedError):  # It stays open, for its organiser to mend.
                        start(tournament)


@transaction.atomic
def pause(tournament: Tournament) -> Tournament:
    """Pairs that are being played are finished and count."""
    tournament = lock_tournament(tournament.pk)
    if tournament.status != Tournament.Status.RUNNING:
        raise RefusedError(_("Only a running tournament can be paused."))
    queued = tournament.matches.filter(state=Match.State.QUEUED)
    queued.update(state=Match.State.WAITING, token="", due_at=None)
    tournament.status = Tournament.Status.PAUSED
    tournament.save()
    return tournament


@transaction.atomic
def resume(tournament: Tournament) -> Tournament:
    tournament = lock_tournament(tournament.pk)
    if tournament.status != Tournament.Status.PAUSED:
        raise RefusedError(_("Only a paused tournament can be resumed."))
    tournament.status = Tournament.Status.RUNNING
    advancing.advance(tournament)
    return tournament


@transaction.atomic
def cancel(tournament: Tournament) -> Tournament:
    """Games already played stay, and stay rated."""
    tournament = lock_tournament(tournament.pk)
    if tournament.is_over:
        raise RefusedError(_("This tournament is already over."))
    matches.cancel(tournament.matches.all())
    advancing.close(tournament, Tournament.Status.CANCELLED)
    tournament.save()
    return tournament


def retry(tournament: Tournament) -> int:
    """Queue again the matches that faults have stopped, and say how many."""
    count = jobs.retry(tournament.matches.all())
    announce(tournament.pk)
    return count


@transaction.atomic
def disqualify(entry: Entry) -> None:
    if not lock_tournament(entry.tournament_id).is_under_way:
        raise RefusedError(_("An entrant can be disqualified only while the tournament runs."))
    remove_entrant(entry, Entry.Status.DISQUALIFIED)


@transaction.atomic
def remove_entrant(entry: Entry, status: Entry.Status) -> None:
    """Its unfinished matches go to its opponents. A tournament that is over stays as it was."""
    tournament = lock_tournament(entry.tournament_id)
    row = Entry.objects.filter(pk=entry.pk, status=Entry.Status.ENTERED)
    if tournament.status == Tournament.Status.OPEN:
        row.delete()
    if not tournament.is_under_way or not row.update(status=status):
        return

    entry.refresh_from_db()
    field = progress.field_of(tournament)
    its_own = Q(first_seed=entry.seed) | Q(second_seed=entry.seed)
    for match in tournament.matches.filter(its_own, state__in=Match.UNFINISHED):
        meeting = FORMATS[tournament.format].walkover(field, progress.pairing_of(match))
        assert meeting is not None
        tournament.matches.filter(pk=match.pk).update(
            state=Match.State.DONE,
            token="",
            due_at=None,
            is_walkover=True,
            **advancing.outcome(match, meeting),
        )
        tournament.matches_played += 1
    advancing.advance(tournament)


def _elo(entry: Entry) -> float:
    rating = getattr(entry.version, "rating", None)
    return float(rating.elo) if rating else PRIOR_MEAN
